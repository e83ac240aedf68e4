"""An item's scores as buttons, and the keys that give them."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gui.common.theme import tone_of
from gui.common.widgets import button, label, refill, restyle, row
from inference.exam.rules import show_score, symbol
from inference.rubric import Item

# For scores that are not one digit. A digit never stands for any score but its own.
_SPARE_KEYS = "QWERTASDFGUIO"
_MOST_BUTTONS = 12
ENTER = "Enter"
_NAMED_KEYS = {
    Qt.Key.Key_Return: ENTER,
    Qt.Key.Key_Enter: ENTER,
    Qt.Key.Key_Left: "←",
    Qt.Key.Key_Right: "→",
    Qt.Key.Key_Up: "↑",
    Qt.Key.Key_Down: "↓",
    Qt.Key.Key_Backspace: "Backspace",
}
_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


def key_name(event: QKeyEvent) -> str:
    """Such as "2", "H" or "Enter", the same in full width; empty for a shortcut.

    Also empty for the repeats of a held key, which would mark answers that nobody has read.
    """
    name = _NAMED_KEYS.get(Qt.Key(event.key()), "")
    if event.modifiers() & _COMMAND_MODIFIERS or (event.isAutoRepeat() and name in ("", ENTER)):
        return ""
    return name or unicodedata.normalize("NFKC", event.text()).upper()


def score_keys(levels: Sequence[float]) -> dict[str, float]:
    spare = iter(_SPARE_KEYS)
    return {f"{level:g}" if level in range(10) else next(spare): level for level in levels}


class Keypad(QWidget):
    def __init__(self, give: Callable[[float], None]) -> None:
        super().__init__()
        self._give = give
        self._item: Item | None = None
        self._keys: dict[str, float] = {}
        self._typed = ""
        self.buttons: dict[float, QPushButton] = {}
        self._row = row(gap=6)
        self.setLayout(self._row)

    def show_item(self, item: Item) -> None:
        if item == self._item:
            return
        self._item, self._typed = item, ""
        few = len(item.levels) <= _MOST_BUTTONS
        self._keys = score_keys(item.levels) if few else {}
        names = {score: key for key, score in self._keys.items()}
        levels = item.levels if few else (0.0, item.points)
        self.buttons = {level: self._button(item, level, names.get(level, "")) for level in levels}
        self._entry = label(role="heading")
        self._entry.setAlignment(Qt.AlignmentFlag.AlignCenter)
        widgets: list[QWidget] = list(self.buttons.values())
        refill(self._row, widgets if few else [widgets[0], self._entry, widgets[1]])
        self._show_typed()

    def _button(self, item: Item, score: float, key: str) -> QPushButton:
        text = show_score(score, item) + (f" [{key}]" if key.isalpha() else "")
        made = button(text, partial(self._give, score), "score")
        made.setProperty("tone", tone_of(symbol(score, item)))
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if len(self._keys) > 6:
            made.setText(text.replace(" ", "\n", 1))
            made.setStyleSheet("font-size: 10pt; padding: 2px 0")
        return made

    def show_given(self, score: float | None) -> None:
        self._typed = ""
        self._show_typed()
        for level, shown in self.buttons.items():
            restyle(shown, "given", level == score)

    def _show_typed(self) -> None:
        self._entry.setText(
            f"{self._typed}▏" if self._typed else self.tr("Type a score, then Enter")
        )

    def press(self, key: str) -> bool:
        """Whether the key was one of ours. An item with many scores takes digits, then Enter."""
        if not self.isEnabled():
            return False
        if self._keys:
            if key in self._keys:
                self._give(self._keys[key])
            return key in self._keys
        if key == ENTER and self._typed.strip("."):
            score, self._typed = float(self._typed), ""
            self._show_typed()
            self._give(score)
        elif key == "Backspace":
            self._typed = self._typed[:-1]
        elif key.isdecimal() or (key == "." and "." not in self._typed):
            self._typed += key
        else:
            return False
        self._show_typed()
        return True
