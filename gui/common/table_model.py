"""A read-only table whose cells are made only when they come into view."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from gui.common.theme import colour
from gui.common.widgets import shortened, tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
# Looked up once: Qt asks for several roles for every cell that it draws.
_DISPLAY = Qt.ItemDataRole.DisplayRole.value
_TOOLTIP = Qt.ItemDataRole.ToolTipRole.value
_FOREGROUND = Qt.ItemDataRole.ForegroundRole.value


class LazyTable(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self._headings: Sequence[str] = ()
        # What each row stands for.
        self.subjects: Sequence[int] = ()

    def cell(self, subject: int, column: int) -> tuple[str, str]:
        """The text, and the name of its colour."""
        raise NotImplementedError

    def reset(self, headings: Sequence[str], subjects: Sequence[int]) -> None:
        self.beginResetModel()
        self._headings, self.subjects = headings, subjects
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.subjects)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if role == _DISPLAY and orientation == Qt.Orientation.Horizontal:
            return self._headings[section]
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role not in (_DISPLAY, _TOOLTIP, _FOREGROUND):
            return None
        text, tone = self.cell(self.subjects[index.row()], index.column())
        if role == _FOREGROUND:
            return colour(tone)
        if role == _TOOLTIP:
            return tooltip(text) if text else None
        return " ".join(shortened(text, 1000).splitlines())
