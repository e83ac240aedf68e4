"""A grader's way through one item in one round."""

import statistics
import time
from collections import deque
from collections.abc import Callable

import numpy as np

from inference.exam import marking
from inference.exam.cards import Card, make_card
from inference.exam.exam import Exam
from inference.exam.history import Action
from inference.exam.layers import Flags, ItemKey
from inference.exam.rounds import Round, next_work, work_of

_BREAK_SECONDS = 180
_ROUND_OF: dict[Action, Round] = {r.action: r for r in Round if r.action is not Action.MARK}


class Session:
    def __init__(self, exam: Exam, clock: Callable[[], float] = time.monotonic) -> None:
        self.exam = exam
        self._clock = clock
        self._pace: deque[float] = deque(maxlen=40)
        self.go_to(*(next_work(exam) or (Round.QUEUE, exam.keys[0])))

    def go_to(self, round: Round, key: ItemKey, answer: int | None = None) -> None:
        self.round, self.key = round, key
        # What the grader has left behind, so that going back retraces their steps.
        self._trail: list[int] = []
        self._show(self._after(-1, self._waiting()) if answer is None else answer)

    def _show(self, answer: int | None) -> None:
        # None once nothing is left of this item in this round.
        self.answer = answer
        self._shown_at = self._clock()

    def _waiting(self) -> Flags:
        return work_of(self.exam, self.key, self.round).waiting

    @staticmethod
    def _after(answer: int, among: Flags) -> int | None:
        found = np.flatnonzero(among)
        return int(found[np.searchsorted(found, answer + 1) % len(found)]) if len(found) else None

    def card(self) -> Card | None:
        if self.answer is None:
            return None
        return make_card(self.exam, self.key, self.answer, self.round)

    def give(self, score: float) -> None:
        if self.answer is not None:
            marking.give_score(self.exam, self.key, [self.answer], score, self.round.action)
            self._pace.append(min(self._clock() - self._shown_at, _BREAK_SECONDS))
            self.skip()

    def hold(self) -> None:
        if self.answer is not None:
            marking.hold_marks(self.exam, self.key, [self.answer])
            self.skip()

    def comment(self, text: str) -> None:
        if self.answer is not None:
            marking.write_comment(self.exam, self.key, self.answer, text)

    def skip(self) -> None:
        if self.answer is not None:
            following = self._after(self.answer, self._waiting())
            if following != self.answer:
                self._trail.append(self.answer)
            self._show(following)

    def back(self) -> None:
        if self._trail:
            self._show(self._trail.pop())
            return
        earlier = np.flatnonzero(work_of(self.exam, self.key, self.round).done[: self.answer])
        if len(earlier):
            self._show(int(earlier[-1]))

    def revisit(self, reverted: marking.Reverted, *, advance: bool) -> None:
        """Go to the mark that an undo or a redo has changed."""
        change = next((c for c in reverted.changes if c.key in self.exam.keys), None)
        if change is None or reverted.step.action is Action.MERGE:
            self.refresh()
            return
        round = _ROUND_OF.get(reverted.step.action, self.round)
        if reverted.step.action is Action.MARK and round.action is not Action.MARK:
            round = Round.QUEUE
        if (round, change.key) != (self.round, self.key):
            self.go_to(round, change.key)
        self._trail = [answer for answer in self._trail if answer != change.subject]
        self._show(change.subject)
        if advance:
            self.skip()

    def refresh(self) -> None:
        """Catch up with changes made elsewhere."""
        if self.key not in self.exam.keys:
            self.go_to(self.round, self.exam.keys[0])
        elif self.answer is None or not self._waiting()[self.answer]:
            self._show(self._after(self.answer or -1, self._waiting()))

    def standing(self) -> tuple[int, int]:
        """How many of this item's answers are done in this round, and how many are left."""
        work = work_of(self.exam, self.key, self.round)
        return int(np.count_nonzero(work.done)), int(np.count_nonzero(work.waiting))

    def seconds_for(self, answers: int) -> float | None:
        """At the grader's recent pace, once there is one."""
        return answers * statistics.fmean(self._pace) if len(self._pace) >= 3 else None
