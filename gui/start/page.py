"""The first page: a new sheet, or an exam to go on with."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from gui.common import preferences
from gui.common.messages import reported
from gui.common.theme import ASSETS
from gui.common.widgets import button, card, column, holder, label, row, scrolled

Command = Callable[[], None]


class StartPage(QWidget):
    def __init__(
        self,
        choose_sheet: Command,
        choose_exam: Command,
        open_path: Callable[[Path], None],
        open_sample: Command,
        show_scales: Command,
    ) -> None:
        super().__init__()
        self._open_path = open_path
        icon = label()
        icon.setPixmap(QIcon(str(ASSETS / "icon.svg")).pixmap(60, 60))
        motto = self.tr("Mark written answers quickly. No answer leaves this computer.")
        brand = column(label("Marutsuke", "brand"), label(motto, "muted", wrap=True), gap=0)
        halves = row(
            (self._drop_zone(choose_sheet, open_sample), 1), (self._recent(choose_exam), 1), gap=20
        )
        scales = button(self.tr("Self-compassion (SCS) estimates ›"), show_scales)
        heading = row(icon, (brand, 1), scales, gap=14)
        page = column(heading, (halves, 1), self._steps(), gap=16)
        body = holder(page)
        body.setMaximumSize(1000, 580)
        self.setLayout(
            column(scrolled(column(None, (row(None, (body, 99), None), 99), None, pad=16)))
        )

    def _drop_zone(self, choose_sheet: Command, open_sample: Command) -> QFrame:
        lines = [
            label(self.tr("Start marking"), "title"),
            label(self.tr("Drop an Excel or CSV file of answers here"), "muted", wrap=True),
        ]
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose = button(self.tr("Open an answer sheet…"), choose_sheet, "primary")
        sample = button(self.tr("Practise on a sample exam"), open_sample, "link")
        buttons = (row(None, shown, None) for shown in (choose, sample))
        return card(None, *lines, *buttons, None, role="drop", gap=12)

    def _recent(self, choose_exam: Command) -> QWidget:
        self._paths = preferences.recent_exams()
        self.recent = QListWidget()
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setMinimumHeight(90)
        self.recent.addItems([f"{path.name}\n{path.parent}" for path in self._paths])
        if not self._paths:
            note = QListWidgetItem(self.tr("The exams that you open will be listed here."))
            note.setFlags(Qt.ItemFlag.NoItemFlags)
            self.recent.addItem(note)
        self._opening = False
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        other = button(self.tr("Open an exam file or a packet…"), choose_exam)
        return holder(column(label(self.tr("Go on marking"), "heading"), (self.recent, 1), other))

    def _open_recent(self, item: QListWidgetItem) -> None:
        # Where one click activates, it also arrives as a click.
        if self._paths and not self._opening and self.isVisible():
            self._opening = True
            with reported(self):
                self._open_path(self._paths[self.recent.row(item)])
            self._opening = False

    def _steps(self) -> QWidget:
        steps = {
            self.tr("1  Open"): self.tr("A row for each candidate, with an ID and the answer."),
            self.tr("2  Mark"): self.tr("One key for each score. Every mark is saved at once."),
            self.tr("3  Check"): self.tr("Audit automatic marks and settle disagreements."),
            self.tr("4  Hand in"): self.tr("Finalise, and export to Excel or PDF."),
        }
        cells = (
            (column(label(name, "heading"), label(text, "muted", wrap=True), None, gap=2), 1)
            for name, text in steps.items()
        )
        return holder(row(*cells, gap=20))
