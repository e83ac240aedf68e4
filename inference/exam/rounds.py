"""The rounds of work on an exam, and which marks each still waits for."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from inference.exam import layers
from inference.exam.exam import Exam
from inference.exam.history import Action
from inference.exam.layers import Flags, ItemKey
from inference.exam.status import Status
from inference.language import localized

TRAINING_SAMPLE = 200


class Round(StrEnum):
    SAMPLE = "sample"
    QUEUE = "queue"
    HELD = "held"
    AUDIT = "audit"
    SECOND = "second"
    CONFLICTS = "conflicts"
    RECHECK = "recheck"

    @property
    def blind(self) -> bool:
        """Whether the model's mark and other people's stay hidden."""
        return self in (Round.AUDIT, Round.SECOND, Round.RECHECK)

    @property
    def action(self) -> Action:
        return _ACTIONS.get(self, Action.MARK)

    def describe(self) -> str:
        return localized(*_NAMES[self])


_ACTIONS = {
    Round.AUDIT: Action.AUDIT,
    Round.SECOND: Action.SECOND,
    Round.CONFLICTS: Action.DECIDE,
    Round.RECHECK: Action.RECHECK,
}
_NAMES = {
    Round.SAMPLE: ("Sample for training", "学習用サンプル"),
    Round.QUEUE: ("Open marks", "未採点の答案"),
    Round.HELD: ("Held marks", "保留中の答案"),
    Round.AUDIT: ("Audit", "抜き取り点検"),
    Round.SECOND: ("Second marking", "再採点"),
    Round.CONFLICTS: ("Disagreements", "不一致の裁定"),
    Round.RECHECK: ("Near the pass line", "合格ライン付近"),
}


class Work(NamedTuple):
    waiting: Flags
    done: Flags


def near_pass_line(exam: Exam) -> Flags:
    """By candidate. A total that is still open is not near anything."""
    line = exam.settings.pass_line
    if line is None:
        return np.zeros(len(exam.ids), bool)
    return np.abs(exam.totals() - line.score) <= line.margin + 1e-9


def work_of(exam: Exam, key: ItemKey, round: Round) -> Work:
    marks = exam.marks(key)
    people, markable = marks.people, marks.markable
    scored = ~np.isnan(people.score) & ~marks.where(Status.HELD)
    chosen = np.zeros(exam.size(key), bool)
    match round:
        case Round.QUEUE:
            return Work(marks.where(Status.REVIEW), markable & (scored | marks.where(Status.HELD)))
        case Round.HELD:
            return Work(marks.where(Status.HELD), chosen)
        case Round.CONFLICTS:
            return Work(marks.where(Status.CONFLICT), markable & people.decided & scored)
        case Round.SECOND:
            once = markable & scored & (people.opinions == 1) & ~people.decided
            return Work(once, markable & (people.opinions > 1))
        case Round.SAMPLE:
            setting = exam.setting(key.question)
            chosen[setting.draw(~setting.blank & ~setting.void)[:TRAINING_SAMPLE]] = True
            return Work(chosen & marks.where(Status.REVIEW), chosen & scored)
        case Round.AUDIT:
            chosen[marks.audit.sample] = True
            unchecked = np.isnan(people.score) & ~marks.where(Status.HELD, Status.CONFLICT)
            return Work(chosen & unchecked, chosen & ~unchecked)
        case Round.RECHECK:
            chosen[exam.answers[key.question].of_candidate[near_pass_line(exam)]] = True
            seen = exam.entered(key, layers.RECHECK)
            return Work(chosen & markable & ~seen & (people.opinions < 2), markable & seen)


def waiting_counts(exam: Exam, round: Round) -> dict[ItemKey, int]:
    return {key: int(np.count_nonzero(work_of(exam, key, round).waiting)) for key in exam.keys}


def first_waiting(exam: Exam, round: Round) -> ItemKey | None:
    return next((key for key in exam.keys if work_of(exam, key, round).waiting.any()), None)


def offered_rounds(exam: Exam) -> list[Round]:
    if exam.settings.packet:
        return [Round.QUEUE, Round.HELD]
    wanted = {Round.SAMPLE: needs_sample(exam), Round.RECHECK: exam.settings.pass_line is not None}
    return [round for round in Round if wanted.get(round, True)]


def needs_sample(exam: Exam) -> bool:
    """Whether there is no model yet, and enough answers for one to be worth training."""
    if exam.settings.packet or any(stored.model for stored in exam.suggestions.values()):
        return False
    return any(len(answers.texts) > 1.5 * TRAINING_SAMPLE for answers in exam.answers.values())


def next_work(exam: Exam, current: Round | None = None) -> tuple[Round, ItemKey] | None:
    """What to do next: the rest of the current round, then whatever stands before finalising."""
    first = [current] if current else [Round.SAMPLE] if needs_sample(exam) else []
    for round in (*first, Round.QUEUE, Round.AUDIT, Round.HELD, Round.CONFLICTS, Round.RECHECK):
        if key := first_waiting(exam, round):
            return round, key
    return None
