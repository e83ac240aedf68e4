"""Writing estimates: CSV for scripts, and a workbook for people."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from inference.files import check_output
from inference.language import localized
from inference.scales.estimates import Estimates
from inference.scales.info import ScaleModel, demonstration_notice, notices
from inference.scales.spec import Scale, ScalesSpec
from inference.sheets.writer import SUFFIXES, Cell, Worksheet, write_csv, write_workbook
from inference.statistics.agreement import Scores

CSV_HEADER = ("id", "scale", "estimate", "low", "high", "note")
DEMONSTRATION_CODE = "demonstration with no validity"


def suggested_output(sheet: Path) -> Path:
    from inference.results.export import unused_path

    return unused_path(sheet.parent / f"{sheet.stem}_{localized('estimates', '推定結果')}.xlsx")


def write_estimates(
    path: Path,
    model: ScaleModel,
    ids: Sequence[str],
    estimates: Estimates,
    *,
    inputs: Iterable[Path] = (),
) -> None:
    check_output(path, suffixes=SUFFIXES)
    if path.suffix.lower() == ".csv":
        write_csv(path, CSV_HEADER, _script_rows(model.spec, ids, estimates), inputs=inputs)
    else:
        write_workbook(path, [_worksheet(model.spec, ids, estimates), _about(model)], inputs=inputs)


def column_names() -> list[str]:
    return [
        localized("estimate", "推定値"),
        localized("90% low", "90% 下限"),
        localized("90% high", "90% 上限"),
        localized("percentile", "パーセンタイル"),
    ]


def explain_notes(spec: ScalesSpec, estimates: Estimates, row: int) -> list[str]:
    return [note.explain(spec.prompts) for note in estimates.notes[row]]


def describe_counts(estimates: Estimates) -> str:
    blank = int(np.isnan(estimates.values[:, 0, 0]).sum())
    scored, noted = len(estimates.notes) - blank, sum(map(bool, estimates.notes)) - blank
    return localized(
        f"Estimated: {scored:,} (with a note: {noted:,}). Blank: {blank:,}.",
        f"推定 {scored:,} 人（うち注記あり {noted:,} 人）、無回答 {blank:,} 人",
    )


def describe_spread(scale: Scale, values: Scores) -> str:
    scored = values[~np.isnan(values)]
    if not len(scored):
        return scale.label
    mean = scale.text(scored.mean())
    spread = scale.text(scored.std(ddof=1)) if len(scored) > 1 else "–"
    return localized(
        f"{scale.label}: mean {mean}, SD {spread}", f"{scale.label}：平均 {mean}、標準偏差 {spread}"
    )


def summarise(model: ScaleModel, estimates: Estimates) -> list[str]:
    spreads = map(describe_spread, model.spec.scales, estimates.values[..., 0].T)
    return [describe_counts(estimates), *spreads, *notices(model.spec)]


def _script_rows(
    spec: ScalesSpec, ids: Sequence[str], estimates: Estimates
) -> Iterator[Sequence[Cell]]:
    for id_, values, notes in zip(ids, estimates.values.tolist(), estimates.notes, strict=True):
        note = "; ".join([DEMONSTRATION_CODE] * spec.demonstration + [note.code for note in notes])
        for scale, interval in zip(spec.scales, values, strict=True):
            yield id_, scale.name, *(round(value, scale.decimals + 1) for value in interval), note


def _worksheet(spec: ScalesSpec, ids: Sequence[str], estimates: Estimates) -> Worksheet:
    header = [f"{scale.label} {part}" for scale in spec.scales for part in column_names()]
    numbers = np.column_stack(
        [
            np.c_[values.round(scale.decimals), scale.percentile(values[:, 0])]
            for scale, values in zip(spec.scales, estimates.values.swapaxes(0, 1), strict=True)
        ]
    )
    warning = [demonstration_notice()] * spec.demonstration
    rows = (
        [id_, *numbers[row].tolist(), "\n".join(warning + explain_notes(spec, estimates, row))]
        for row, id_ in enumerate(ids)
    )
    return Worksheet(
        localized("Estimates", "推定結果"),
        [spec.id_column, *header, localized("Note", "注記")],
        rows,
        widths=[None, *[16] * len(header), 60],
        freeze=1,
    )


def _about(model: ScaleModel) -> Worksheet:
    manifest = model.folder.manifest
    lines = [
        *notices(model.spec),
        localized(
            "For people like those the model learnt from, the questionnaire score lies inside "
            "the interval about nine times in ten.",
            "学習した集団と似た人であれば、質問紙の得点は約 9 割の確率で区間に入ります。",
        ),
        localized(
            "The percentile is the estimate's place among the training sample's estimates.",
            "パーセンタイルは、学習した集団の推定値の中での位置です。",
        ),
        *(
            localized(
                f"{scale.label}: cross-validated r = {scale.r:.2f}",
                f"{scale.label}：交差検証での相関 r = {scale.r:.2f}",
            )
            for scale in model.spec.scales
            if scale.r is not None and not model.spec.demonstration
        ),
        f"{localized('Model', 'モデル')}: {model.folder.path.resolve().name} · {manifest.model_id}"
        f" · {manifest.provenance.encoder} · {manifest.provenance.created}",
    ]
    title = localized("About", "説明")
    return Worksheet(title, [title], [[line] for line in lines], widths=[110])
