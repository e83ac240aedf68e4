"""What can be said about a grading model without running it."""

from dataclasses import dataclass
from pathlib import Path

from inference.grading.spec import GRADING_FILE, RUBRIC_FILE, GradingSpec
from inference.language import localized
from inference.model.folder import ModelFolder, Provenance
from inference.rubric import Rubric, load_rubric


def verdict(label: str, settled_share: float) -> str:
    if settled_share == 0:
        return localized(f"{label}: mark all by hand", f"{label}：すべて人が採点します")
    # A couple of hundred answers cannot tell the share more finely.
    percent = max(5, 5 * round(settled_share * 20))
    return localized(
        f"{label}: about {percent}% settled automatically", f"{label}：約 {percent}% を自動で確定"
    )


def item_label(question: str, item: str) -> str:
    return localized(f"{question}, item {item}", f"{question} 項目 {item}")


@dataclass(frozen=True)
class ModelInfo:
    rubric: Rubric
    spec: GradingSpec
    model_id: str
    provenance: Provenance
    report: Path | None

    @property
    def created(self) -> str:
        return self.provenance.created

    @property
    def encoder(self) -> str:
        return self.provenance.encoder

    @property
    def error_budget(self) -> float:
        return self.spec.error_budget

    def verdicts(self) -> list[str]:
        shares = {(q.name, i.name): i.settled_share for q in self.spec.questions for i in q.items}
        return [
            verdict(item_label(question.name, item.name), shares.get((question.name, item.name), 0))
            for question in self.rubric.questions
            for item in question.items
        ]


def describe(folder: ModelFolder) -> ModelInfo:
    return ModelInfo(
        rubric=load_rubric(folder.file(RUBRIC_FILE)),
        spec=folder.record(GRADING_FILE, GradingSpec),
        model_id=folder.manifest.model_id,
        provenance=folder.manifest.provenance,
        report=folder.report(),
    )


def read_model_info(folder: Path) -> ModelInfo:
    return describe(ModelFolder(folder, "grading"))
