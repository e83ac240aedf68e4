"""What a grader does to marks."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from inference.errors import UserError
from inference.exam import layers
from inference.exam.exam import Exam
from inference.exam.history import Action, Step
from inference.exam.layers import Change, Entry, ItemKey
from inference.exam.rules import nearest_level
from inference.exam.store import StoredChange

_BLIND_LAYERS = {Action.SECOND: layers.SECOND, Action.RECHECK: layers.RECHECK}


def give_score(
    exam: Exam, key: ItemKey, answers: Iterable[int], score: float, action: Action = Action.MARK
) -> int:
    """Score the answers in one step. Returns how many took it: blanks and 0s by rule do not."""
    item, marks = exam.item(key), exam.marks(key)
    if not item.allows(score):
        raise UserError(
            f"{key} has no score {score:g}. Give one from the rubric, up to {item.points:g}.",
            f"{key} に {score:g} 点は付けられません。採点基準の得点（{item.points:g} 点まで）に"
            "してください。",
        )
    entry = Entry(float(score), item.points, exam.grader)
    # Where others have had their say, an open-eyed score decides and leaves their marks standing.
    others = (marks.people.opinions > exam.entered(key, layers.FIRST)) | marks.people.decided
    markable, held = marks.markable, exam.entered(key, layers.HOLD)
    chosen = [answer for answer in map(int, answers) if markable[answer]]
    changes = []
    for answer in chosen:
        layer = _BLIND_LAYERS.get(action) or (layers.DECISION if others[answer] else layers.FIRST)
        changes.append(Change(key, layer, answer, entry))
        if held[answer]:
            changes.append(Change(key, layers.HOLD, answer, None))
    exam.record(action, changes)
    return len(chosen)


def hold_marks(exam: Exam, key: ItemKey, answers: Iterable[int], held: bool = True) -> None:
    entry = Entry(who=exam.grader) if held else None
    markable = exam.marks(key).markable
    changes = (Change(key, layers.HOLD, a, entry) for a in map(int, answers) if markable[a])
    exam.record(Action.HOLD, changes)


def write_comment(exam: Exam, key: ItemKey, answer: int, text: str) -> None:
    entry = Entry(who=exam.grader, note=text.strip()) if text.strip() else None
    exam.record(Action.COMMENT, [Change(key, layers.COMMENT, answer, entry)])


def set_absent(exam: Exam, candidates: Iterable[int], absent: bool) -> None:
    entry = Entry(who=exam.grader) if absent else None
    changes = (Change(layers.CANDIDATES, layers.ABSENT, int(c), entry) for c in candidates)
    exam.record(Action.ABSENCE, changes)


def opinions_on(exam: Exam, key: ItemKey, answer: int) -> list[Entry]:
    """People's scores for a mark, any decision among them, oldest first."""
    names = [n for n in tuple(exam.layers[key]) if layers.is_opinion(n) or n == layers.DECISION]
    found = filter(None, (exam.entry(key, name, answer) for name in names))
    return sorted(found, key=lambda entry: entry.origin)


def describe_opinion(entry: Entry) -> str:
    return f"{entry.who}: {entry.score:g} / {entry.out_of:g}"


def marked_by(exam: Exam, key: ItemKey, answer: int) -> str:
    """The people whose score stands: the one who decided, or all who agree."""
    decision = exam.entry(key, layers.DECISION, answer)
    since = decision.origin if decision else 0
    standing = (entry.who for entry in opinions_on(exam, key, answer) if entry.origin >= since)
    return ", ".join(dict.fromkeys(standing))


def comments_on(exam: Exam, key: ItemKey, answer: int) -> str:
    notes = (exam.entry(key, name, answer) for name in (layers.COMMENT, layers.PACKET_COMMENT))
    return "\n".join(entry.note for entry in notes if entry)


def mean_score(exam: Exam, key: ItemKey, answer: int) -> float:
    """The mean of people's scores, rounded half up to a score that the item offers."""
    item = exam.item(key)
    shares = [(e.score or 0) / (e.out_of or 1) for e in opinions_on(exam, key, answer)]
    return float(nearest_level(np.array([np.mean(shares) * item.points]), item)[0])


class Reverted(NamedTuple):
    step: Step
    changes: list[StoredChange]


def _own_last(exam: Exam, steps: list[Step]) -> Step | None:
    # Undoing another grader's step would also show their marks to a blind second marker.
    return steps[-1] if steps and steps[-1].who == exam.grader else None


def undo(exam: Exam) -> Reverted | None:
    """Take back the grader's last step, by adding its opposite to the history."""
    return _replay(exam, _own_last(exam, exam.undo_stack.done), Action.UNDO)


def redo(exam: Exam) -> Reverted | None:
    return _replay(exam, _own_last(exam, exam.undo_stack.undone), Action.REDO)


def _replay(exam: Exam, step: Step | None, action: Action) -> Reverted | None:
    if step is None:
        return None
    stored = [change for change in exam.store.changes(step.id) if change.key in exam.layers]
    entries = (change.old if action is Action.UNDO else change.new for change in stored)
    changes = [
        Change(change.key, change.layer, change.subject, entry if entry.origin else None)
        for change, entry in zip(stored, entries, strict=True)
    ]
    exam.record(action, changes, target=step.id)
    return Reverted(step, stored)
