"""From a recipe's trial to a sealed model folder."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from inference.grading.familiarity import Familiarity
from inference.model.folder import REPORT, Provenance, write_manifest, write_record
from inference.model.tokenizer import Tokenizer
from inference.reports.scales import ScaleResult, scales_report
from inference.scales.answers import length_of
from inference.scales.notes import save_familiarities
from inference.scales.regression import Regression
from inference.scales.spec import (
    FAMILIARITY_FILE,
    REGRESSION_FILE,
    SCALES_FILE,
    Calibration,
    Prompt,
    Scale,
    ScalesSpec,
    count_in_bins,
)
from inference.text import is_blank
from training.grading.tables import fit_familiarity
from training.scales.calibrate import Calibrator
from training.scales.export import export_encoder
from training.scales.sample import Sample
from training.scales.trial import Trial

# Rarer than in grading: a person has several answers, and any of them can bring the note.
_FALSE_ALARMS = np.array([0.007, 0.002, 0.002])


def build_model(
    folder: Path,
    sample: Sample,
    trial: Trial,
    tokenizer: Tokenizer,
    provenance: Provenance,
    demonstration: bool,
) -> list[ScaleResult]:
    """Fill an empty folder; `files.atomic_folder` makes it appear whole or not at all."""
    calibrator = Calibrator(sample, trial)
    results = [
        ScaleResult(
            name=name,
            scores=sample.scores[:, k],
            out_of_fold=calibrator.out_of_fold(k),
            single_prompts=[estimates[:, k] for estimates in trial.single_prompts],
            folds=trial.folds,
        )
        for k, name in enumerate(sample.scales)
    ]
    errors = np.array([result.error for result in results])
    encoder, note = export_encoder(folder, trial, sample.people, tokenizer, errors)
    by_prompt = [
        [a for a in texts if not is_blank(a)] for texts in zip(*sample.people, strict=True)
    ]
    spec = ScalesSpec(
        id_column=sample.id_column,
        prompts=[_prompt(sample, position, answers) for position, answers in enumerate(by_prompt)],
        scales=[_scale(sample, k, r, calibrator.calibrations(k)) for k, r in enumerate(results)],
        demonstration=demonstration,
        tokenizer=tokenizer.spec,
        encoder=encoder,
        fine_tuned=None if isinstance(trial.readout, Regression) else trial.readout,
    )
    if isinstance(trial.readout, Regression):
        trial.readout.save(folder / REGRESSION_FILE)
    save_familiarities(folder / FAMILIARITY_FILE, [_familiarity(a, tokenizer) for a in by_prompt])
    tokenizer.save(folder)
    write_record(folder / SCALES_FILE, spec)
    report = scales_report(
        spec,
        results,
        criteria=sample.criteria,
        key=sample.preset if sample.item_columns else None,
        item_columns=sample.item_columns,
        left_out=len(sample.left_out),
        notes=[*trial.notes, note],
        provenance=provenance,
    )
    (folder / REPORT).write_text(report, encoding="utf-8")
    write_manifest(folder, "scales", provenance)
    return results


def _familiarity(answers: Sequence[str], tokenizer: Tokenizer) -> Familiarity:
    no_items: NDArray[Any] = np.zeros((len(answers), 0), bool)
    return fit_familiarity(answers, no_items, tokenizer, _FALSE_ALARMS)


def _prompt(sample: Sample, position: int, answers: Sequence[str]) -> Prompt:
    preset = sample.preset
    short = math.ceil(np.median([length_of(answer) for answer in answers]) / 4)
    return Prompt(
        column=sample.columns[position],
        question=preset.prompts[position] if preset and preset.prompts else "",
        translation=preset.translations[position] if preset and preset.translations else "",
        min_characters=(preset and preset.min_characters) or short,
    )


def _scale(
    sample: Sample, position: int, result: ScaleResult, calibrations: dict[str, Calibration]
) -> Scale:
    limits, key = sample.limits[position], sample.preset and sample.preset.key(result.name)
    edges = np.round(MaxNLocator(16, steps=[1, 2, 2.5, 5, 10]).tick_values(*limits), 10).tolist()
    return Scale(
        name=result.name,
        japanese=key.japanese if key and key.name == result.name else "",
        limits=limits,
        calibrations=calibrations,
        r=None if math.isnan(result.joined.r) else result.joined.r,
        bin_edges=edges,
        bin_counts=count_in_bins(result.scores, edges),
        percentiles=np.percentile(result.out_of_fold[:, 0], np.arange(0.5, 100)).tolist(),
    )
