"""A sheet's first rows, with the columns that will be read: found, shown and changeable."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QBrush, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from gui.common.sheets import ask_until_read, show_skipped
from gui.common.table_view import RowsView
from gui.common.theme import colour
from gui.common.widgets import column, combo, holder, label, refill, row, shortened
from inference.errors import UserError
from inference.exam.intake import with_columns
from inference.rubric import Rubric
from inference.sheets.reader import TablePreview, preview_sheet, read_table
from inference.sheets.table import Table
from inference.text import fold


class SheetPicker(QWidget):
    table_changed = Signal()

    def __init__(self, parent: QWidget, path: Path, id_caption: str = "") -> None:
        """Reads the sheet, so it may raise UserError or Cancelled."""
        tables = ask_until_read(parent, lambda options: preview_sheet(path, options)).tables
        super().__init__()
        self.path, self._tables = path, tables
        self._id_caption = id_caption or self.tr("Candidate ID")
        self._wanted: tuple[str | None, Sequence[tuple[str, str | None]]] = (None, [])
        self._choices: list[QComboBox] = []
        self._form = column()
        self._size = label(role="muted")
        self._which = combo([table.label or table.worksheet for table in tables], 24)
        self._rows = QStandardItemModel(self)
        self._view = RowsView()
        self._view.setModel(self._rows)
        self._view.setWordWrap(False)
        self._view.setSelectionMode(self._view.SelectionMode.NoSelection)
        name = label(shortened(path.name, 40), "heading")
        self.setLayout(
            column(row(name, self._size, None, self._which), self._form, (self._view, 1))
        )
        self._which.setVisible(len(tables) > 1)
        self._which.currentIndexChanged.connect(self._change_table)
        self._show_table()

    @property
    def table(self) -> TablePreview:
        return self._tables[self._which.currentIndex()]

    def column_named(self, name: str | None) -> str | None:
        return next((own for own in self.table.header if name and fold(own) == fold(name)), None)

    def ask_for(self, id_column: str | None, columns: Sequence[tuple[str, str | None]]) -> None:
        """Offer a choice for the ID and for each (caption, expected column name)."""
        self._wanted = (id_column, columns)
        named = [self.column_named(name) for _, name in columns]
        spare = [name for name in self.table.answer_columns if name not in named]
        # A guess is made only where there is just one way to make it.
        guesses = iter(spare if len(spare) == named.count(None) else [])
        chosen = [name or next(guesses, None) for name in named]
        captions = [self._id_caption, *(caption for caption, _ in columns)]
        grid, self._choices = QGridLayout(), []
        grid.setContentsMargins(0, 0, 0, 0)
        for place, name in enumerate(
            [self.column_named(id_column) or self.table.id_column, *chosen]
        ):
            choice = combo([" ".join(own.split()) for own in self.table.header])
            choice.setPlaceholderText(self.tr("Choose a column"))
            choice.setCurrentIndex(self.table.header.index(name) if name else -1)
            choice.currentIndexChanged.connect(self._tint)
            self._choices.append(choice)
            line, side = divmod(place, 2)
            grid.addWidget(label(shortened(captions[place], 24), "caption"), line, 2 * side)
            grid.addWidget(choice, line, 2 * side + 1)
            grid.setColumnStretch(2 * side + 1, 1)
        refill(self._form, [holder(grid)])
        self._tint()

    def chosen(self) -> list[str | None]:
        """The ID column, then the others in the order they were asked for."""
        places = (choice.currentIndex() for choice in self._choices)
        return [self.table.header[place] if place >= 0 else None for place in places]

    def columns(self) -> list[str]:
        names = list(filter(None, self.chosen()))
        if len(set(names)) < len(self._choices):
            raise UserError(self.tr("Choose a different column for the ID and for each answer."))
        return names

    def applied_to(self, rubric: Rubric) -> Rubric:
        """The rubric with the chosen columns, which were asked for in its questions' order."""
        id_column, *columns = self.chosen()
        named = {q.name: name for q, name in zip(rubric.questions, columns, strict=True) if name}
        return with_columns(rubric, id_column, named)

    def read(self) -> Table:
        id_column, *columns = self.columns()
        table = ask_until_read(
            self, lambda given: read_table(self.path, id_column, columns, given), self.table.options
        )
        show_skipped(self, table)
        return table

    def _change_table(self) -> None:
        self._show_table()
        self.ask_for(*self._wanted)
        self.table_changed.emit()

    def _show_table(self) -> None:
        self._size.setText(self.tr("{count} rows").format(count=f"{self.table.row_count:,}"))
        self._rows.clear()
        headings = [shortened(" ".join(name.split()), 24) for name in self.table.header]
        self._rows.setHorizontalHeaderLabels(headings)
        for cells in self.table.rows:
            self._rows.appendRow([QStandardItem(shortened(" ".join(c.split()), 80)) for c in cells])
        self._view.resizeColumnsToContents()
        for place in range(len(headings)):
            self._view.setColumnWidth(place, min(self._view.columnWidth(place) + 8, 380))
        self._view.horizontalHeader().setStretchLastSection(True)

    def _tint(self) -> None:
        washes = {choice.currentIndex(): "correct_wash" for choice in self._choices}
        washes[self._choices[0].currentIndex()] = "accent_wash"
        for place in range(self._rows.columnCount()):
            brush = QBrush(colour(washes[place])) if place in washes else QBrush()
            for line in range(self._rows.rowCount()):
                if cell := self._rows.item(line, place):
                    cell.setBackground(brush)
