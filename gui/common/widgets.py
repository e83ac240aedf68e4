"""The widgets that pages are made of. Text is always plain: an answer may look like HTML."""

from collections.abc import Callable, Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QWidget,
)

from gui.common.messages import reported

# None stands for stretch; a pair gives a part its share of the spare room.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    if wrap:
        made.setWordWrap(True)
        # Else one long unbroken word would widen the window.
        made.setMinimumWidth(1)
    return made


def show_text(shown: QLabel, text: str, tone: str = "") -> None:
    """Fill a label, which takes no room while it is empty."""
    shown.setText(text)
    shown.setVisible(bool(text))
    restyle(shown, "tone", tone)


def restyle(widget: QWidget, name: str, value: object) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def literal(text: str) -> str:
    """For buttons, tabs and menus, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """Tooltips cannot be told to be plain, so they are always escaped HTML."""
    return f'<p style="white-space: pre-wrap">{escape(shortened(text, 1000))}</p>'


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def guarded(widget: QWidget, command: Callable[[], object]) -> Callable[[], None]:
    """The command as a slot, with its failures shown to the user."""

    def slot() -> None:
        with reported(widget):
            command()

    return slot


def button(text: str, command: Callable[[], object], role: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.clicked.connect(guarded(made, command))
    return made


def check_box(text: str, checked: bool) -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setChecked(checked)
    return made


def combo(choices: Iterable[str] = (), characters: int = 10) -> QComboBox:
    made = QComboBox()
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(characters)
    made.setMaxVisibleItems(20)
    made.addItems(list(choices))
    return made


def _box(direction: QBoxLayout.Direction, parts: Iterable[Part], gap: int, pad: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(gap)
    layout.setContentsMargins(pad, pad, pad, pad)
    for part in parts:
        child, share = part if isinstance(part, tuple) else (part, 0)
        if child is None:
            layout.addStretch(1)
        elif isinstance(child, QLayout):
            layout.addLayout(child, share)
        else:
            layout.addWidget(child, share)
    return layout


def row(*parts: Part, gap: int = 8, pad: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap, pad)


def column(*parts: Part, gap: int = 8, pad: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap, pad)


def card(*parts: Part, role: str = "card", gap: int = 6, pad: int = 12) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(column(*parts, gap=gap, pad=pad))
    return made


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setObjectName("content")
    made.setLayout(layout)
    return made


def scrolled(layout: QLayout) -> QScrollArea:
    made = QScrollArea()
    made.setWidgetResizable(True)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setWidget(holder(layout))
    return made


def refill(layout: QBoxLayout, widgets: Iterable[QWidget]) -> None:
    while taken := layout.takeAt(0):
        if old := taken.widget():
            old.hide()
            old.deleteLater()
    for widget in widgets:
        layout.addWidget(widget)
