"""Japanese or English, for Qt's strings and the library's alike."""

import os
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from inference.language import Language, set_language, system_language

_GUI = Path(__file__).parent.parent


def apply_language(app: QApplication, choice: str) -> None:
    """`choice` is "en", "ja", or empty to follow the system."""
    language: Language = "ja" if (choice or _system_language()) == "ja" else "en"
    set_language(language)
    for old in app.findChildren(QTranslator):
        app.removeTranslator(old)
        old.deleteLater()
    if language == "ja":
        qt_own = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath), "qtbase_ja.qm")
        for file in (qt_own, *sorted(_GUI.rglob("*_ja.qm"))):
            translator = QTranslator(app)
            if translator.load(str(file)):
                app.installTranslator(translator)


def _system_language() -> str:
    # On macOS, and on Windows with a display language of its own, only Qt knows.
    if "MARUTSUKE_LANGUAGE" not in os.environ and QLocale.system().uiLanguages()[0][:2] == "ja":
        return "ja"
    return system_language()
