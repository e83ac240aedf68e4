"""An answer's text, as large as lets all of it be seen: an unseen ending is a wrong mark."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QResizeEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from gui.common.paragraph import write_pieces
from gui.common.theme import colour

_POINT_SIZES = (17, 14, 12, 11)
# More than a screen holds, so the rest need not be measured.
_MEASURED = 4000


class AnswerText(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setProperty("role", "answer")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setAcceptDrops(False)
        self.setMinimumHeight(48)
        # No taller than its text, so that the eye finds the suggestion right below.
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self._ruler = QTextDocument(self)
        for document in (self._ruler, self.document()):
            document.setDocumentMargin(1)
        self._wanted = 0

    def show_answer(self, text: str, evidence: tuple[int, int] | None) -> None:
        start, end = evidence or (0, 0)
        marked = QTextCharFormat()
        marked.setBackground(colour("evidence"))
        pieces = [(text[:start], False), (text[start:end], True), (text[end:], False)]
        self._ruler.setPlainText(text[:_MEASURED])
        self._fit()
        write_pieces(self.document(), pieces, marked)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def scroll_by(self, half_pages: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + half_pages * bar.pageStep() // 2)

    def _height_at(self, points: int) -> int:
        font = QFont(self.font())
        font.setPointSize(points)
        self._ruler.setDefaultFont(font)
        self._ruler.setTextWidth(self.width() - self.verticalScrollBar().sizeHint().width())
        return int(self._ruler.size().height()) + 2

    def _fit(self) -> None:
        self._wanted = self._height_at(_POINT_SIZES[0])
        self.updateGeometry()
        if self._wanted > self.height():
            for points in _POINT_SIZES[1:]:
                if self._height_at(points) <= self.height():
                    break
        self.document().setDefaultFont(self._ruler.defaultFont())

    def sizeHint(self) -> QSize:
        return QSize(200, self._wanted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
