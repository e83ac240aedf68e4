"""From marked answers to a sealed model folder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from inference.grading.spec import GRADING_FILE, RUBRIC_FILE, GradingSpec, QuestionSpec
from inference.model.folder import REPORT, write_manifest, write_record
from inference.progress import progress_bar
from inference.reports.grading import QuestionResult, grading_report
from inference.rubric import Rubric
from training.encoder.pretrained import Pretrained
from training.grading.cross_validation import default_trial
from training.grading.examples import Examples
from training.grading.int8_gate import gated
from training.grading.paper import paper_trial
from training.grading.results import question_result
from training.grading.thresholds import with_thresholds
from training.grading.trial import Trial, Workshop, mean_kappa

_RECIPES = {"default": default_trial, "paper": paper_trial}


@dataclass(frozen=True)
class Settings:
    recipe: str
    seed: int
    error_budget: float
    epochs: int | None


def build_model(
    folder: Path,
    rubric: Rubric,
    questions: Sequence[Examples],
    pretrained: Pretrained,
    settings: Settings,
) -> list[QuestionResult]:
    """Fill an empty folder; `files.atomic_folder` makes it appear whole or not at all."""
    workshop = Workshop(pretrained, folder, settings.seed, settings.epochs)
    specs, results = [], []
    for number, examples in enumerate(questions, 1):
        spec, result = _build_question(workshop, examples, f"q{number}", settings)
        specs.append(spec)
        results.append(result)
    pretrained.tokenizer.save(folder)
    (folder / RUBRIC_FILE).write_text(rubric.to_toml(), encoding="utf-8")
    budget = settings.error_budget
    grading = GradingSpec(tokenizer=pretrained.tokenizer.spec, error_budget=budget, questions=specs)
    write_record(folder / GRADING_FILE, grading)
    provenance = pretrained.provenance(settings.recipe, settings.seed)
    report = grading_report(rubric, results, budget, provenance, sheet=None)
    (folder / REPORT).write_text(report, encoding="utf-8")
    write_manifest(folder, "grading", provenance)
    return results


def _build_question(
    workshop: Workshop, examples: Examples, file_name: str, settings: Settings
) -> tuple[QuestionSpec, QuestionResult]:
    trial, notes = _best_trial(workshop, examples, settings.recipe)
    human = examples.scores[trial.rows]
    trial, note = gated(trial, human)
    graphs = [trial.int8, trial.float32] if trial.int8 else [trial.float32]
    by_item = zip(*map(trial.marks, graphs), strict=True)
    calibrations = [
        with_thresholds(item.calibration, list(marks), scores, settings.error_budget)
        for item, marks, scores in zip(trial.items, by_item, human.T, strict=True)
    ]
    items = [
        item.model_copy(update={"calibration": calibration})
        for item, calibration in zip(trial.items, calibrations, strict=True)
    ]
    final = replace(trial, items=items).marks(graphs[0])
    trial.tables.save(workshop.folder / f"{file_name}.npz")
    spec = QuestionSpec(
        name=examples.question.name,
        items=[
            item.model_copy(update={"settled_share": float(marks.settled.mean())})
            for item, marks in zip(items, final, strict=True)
        ],
        encoders=trial.export(file_name, trial.int8 is not None),
        tables=f"{file_name}.npz",
        unit=trial.tables.unit,
        encoder_share=trial.encoder_share,
    )
    return spec, question_result(examples, trial.rows, final, [*notes, note])


def _best_trial(workshop: Workshop, examples: Examples, recipe: str) -> tuple[Trial, list[str]]:
    """Variants are used only where the same held-out answers show that they do no harm."""

    def run(given: Examples, label: str) -> tuple[Trial, float]:
        with progress_bar(label) as progress:
            trial = _RECIPES[recipe](workshop, given, progress)
        return trial, mean_kappa(trial.marks(trial.float32), examples.scores[trial.rows])

    name = examples.question.name
    plain, without = run(examples.without_variants(), f"Training {name}")
    if examples.variants is None:
        return plain, []
    if not examples.variants.answers:
        return plain, ["No back-translated variant passed the checks, so none was used."]
    augmented, with_them = run(examples, f"Training {name} with variants")
    used = with_them >= without
    note = (
        f"The {len(examples.variants.answers)} back-translated variants were "
        f"{'used' if used else 'not used'}: QWK on held-out original answers was {with_them:.3f} "
        f"with them and {without:.3f} without."
    )
    return augmented if used else plain, [note]
