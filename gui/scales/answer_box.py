"""A prompt with its text box and its counter."""

import csv
import io

from PySide6.QtCore import QMimeData, QSize, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gui.common.widgets import column, label, row, show_text
from inference.errors import UserError
from inference.language import current_language, localized
from inference.scales.answers import length_of
from inference.scales.spec import Prompt
from inference.sheets.limits import MAX_CHARACTERS, is_overlong


class _Editor(QPlainTextEdit):
    row_pasted = Signal(list)

    def __init__(self, cells: int) -> None:
        super().__init__(tabChangesFocus=True)
        self._cells = cells

    def sizeHint(self) -> QSize:
        """Two lines, so that every prompt is in view before any box grows."""
        return QSize(200, 2 * self.fontMetrics().lineSpacing() + 20)

    minimumSizeHint = sizeHint

    def insertFromMimeData(self, source: QMimeData) -> None:
        """A spreadsheet's row with a cell for each prompt fills all the boxes."""
        text = source.text()
        rows = [] if is_overlong(text) else list(csv.reader(io.StringIO(text, None), "excel-tab"))
        if self._cells > 1 and list(map(len, rows)) == [self._cells]:
            self.row_pasted.emit(rows[0])
        else:
            super().insertFromMimeData(source)


class AnswerBox(QWidget):
    def __init__(self, number: int, prompt: Prompt, prompts: int) -> None:
        super().__init__()
        self._number, self._least = number, prompt.min_characters
        self.editor, self.counter = _Editor(prompts), label(role="badge")
        question = f"{number}. {prompt.question or prompt.column}"
        self.editor.setAccessibleName(question)
        asked = column(label(question, "heading", wrap=True), gap=0)
        if prompt.translation and current_language() == "en":
            asked.addWidget(label(prompt.translation, "muted", wrap=True))
        self.setLayout(column(row((asked, 1), column(None, self.counter)), (self.editor, 1), gap=4))
        self.editor.textChanged.connect(self._count)
        self._count()

    def answer(self) -> str:
        text = self.editor.toPlainText()
        if is_overlong(text):
            raise UserError(
                f"Answer {self._number} is past the limit of {MAX_CHARACTERS:,} characters. "
                "Shorten it.",
                f"回答 {self._number} が上限の {MAX_CHARACTERS:,} 文字を超えています。"
                "短くしてください。",
            )
        return text

    def _count(self) -> None:
        length, least = length_of(self.editor.toPlainText()), self._least
        text = localized(f"{length:,} / {least} characters", f"{length:,} / {least} 文字以上")
        show_text(self.counter, text, "correct" if length >= least else "partial" * bool(length))
