"""Read-only tables, selected by whole rows."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTableView


class RowsView(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )

    def selected_rows(self) -> list[int]:
        # By ranges: Qt's own selectedRows() takes seconds for 100,000 rows.
        spans = self.selectionModel().selection().toList()
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})


class WholeRowsView(RowsView):
    """Rows grow to show their whole text. Only those in view are measured."""

    def __init__(self) -> None:
        super().__init__()
        self.verticalScrollBar().valueChanged.connect(self.fit_rows)

    def fit_rows(self) -> None:
        row, last = max(self.rowAt(0), 0), self.model().rowCount()
        while row < last and self.rowViewportPosition(row) < self.viewport().height():
            self.resizeRowToContents(row)
            row += 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()
