"""Plain text with some stretches emphasised. It never passes through HTML."""

from collections.abc import Iterable

from PySide6.QtGui import QFont, QPainter, QPaintEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.common.theme import colour

# Text, and whether it is emphasised. Qt counts positions in UTF-16, and Python does not.
Pieces = Iterable[tuple[str, bool]]


def write_pieces(document: QTextDocument, pieces: Pieces, emphasis: QTextCharFormat) -> None:
    plain, marked = QTextCharFormat(), QTextCharFormat(emphasis)
    marked.setFontUnderline(True)
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    cursor.select(QTextCursor.SelectionType.Document)
    cursor.removeSelectedText()
    for text, emphasised in pieces:
        style = marked if emphasised else plain
        style.setForeground(colour("ink"))
        cursor.insertText(text, style)
    cursor.endEditBlock()


class Paragraph(QWidget):
    """Laid out once for each width; a wrapping QLabel does so many times whenever it changes."""

    def __init__(self) -> None:
        super().__init__()
        self.document = QTextDocument(self, undoRedoEnabled=False, documentMargin=0)
        self._heights: dict[int, int] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_pieces(self, pieces: Pieces) -> None:
        bold = QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        write_pieces(self.document, pieces, bold)
        self.setAccessibleName(self.document.toPlainText())
        self._heights.clear()
        self.updateGeometry()
        self.update()

    def _wrap(self, width: int) -> None:
        if self.document.textWidth() != width:
            self.document.setTextWidth(width)

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._wrap(width)
            self._heights[width] = int(self.document.size().height())
        return self._heights[width]

    def paintEvent(self, event: QPaintEvent) -> None:
        self._wrap(self.width())
        self.document.drawContents(QPainter(self))
