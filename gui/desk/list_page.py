"""The list: browse and search an item's answers, and score a selection at once."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from gui.common.messages import confirm, reported
from gui.common.table_view import WholeRowsView
from gui.common.tasks import run_task, task_running
from gui.common.widgets import button, column, combo, guarded, label, row
from gui.desk.criterion import CriterionCard
from gui.desk.keypad import ENTER, Keypad, key_name
from gui.desk.list_model import ANSWER, SCORE, STATE, SUGGESTED, WRITERS, AnswerTable
from inference.exam.exam import Exam
from inference.exam.layers import ItemKey
from inference.exam.listing import Show, list_answers
from inference.exam.marking import give_score, hold_marks
from inference.exam.rules import show_score

_ASK_ABOVE = 100


class ListPage(QWidget):
    def __init__(
        self,
        exam: Exam,
        open_answer: Callable[[ItemKey, int], None],
        undo: Callable[[], None],
        redo: Callable[[], None],
    ) -> None:
        super().__init__()
        self._exam, self._open_answer, self.key = exam, open_answer, exam.keys[0]
        self._commands = {"H": self._hold, "Z": undo, "Y": redo, ENTER: self._open_current}
        self.items, self.scores = combo(characters=12), combo(characters=9)
        self.shows = combo([show.describe() for show in Show], 16)
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.setPlaceholderText(self.tr("Search the answers"))
        self.criterion, self.keypad = CriterionCard(), Keypad(self.give)
        self.notice, self.count = label(role="muted", wrap=True), label(role="muted")
        self.table, self.view = AnswerTable(exam), WholeRowsView()
        self.view.setModel(self.table)
        self.view.installEventFilter(self)
        self.view.doubleClicked.connect(guarded(self, self._open_current))
        self.setFocusProxy(self.view)
        self.items.activated.connect(lambda place: self.show_item(exam.keys[place]))
        self.shows.activated.connect(guarded(self, self._filter))
        self.scores.activated.connect(guarded(self, self._filter))
        self.search.textChanged.connect(guarded(self, self._filter))
        self.search.returnPressed.connect(self.view.setFocus)
        for choice in (self.items, self.shows, self.scores):
            choice.activated.connect(lambda _: self.view.setFocus())
        hold = button(self.tr("Hold") + " [H]", self._hold, "quiet")
        hold.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        top = row(self.items, self.shows, self.scores, (self.search, 1), self.count)
        foot = row((self.keypad, 3), hold, (self.notice, 2))
        self.setLayout(column(top, self.criterion, (self.view, 1), foot, gap=6, pad=10))

    def show_item(self, key: ItemKey, show: Show | None = None) -> None:
        exam = self._exam
        self.key = key if key in exam.keys else exam.keys[0]
        item, wanted = exam.item(self.key), self.scores.currentText()
        self.items.clear()
        self.items.addItems(list(map(str, exam.keys)))
        self.items.setCurrentIndex(exam.keys.index(self.key))
        self.scores.clear()
        self.scores.addItems([self.tr("Any score"), *(show_score(s, item) for s in item.levels)])
        if show:
            self.shows.setCurrentIndex(list(Show).index(show))
            self.search.clear()
        else:
            self.scores.setCurrentText(wanted)
        self.criterion.show_item(self.key, item)
        self.keypad.show_item(item)
        self.notice.setText(self.tr("Select with Shift or Ctrl, then press a score."))
        with reported(self):
            self._filter()

    def _filter(self) -> None:
        if task_running():
            return
        exam, key, show = self._exam, self.key, list(Show)[self.shows.currentIndex()]
        score = (None, *exam.item(key).levels)[self.scores.currentIndex()]
        search = self.search.text()
        current = self.view.currentIndex()
        was = self.table.subjects[current.row()] if current.isValid() else -1
        if key != self.table.key:
            # Even if the search is cancelled, no other item's rows may stand under this criterion.
            self.table.reset([], [])
        title = self.tr("Searching…")
        found = run_task(self, title, lambda p: list_answers(exam, key, show, search, score, p))
        self.table.show_answers(key, found)
        self.count.setText(self.tr("{count} answers").format(count=f"{len(found):,}"))
        self.view.horizontalHeader().setSectionResizeMode(ANSWER, QHeaderView.ResizeMode.Stretch)
        for place, width in {SCORE: 64, WRITERS: 64, SUGGESTED: 84, STATE: 230}.items():
            self.view.setColumnWidth(place, width)
        self._select(int((found == was).argmax()) if len(found) else 0)
        self.view.fit_rows()

    def _select(self, place: int) -> None:
        flags = QItemSelectionModel.SelectionFlag
        index = self.table.index(place, 0) if self.table.rowCount() else QModelIndex()
        self.view.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    def _change(self, change: Callable[[list[int]], object], question: str) -> int:
        """Apply a change to the selection and step past it. Returns how many were selected."""
        rows = self.view.selected_rows()
        asked = question.format(count=f"{len(rows):,}")
        if not rows or (len(rows) > _ASK_ABOVE and not confirm(self, asked, self.tr("Apply"))):
            return 0
        answers = [self.table.subjects[place] for place in rows]
        run_task(self, self.tr("Saving…"), lambda _: change(answers))
        self._select(min(rows[-1] + 1, self.table.rowCount() - 1))
        self.table.follow_marks()
        return len(rows)

    def give(self, score: float) -> None:
        shown, taken = show_score(score, self._exam.item(self.key)), []
        question = self.tr("Give {score} to all {count} selected answers?").replace(
            "{score}", shown
        )
        if selected := self._change(
            lambda answers: taken.append(give_score(self._exam, self.key, answers, score)), question
        ):
            text = self.tr("Saved {score} for {count}.").format(score=shown, count=f"{taken[0]:,}")
            if taken[0] < selected:
                text += " " + self.tr("Blanks and 0s by rule stay as they are.")
            self.notice.setText(text)

    def _hold(self) -> None:
        question = self.tr("Hold all {count} selected answers?")
        self._change(lambda answers: hold_marks(self._exam, self.key, answers), question)

    def _open_current(self) -> None:
        if self.view.currentIndex().isValid():
            self._open_answer(self.key, self.table.subjects[self.view.currentIndex().row()])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key = key_name(event)
        with reported(self):
            if not self.keypad.press(key) and key in self._commands:
                self._commands[key]()
        # The view would take any character for a search, and move the selection.
        return bool(event.text().isprintable() and event.text() and (key or event.isAutoRepeat()))
