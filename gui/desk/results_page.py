"""The overview, and handing in."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from gui.common.histogram import Histogram
from gui.common.theme import tone_of
from gui.common.widgets import button, card, column, holder, label, refill, row, scrolled, shortened
from gui.desk.commands import Commands
from inference.exam.exam import Exam
from inference.exam.finalising import obstacles
from inference.exam.layers import ItemKey
from inference.exam.rounds import Round
from inference.exam.rules import symbol
from inference.results import overview
from inference.results.grading import summarise

_CHARTS_IN_A_ROW = 4


class ResultsPage(QWidget):
    def __init__(
        self, exam: Exam, commands: Commands, start: Callable[[Round, ItemKey | None], None]
    ) -> None:
        super().__init__()
        self._exam, self._commands, self._start = exam, commands, start
        self._body = column(gap=10)
        self.setLayout(column(scrolled(column(self._body, pad=10))))

    def refresh(self) -> None:
        exam = self._exam
        totals = self._chart(self.tr("Totals"), overview.total_spread(exam), [])
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(10)
        for place, key in enumerate(exam.keys):
            spread, item = overview.item_spread(exam, key), exam.item(key)
            single = spread.bars[0][0] == "0"
            signs = [symbol(float(name), item) for name, _ in spread.bars] if single else []
            grid.addWidget(self._chart(str(key), spread, signs), *divmod(place, _CHARTS_IN_A_ROW))
            grid.setColumnStretch(place % _CHARTS_IN_A_ROW, 1)
        refill(self._body, [holder(row((self._state(), 1), (totals, 1), gap=10)), holder(grid)])

    def _chart(self, title: str, spread: overview.Spread, signs: list[str]) -> QFrame:
        figures = self.tr("No score is settled yet")
        if spread.mean is not None:
            figures = self.tr("mean {mean}, SD {deviation}, {count} settled").format(
                mean=f"{spread.mean:.2f}",
                deviation=f"{spread.deviation:.2f}",
                count=f"{spread.size:,}",
            )
        bars = [(f"{s} {name}", n) for s, (name, n) in zip(signs, spread.bars, strict=False)]
        chart = Histogram(bars or spread.bars, list(map(tone_of, signs)))
        heading = label(shortened(title, 40), "heading", wrap=True)
        return card(heading, label(figures, "muted", wrap=True), (chart, 1), gap=2)

    def _state(self) -> QFrame:
        exam, commands = self._exam, self._commands
        left: dict[Round, int] = {}
        for obstacle in obstacles(exam):
            left[obstacle.round] = left.get(obstacle.round, 0) + obstacle.answers
        todo = column(gap=0)
        for round, count in left.items():
            text = self.tr("{round}: {count} left ›")
            text = text.format(round=round.describe(), count=f"{count:,}")
            todo.addLayout(row(button(text, partial(self._start, round, None), "link"), None))
        if left:
            todo.addWidget(label(self.tr("Identical answers count as one."), "muted"))
        if exam.settings.final:
            title = self.tr("The results are final")
            lock = button(self.tr("Reopen…"), commands.reopen)
            export = button(self.tr("Export the results…"), commands.export, "primary")
        else:
            title = self.tr("Still to do") if left else self.tr("Ready to finalise")
            lock = button(self.tr("Finalise and export…"), commands.finalise, "primary")
            lock.setProperty("role", "" if left else "primary")
            export = button(self.tr("Export a draft…"), commands.export)
        everyone = range(len(exam.ids))
        return card(
            label(title, "title"),
            label(summarise(exam), "muted", wrap=True),
            todo,
            None,
            row((lock, 1), (export, 1)),
            row(
                (button(self.tr("Disclosure PDFs…"), partial(commands.write_pdfs, everyone)), 1),
                (button(self.tr("Training sheet…"), commands.export_training), 1),
            ),
        )
