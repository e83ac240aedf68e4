"""An open exam: its pages, and the moves between them."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from gui.common import preferences
from gui.common.messages import ask_text
from gui.common.tasks import run_task
from gui.common.widgets import button, column, guarded, label, literal, row, shortened, show_text
from gui.desk.candidates_page import CandidatesPage
from gui.desk.check_page import CheckPage
from gui.desk.commands import Commands
from gui.desk.list_page import ListPage
from gui.desk.mark_page import MarkPage
from gui.desk.results_page import ResultsPage
from gui.menus import MenuEntry
from inference.exam import marking
from inference.exam.exam import Exam
from inference.exam.layers import ItemKey
from inference.exam.listing import Show
from inference.exam.rounds import Round, first_waiting
from inference.exam.session import Session
from inference.results.overview import automatic_share


class Workspace(QWidget):
    def __init__(
        self, window: QWidget, exam: Exam, leave: Callable[[], None], *, review: bool = False
    ) -> None:
        super().__init__()
        run_task(window, self.tr("Opening…"), lambda _: exam.prepare())
        self.exam, self.session = exam, Session(exam)
        self.commands = commands = Commands(self, exam)
        self.results = ResultsPage(exam, commands, self.start)
        finish = leave if exam.settings.packet else lambda: self.show_page(self.results)
        self.mark = MarkPage(
            self.session, self.start, self.undo, self.redo, finish, commands.export_training
        )
        self.list = ListPage(exam, self.open_answer, self.undo, self.redo)
        self.check = CheckPage(exam, commands, self.start, self.browse)
        self.candidates = CandidatesPage(exam, commands, self.open_answer)
        pages: dict[str, QWidget] = {self.tr("Mark"): self.mark, self.tr("List"): self.list}
        if not exam.settings.packet:
            pages[self.tr("Check")] = self.check
            pages[self.tr("Candidates")] = self.candidates
            pages[self.tr("Results")] = self.results
        self.tabs, self._stack = QTabBar(), QStackedWidget()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for name, page in pages.items():
            self.tabs.addTab(name)
            self._stack.addWidget(page)
        self.setLayout(column(self._top_bar(leave), (self._stack, 1), gap=0))
        self.tabs.currentChanged.connect(guarded(self, self.refresh))
        commands.changed.connect(guarded(self, self.refresh))
        if review and (key := first_waiting(exam, Round.QUEUE)):
            self.session.go_to(Round.QUEUE, key)
        self.show_page(self.results if exam.settings.final else self.mark)
        if not exam.settings.packet and (share := automatic_share(exam)):
            text = self.tr(
                "The model settled {share} of the marks. For the rest, press a score's number."
            )
            self.mark.refresh(text.format(share=f"{share:.0%}"), "accent")

    def _top_bar(self, leave: Callable[[], None]) -> QFrame:
        home = button("‹ " + shortened(self.exam.settings.title, 20), leave, "quiet")
        home.setToolTip(self.tr("Back to the start page"))
        self._grader, self._state = button("", self.ask_grader, "quiet"), label(role="badge")
        rubric = button(self.tr("Rubric…"), self.commands.edit_rubric, "quiet")
        model = button(self.tr("Model…"), self.commands.regrade, "quiet")
        for shown in (home, self._grader, rubric, model):
            shown.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        bar, state = QFrame(), column(None, self._state, None)
        bar.setProperty("role", "bar")
        tools = () if self.exam.settings.packet else (rubric, model)
        bar.setLayout(layout := row(home, self.tabs, None, state, *tools, self._grader, gap=4))
        layout.setContentsMargins(6, 0, 6, 0)
        return bar

    def menu_entries(self) -> list[MenuEntry]:
        commands = self.commands
        entries: list[MenuEntry] = [
            (self.tr("Undo"), self.undo, "Ctrl+Z"),
            (self.tr("Redo"), self.redo, "Ctrl+Y"),
            (self.tr("Change the grader…"), self.ask_grader, ""),
        ]
        if not self.exam.settings.packet:
            entries += [
                (self.tr("Edit the rubric…"), commands.edit_rubric, ""),
                (self.tr("Grade with a model…"), commands.regrade, ""),
                (self.tr("Add candidates from a sheet…"), commands.add_candidates, ""),
                (self.tr("Export the training sheet…"), commands.export_training, ""),
                (self.tr("Export the results…"), commands.export, "Ctrl+E"),
            ]
        return entries

    def show_page(self, page: QWidget) -> None:
        if self.tabs.currentIndex() == self._stack.indexOf(page):
            self.refresh()
        self.tabs.setCurrentIndex(self._stack.indexOf(page))

    def refresh(self) -> None:
        """Only the page in view is kept up to date."""
        exam, page = self.exam, self._stack.widget(self.tabs.currentIndex())
        grader = self.tr("Grader: {name}").format(name=shortened(exam.grader, 16))
        self._grader.setText(literal(grader))
        final = self.tr("Final") if exam.settings.final else ""
        show_text(self._state, self.tr("Packet") if exam.settings.packet else final, "accent")
        if isinstance(page, MarkPage):
            self.session.refresh()
            page.refresh()
        elif isinstance(page, ListPage):
            from_marking = self._stack.currentWidget() is self.mark
            page.show_item(self.session.key if from_marking else page.key)
        elif isinstance(page, CheckPage | CandidatesPage | ResultsPage):
            page.refresh()
        if page:
            self._stack.setCurrentWidget(page)
            self.setFocusProxy(page)
            page.setFocus()

    def start(self, round: Round, key: ItemKey | None) -> None:
        if round is Round.SECOND:
            self.ask_grader()
        self.session.go_to(round, key or first_waiting(self.exam, round) or self.session.key)
        self.show_page(self.mark)

    def open_answer(self, key: ItemKey, answer: int) -> None:
        self.show_page(self.mark)
        self.mark.go_to(Round.QUEUE, key, answer)

    def browse(self, key: ItemKey, show: Show) -> None:
        self.show_page(self.list)
        self.list.show_item(key, show)

    def ask_grader(self) -> None:
        question = self.tr("Who is marking? The name is recorded with each mark.")
        if name := ask_text(self, question, self.exam.grader).strip():
            self.exam.grader = name
            preferences.remember(preferences.GRADER, name)
            self.refresh()

    def undo(self) -> None:
        self._revert(
            marking.undo, self.tr("Undone: {action}"), self.tr("Nothing of yours to undo.")
        )

    def redo(self) -> None:
        self._revert(marking.redo, self.tr("Redone: {action}"), self.tr("Nothing to redo."))

    def _revert(
        self, revert: Callable[[Exam], marking.Reverted | None], done: str, nothing: str
    ) -> None:
        reverted = run_task(self, self.tr("Saving…"), lambda _: revert(self.exam))
        text = done.format(action=reverted.step.action.describe()) if reverted else nothing
        page = self._stack.currentWidget()
        if page is self.mark:
            if reverted:
                self.session.revisit(reverted, advance=revert is marking.redo)
            self.mark.refresh(text, "accent")
        elif page is self.list:
            self.list.table.follow_marks()
            self.list.notice.setText(text)
        else:
            self.refresh()
