"""An item's answers as table rows. No row says who wrote it."""

import math

from gui.common.table_model import LazyTable
from gui.common.theme import tone_of
from inference.exam.exam import Exam
from inference.exam.layers import ItemKey, Numbers
from inference.exam.marking import comments_on, describe_opinion, marked_by, opinions_on
from inference.exam.rules import show_score, symbol
from inference.exam.status import Status, explain_reason

SCORE, ANSWER, WRITERS, SUGGESTED, STATE = range(5)


class AnswerTable(LazyTable):
    def __init__(self, exam: Exam) -> None:
        super().__init__()
        self._exam, self.key = exam, exam.keys[0]
        self._take_marks()

    def show_answers(self, key: ItemKey, answers: Numbers) -> None:
        self.key = key
        self._take_marks()
        headings = [self.tr("Score"), self.tr("Answer"), self.tr("Writers"), self.tr("Suggested")]
        self.reset([*headings, self.tr("State")], answers.tolist())

    def follow_marks(self) -> None:
        """Show new scores in the same rows, so that nothing moves under the grader's hand."""
        self._take_marks()
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, STATE))

    def _take_marks(self) -> None:
        # Drawing goes on while a worker changes the exam, so it reads only these.
        exam, key = self._exam, self.key
        self._item, self._marks = exam.item(key), exam.marks(key)
        self._texts = exam.answers[key.question].texts
        self._writers = exam.setting(key.question).writers

    def cell(self, subject: int, column: int) -> tuple[str, str]:
        if column == ANSWER:
            return self._texts[subject], "ink"
        if column == WRITERS:
            return f"{self._writers[subject]:,}", "muted"
        if column == STATE:
            return self._state(subject), "muted"
        score = float((self._marks.score if column == SCORE else self._marks.suggested)[subject])
        if math.isnan(score):
            return "", "muted"
        tone = tone_of(symbol(score, self._item)) if column == SCORE else "muted"
        return show_score(score, self._item), tone

    def _state(self, answer: int) -> str:
        status = Status(self._marks.status[answer])
        parts = [status.describe(), comments_on(self._exam, self.key, answer)]
        if status is Status.HUMAN:
            parts.insert(1, marked_by(self._exam, self.key, answer))
        elif status is Status.CONFLICT:
            parts[1:1] = map(describe_opinion, opinions_on(self._exam, self.key, answer))
        else:
            parts.append(explain_reason(self._marks.reason[answer]))
        return " · ".join(filter(None, parts))
