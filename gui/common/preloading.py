"""Importing the library behind the window's back, while the user is still choosing a file."""

import threading
from importlib import import_module

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from gui.common.tasks import run_task

_NEEDED = ("inference.results.export", "inference.results.grading", "inference.sheets.reader")
_LIKELY = ("inference.grading.info", "openpyxl", "scipy.special")
# Two threads that import the same packages in different orders can see them half made.
_importing = threading.Lock()


def _import(names: tuple[str, ...]) -> None:
    for name in names:
        with _importing:
            import_module(name)


def preload() -> None:
    threading.Thread(target=_import, args=[_NEEDED + _LIKELY]).start()


def await_library(parent: QWidget) -> None:
    run_task(parent, QCoreApplication.translate("Library", "Opening…"), lambda _: _import(_NEEDED))
