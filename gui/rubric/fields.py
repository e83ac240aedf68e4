"""Small inputs of the rubric editor."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox, QPlainTextEdit

from inference.text import fold


class NumberField(QDoubleSpinBox):
    """Shows 2, not 2.00; and a word in place of its lowest value, where it is given one."""

    def __init__(self, value: float, top: float, *, decimals: int = 2, lowest: str = "") -> None:
        super().__init__()
        self.setDecimals(decimals)
        self.setRange(0, top)
        self.setValue(value)
        self.setSpecialValueText(lowest)
        self.setButtonSymbols(self.ButtonSymbols.NoButtons)
        self.setInputMethodHints(Qt.InputMethodHint.ImhFormattedNumbersOnly)
        self.setMinimumWidth(56)

    def textFromValue(self, value: float) -> str:
        return f"{value:g}"

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the form past a number must not change it."""
        event.ignore()


def text_box(text: str, hint: str = "") -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setPlainText(text)
    box.setPlaceholderText(hint)
    box.setTabChangesFocus(True)
    box.setFixedHeight(2 * box.fontMetrics().lineSpacing() + 22)
    return box


def split_list(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,、，]", text) if part.strip()]


def split_numbers(text: str) -> list[str]:
    return re.findall(r"[^\s,、]+", fold(text))
