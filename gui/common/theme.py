"""Colours and type, light and dark."""

from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

# Named, so that kanji take their Japanese shapes on a system that is set to another language.
FAMILIES = ["Yu Gothic UI", "Meiryo UI", "Hiragino Sans", "Noto Sans CJK JP"]
ASSETS = Path(__file__).parent

# Light, then dark.
_COLOURS = {
    "paper": ("#f4f3ef", "#1a1c20"),
    "card": ("#ffffff", "#25282e"),
    "line": ("#d9d7d0", "#3d424b"),
    "ink": ("#1f2328", "#e8e9ec"),
    "muted": ("#5f6570", "#a3aab6"),
    "faint": ("#a5a9b0", "#666d79"),
    "accent": ("#2b55b0", "#8fb2ff"),
    "on_accent": ("#ffffff", "#10182b"),
    "accent_wash": ("#e7edfa", "#2c3852"),
    "correct": ("#136f4a", "#66d6a3"),
    "correct_wash": ("#e4f4ec", "#1f3a30"),
    "partial": ("#8a5700", "#f2c261"),
    "partial_wash": ("#fcf1d8", "#403520"),
    "incorrect": ("#b3301f", "#ff9a8a"),
    "incorrect_wash": ("#fce9e5", "#442a28"),
    "evidence": ("#ffee94", "#665714"),
}
_ROLES = {
    "paper": ["Window", "AlternateBase"],
    "card": ["Base", "Button", "ToolTipBase"],
    "ink": ["WindowText", "Text", "ButtonText", "ToolTipText", "HighlightedText"],
    "accent": ["Link", "Accent"],
    "accent_wash": ["Highlight"],
    "muted": ["PlaceholderText"],
    "line": ["Mid", "Dark"],
}
_TONES = {"○": "correct", "△": "partial", "×": "incorrect"}
_current = {name: light for name, (light, _) in _COLOURS.items()}


def colour(name: str) -> QColor:
    return QColor(_current[name])


def tone_of(symbol: str) -> str:
    return _TONES[symbol]


def apply_theme(app: QApplication, choice: str) -> None:
    """`choice` is "light", "dark", or empty to follow the system."""
    dark = choice == "dark" if choice else app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current.update({name: shades[dark] for name, shades in _COLOURS.items()})
    palette = QPalette(colour("card"), colour("paper"))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(QPalette.ColorRole[role], colour(name))
    for role in _ROLES["ink"]:
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], colour("faint"))
    font = QFont(FAMILIES)
    font.setPointSizeF(max(app.font().pointSizeF(), 10))
    app.setFont(font)
    app.setPalette(palette)
    sheet = Template((ASSETS / "style.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(_current, assets=ASSETS.as_posix()))
