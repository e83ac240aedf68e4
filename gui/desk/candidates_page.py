"""Candidates and their totals: the one page that shows IDs."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.common.table_model import LazyTable
from gui.common.table_view import RowsView
from gui.common.tasks import run_task
from gui.common.theme import tone_of
from gui.common.widgets import button, column, combo, label, row
from gui.desk.commands import Commands
from inference.errors import UserError
from inference.exam.exam import Exam
from inference.exam.layers import ItemKey
from inference.exam.listing import Who, list_candidates
from inference.exam.marking import set_absent
from inference.exam.rules import show_score, symbol
from inference.exam.status import Status
from inference.results.workbook import open_word

_FIRST_ITEM = 2


class CandidateTable(LazyTable):
    def show_candidates(self, exam: Exam, candidates: np.ndarray) -> None:
        self._ids, self._totals, self._absent = exam.ids, exam.totals(), exam.absent
        self._items = [
            (exam.item(key), exam.marks(key), exam.answers[key.question].of_candidate)
            for key in exam.keys
        ]
        headings = [exam.rubric.id_column, self.tr("Total"), *map(str, exam.keys)]
        self.reset(headings, candidates.tolist())

    def cell(self, subject: int, column: int) -> tuple[str, str]:
        if column == 0:
            return self._ids[subject], "ink"
        if self._absent[subject]:
            return Status.ABSENT.describe(), "muted"
        if column < _FIRST_ITEM:
            total = self._totals[subject]
            return (open_word(), "muted") if math.isnan(total) else (f"{total:g}", "ink")
        item, marks, answers = self._items[column - _FIRST_ITEM]
        score, status = marks.score[answers[subject]], Status(marks.status[answers[subject]])
        if math.isnan(score) or status is Status.BLANK:
            return status.describe(), "muted"
        return show_score(score, item), tone_of(symbol(score, item))


class CandidatesPage(QWidget):
    def __init__(
        self, exam: Exam, commands: Commands, open_answer: Callable[[ItemKey, int], None]
    ) -> None:
        super().__init__()
        self._exam, self._commands, self._open_answer = exam, commands, open_answer
        self.who = combo([who.describe() for who in Who], 16)
        self.search = QLineEdit(clearButtonEnabled=True, placeholderText=self.tr("Search by ID"))
        self.count = label(role="muted")
        self.table, self.view = CandidateTable(), RowsView()
        self.view.setModel(self.table)
        self.view.doubleClicked.connect(self._open)
        self.who.currentIndexChanged.connect(self.refresh)
        self.search.textChanged.connect(self.refresh)
        foot = row(
            (label(self.tr("Double-click a score to see the answer."), "muted", wrap=True), 1),
            button(self.tr("Record as absent"), lambda: self.set_absent(True)),
            button(self.tr("Record as present"), lambda: self.set_absent(False)),
            button(self.tr("Disclosure PDF…"), lambda: commands.write_pdfs(self._selected())),
        )
        top = row(self.who, (self.search, 1), self.count)
        self.setLayout(column(top, (self.view, 1), foot, gap=6, pad=10))

    def refresh(self) -> None:
        exam, who, search = self._exam, list(Who)[self.who.currentIndex()], self.search.text()
        found = run_task(self, self.tr("Searching…"), lambda _: list_candidates(exam, who, search))
        scrolled_to = self.view.verticalScrollBar().value()
        self.table.show_candidates(self._exam, found)
        self.view.verticalScrollBar().setValue(scrolled_to)
        self.count.setText(self.tr("{count} candidates").format(count=f"{len(found):,}"))
        self.view.setColumnWidth(0, 160)

    def _selected(self) -> list[int]:
        if rows := self.view.selected_rows():
            return [self.table.subjects[place] for place in rows]
        raise UserError(self.tr("Select one or more candidates first."))

    def set_absent(self, absent: bool) -> None:
        chosen = self._selected()
        self._commands.change(lambda _: set_absent(self._exam, chosen, absent))

    def _open(self, index: QModelIndex) -> None:
        key = self._exam.keys[max(index.column() - _FIRST_ITEM, 0)]
        answers = self._exam.answers[key.question].of_candidate
        self._open_answer(key, int(answers[self.table.subjects[index.row()]]))
