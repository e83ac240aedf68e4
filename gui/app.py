"""Starting the window."""

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gui.common import preferences
from gui.common.messages import report_crash
from gui.common.preloading import preload
from gui.common.theme import ASSETS, apply_theme
from gui.common.translation import apply_language
from gui.common.widgets import guarded
from gui.window import MainWindow


def create_application() -> QApplication:
    running = QApplication.instance()
    app = running if isinstance(running, QApplication) else QApplication(sys.argv[:1])
    app.setApplicationName("Marutsuke")
    app.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    app.setStyle("Fusion")

    def follow_theme() -> None:
        apply_theme(app, preferences.recall(preferences.THEME))

    follow_theme()
    app.styleHints().colorSchemeChanged.connect(follow_theme)
    apply_language(app, preferences.recall(preferences.LANGUAGE))
    return app


def run_window(exam: Path | None = None, review: bool = False) -> int:
    """Run until the window is closed. With `review`, the exam opens on its queue."""
    app = create_application()
    sys.excepthook = report_crash
    window = MainWindow()
    window.show()
    if exam:
        QTimer.singleShot(0, guarded(window, lambda: window.open_path(exam, review=review)))
    else:
        QTimer.singleShot(100, preload)
    return app.exec()
