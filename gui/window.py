"""The main window: moves between the start page, a new exam's set-up and an open exam.

Pages other than the first are imported when they are opened, so that the window is up at once.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from gui.common import preferences
from gui.common.file_dialogs import choose_file, file_filter
from gui.common.preloading import await_library
from gui.common.tasks import run_task, task_running
from gui.common.theme import apply_theme
from gui.common.translation import apply_language
from gui.common.widgets import button, column, guarded, holder, row
from gui.menus import MenuEntry, Menus
from gui.start.page import StartPage
from inference.exam.schema import EXAM_SUFFIX, PACKET_SUFFIX

if TYPE_CHECKING:
    from gui.desk.workspace import Workspace
    from gui.start.setup import SetupPage
    from inference.exam.exam import Exam


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self._menus = Menus()
        self.setMenuBar(self._menus)
        self.setAcceptDrops(True)
        room = self.screen().availableSize()
        self.resize(min(1240, room.width() - 16), min(780, room.height() - 48))
        self.show_start()

    def _show(self, page: QWidget, title: str = "", inner: QWidget | None = None) -> None:
        self.setCentralWidget(page)
        self._page = inner or page
        self.setWindowTitle(f"{title} - Marutsuke" if title else "Marutsuke")
        self._build_menus()
        page.setFocus()

    def _close_exam(self) -> None:
        if self.workspace:
            self.workspace.exam.close()
            self.workspace = None

    def show_start(self) -> None:
        self._close_exam()
        self._show(
            StartPage(
                self.choose_sheet,
                self.choose_exam,
                self.open_path,
                self.open_sample,
                self.show_scales,
            )
        )

    def show_scales(self) -> None:
        await_library(self)
        from gui.scales.page import ScalesPage

        back = button(self.tr("‹ Start page"), self.show_start, "quiet")
        page = ScalesPage()
        self._show(holder(column(row(back, None, pad=6), (page, 1), gap=0)), inner=page)

    def choose_sheet(self) -> None:
        await_library(self)
        from gui.common.sheets import sheet_filter

        self.open_path(choose_file(self, self.tr("Open an answer sheet"), sheet_filter()))

    def choose_exam(self) -> None:
        ours = file_filter(self.tr("Exam files and packets"), [EXAM_SUFFIX, PACKET_SUFFIX])
        filters = ours + ";;" + file_filter(self.tr("All files"), [""])
        self.open_path(choose_file(self, self.tr("Open an exam file or a packet"), filters))

    def open_path(self, path: Path, *, review: bool = False) -> None:
        """A sheet, an exam file or a packet."""
        await_library(self)
        from inference.sheets.reader import SHEET_SUFFIXES

        if path.suffix.lower() in SHEET_SUFFIXES:
            # The SCS page reads sheets of its own.
            getattr(self._page, "open_sheet", self._set_up)(path)
        elif not (self.workspace and self.workspace.commands.take_file(path)):
            self._open_exam(path, review)

    def open_sample(self) -> None:
        await_library(self)
        from inference import sample
        from inference.results.export import unused_path
        from inference.rubric import load_rubric

        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        folder = Path(documents) if Path(documents).is_dir() else Path.home()
        place = unused_path(folder / (self.tr("sample") + EXAM_SUFFIX))
        self._set_up(sample.ANSWERS).prefill(load_rubric(sample.RUBRIC), place)

    def _set_up(self, sheet: Path) -> "SetupPage":
        from gui.start.setup import SetupPage

        page = SetupPage(self, sheet, self.show_exam, self.open_path, self.show_start)
        self._close_exam()
        self._show(page, sheet.name)
        return page

    def _open_exam(self, path: Path, review: bool) -> None:
        from inference.exam.exam import Exam

        if not path.exists():
            preferences.note_recent(path, keep=False)
        grader = preferences.recall(preferences.GRADER)
        exam = run_task(self, self.tr("Opening…"), lambda _: Exam.open(path, grader))
        self.show_exam(exam, review=review)
        if self.workspace and exam.settings.packet:
            self.workspace.ask_grader()

    def show_exam(self, exam: "Exam", *, review: bool = False) -> None:
        from gui.desk.workspace import Workspace

        workspace = Workspace(self, exam, self.show_start, review=review)
        self._close_exam()
        self.workspace = workspace
        preferences.note_recent(exam.path)
        self._show(workspace, exam.path.name)

    def _build_menus(self) -> None:
        file: list[MenuEntry] = [
            (self.tr("Open an answer sheet…"), self.choose_sheet, "Ctrl+N"),
            (self.tr("Open an exam file or a packet…"), self.choose_exam, "Ctrl+O"),
            (self.tr("Back to the start page"), self.show_start, "Ctrl+W"),
            (self.tr("Quit"), self.close, "Ctrl+Q"),
        ]
        self._menus.fill(file, self.workspace.menu_entries() if self.workspace else [], self.prefer)

    def prefer(self, name: str, value: str) -> None:
        preferences.remember(name, value)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        (apply_theme if name == preferences.THEME else apply_language)(app, value)
        if self.workspace:
            exam, self.workspace = self.workspace.exam, None
            self.show_exam(exam)
        elif isinstance(self.centralWidget(), StartPage):
            self.show_start()
        else:
            self._build_menus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        # Afterwards, or the file manager would hang until our dialogs are closed.
        QTimer.singleShot(0, self, guarded(self, lambda: self.open_path(path)))

    def closeEvent(self, event: QCloseEvent) -> None:
        if task_running():
            event.ignore()
        else:
            self._close_exam()
