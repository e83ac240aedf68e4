"""The menu bar."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar

from gui.common import preferences
from gui.common.messages import tell
from gui.common.widgets import guarded

# A caption, its command and its shortcut.
MenuEntry = tuple[str, Callable[[], object], str]


class Menus(QMenuBar):
    def fill(
        self,
        file: Sequence[MenuEntry],
        exam: Sequence[MenuEntry],
        prefer: Callable[[str, str], None],
    ) -> None:
        for old in self.findChildren(QMenu):
            old.deleteLater()
        self.clear()
        self._add(self.tr("&File"), file)
        if exam:
            self._add(self.tr("&Exam"), exam)
        view, system = self.addMenu(self.tr("&View")), self.tr("As the system")
        themes = {"": system, "light": self.tr("Light"), "dark": self.tr("Dark")}
        self._add_choices(view.addMenu(self.tr("Colours")), preferences.THEME, themes, prefer)
        languages = {"": system, "ja": "日本語", "en": "English"}
        self._add_choices(view.addMenu("言語 / Language"), preferences.LANGUAGE, languages, prefer)
        self._add(self.tr("&Help"), [(self.tr("About Marutsuke"), self._about, "")])

    def _add(self, title: str, entries: Sequence[MenuEntry]) -> None:
        menu = self.addMenu(title)
        for text, command, keys in entries:
            action = menu.addAction(text)
            action.setShortcut(keys)
            action.triggered.connect(guarded(self, command))

    def _add_choices(
        self, menu: QMenu, name: str, choices: dict[str, str], prefer: Callable[[str, str], None]
    ) -> None:
        group = QActionGroup(menu)
        for value, text in choices.items():
            action = group.addAction(menu.addAction(text))
            action.setCheckable(True)
            action.setChecked(preferences.recall(name) == value)
            action.triggered.connect(guarded(self, partial(prefer, name, value)))

    def _about(self) -> None:
        from importlib.metadata import version

        text = self.tr("Marutsuke {version}\nWorks offline: no answer leaves this computer.")
        tell(self, text.format(version=version("marutsuke")))
