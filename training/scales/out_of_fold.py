"""Each participant's out-of-fold estimates, for analysis elsewhere."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from inference.reports.scales import ScaleResult
from inference.scales.results import DEMONSTRATION_CODE
from inference.sheets.writer import Cell, write_table
from training.scales.sample import Sample


def write_out_of_fold(
    path: Path, sample: Sample, results: Sequence[ScaleResult], demonstration: bool
) -> None:
    singles = [f"estimate_from_{n}" for n, _ in enumerate(results[0].single_prompts, 1)]
    numbers = ["fold", "score", "estimate", "low", "high", *singles, *sample.criteria]
    warning = [DEMONSTRATION_CODE] * demonstration

    def rows() -> Iterator[Sequence[Cell]]:
        for row, id_ in enumerate(sample.ids):
            for result in results:
                columns = [result.folds + 1, result.scores, *result.out_of_fold.T]
                columns += [*result.single_prompts, *sample.criteria.values()]
                values = [float(f"{column[row]:.7g}") for column in columns]
                yield id_, result.name, *values, "; ".join(warning)
        for id_, reason in sample.left_out.items():
            yield id_, "", *[None] * len(numbers), "; ".join([*warning, f"left out: {reason}"])

    write_table(path, ["id", "scale", *numbers, "note"], rows())
