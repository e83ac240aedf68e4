"""Putting a model's suggestions into an exam, around the marks that people have given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from inference.errors import UserError
from inference.exam.exam import Exam
from inference.exam.history import Action
from inference.exam.layers import Flags, ItemKey
from inference.exam.status import REASON_CODES, Cause
from inference.exam.store import Attachments
from inference.exam.suggestions import ModelStamp, Suggestions
from inference.grading.suggestion import Suggestion
from inference.progress import Progress, no_progress, part_of
from inference.rubric import Rubric


@dataclass(frozen=True)
class Model:
    stamp: ModelStamp
    rubric: Rubric
    # Takes a question's name and answers; gives, for each answer, a suggestion by item name.
    suggest: Callable[[str, Sequence[str], Progress], list[dict[str, Suggestion]]]
    device: str = "CPU"


def load_model(folder: Path) -> Model:
    from inference.grading.grader import Grader

    grader = Grader(folder)
    info = grader.info
    name = folder.absolute().name
    stamp = ModelStamp(name=name, model_id=info.model_id, error_budget=info.error_budget)
    return Model(stamp, info.rubric, grader.suggest, grader.device)


def shared_items(exam: Exam, rubric: Rubric) -> list[ItemKey]:
    """The exam's items that a model with this rubric grades."""
    offered = [ItemKey(q.name, item.name) for q in rubric.questions for item in q.modelled_items]
    shared = [
        key
        for key in exam.keys
        if key in offered
        and exam.item(key).deduction == rubric.question(key.question).item(key.item).deduction
    ]
    if not shared:
        theirs, ours = (", ".join(map(str, keys)) for keys in (offered, exam.keys))
        raise UserError(
            f"This model grades {theirs}, but the exam has {ours}. Choose this exam's model.",
            f"このモデルが採点するのは {theirs} ですが、この試験の項目は {ours} です。"
            "この試験用のモデルを選んでください。",
        )
    return shared


def _to_grade(exam: Exam, key: ItemKey, model: Model) -> Flags:
    stored = exam.suggestions[key]
    wanted = ~exam.answers[key.question].blank & ~exam.marks(key).people.marked
    # The same model again adds only what is missing, so it cannot wipe out a failed audit.
    if stored.model and stored.model.model_id == model.stamp.model_id:
        wanted &= np.isnan(stored.rows["score"])
    return wanted


def grade_exam(exam: Exam, model: Model, progress: Progress = no_progress) -> int:
    """Grade what no person has marked, and return how many marks that was. All or nothing."""
    exam.refuse_if_final()
    wanted = {key: _to_grade(exam, key, model) for key in shared_items(exam, model.rubric)}
    batches = {
        name: np.flatnonzero(np.any([wanted[k] for k in wanted if k.question == name], axis=0))
        for name in dict.fromkeys(key.question for key in wanted)
    }
    before, everything = 0, sum(map(len, batches.values()))
    graded: dict[ItemKey, Suggestions] = {}
    for name, batch in batches.items():
        if not len(batch):
            continue
        report = part_of(progress, before, len(batch), everything)
        texts = exam.answers[name].texts
        found = model.suggest(name, [texts[answer] for answer in batch.tolist()], report)
        before += len(batch)
        for key in (key for key in wanted if key.question == name and wanted[key].any()):
            graded[key] = _carried_over(exam.suggestions[key], model.stamp)
            places = np.flatnonzero(wanted[key][batch])
            points = model.rubric.question(name).item(key.item).points
            graded[key].put(batch[places], [found[p][key.item] for p in places.tolist()], points)
    if graded:
        exam.record(Action.GRADE, detail=str(model.stamp), extra=Attachments(suggestions=graded))
    return sum(int(flags.sum()) for flags in wanted.values())


def _carried_over(stored: Suggestions, model: ModelStamp) -> Suggestions:
    rows = stored.rows.copy()
    if stored.model and stored.model.model_id != model.model_id:
        # The new model's audit must not count, or vouch for, the old model's marks.
        rows["reason"][rows["reason"] == REASON_CODES[None]] = REASON_CODES[Cause.EARLIER_MODEL]
    return Suggestions(model, rows)
