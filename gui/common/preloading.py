"""Importing the library in the background, while the user is still choosing a file."""

import threading
from importlib import import_module

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from gui.common.tasks import run_task

_NEEDED = ("inference.results.export", "inference.results.grading", "inference.sheets.reader")
_LIKELY = ("inference.grading.info", "inference.sheets.formats.xlsx", "scipy.special")
# Two threads that import one package can each see it half made. So once the library is wanted,
# the background thread finishes the import that it is in, and starts no other.
_importing, _wanted = threading.Lock(), threading.Event()


def preload() -> None:
    def work() -> None:
        for name in _NEEDED + _LIKELY:
            with _importing:
                if not _wanted.is_set():
                    import_module(name)

    threading.Thread(target=work).start()


def await_library(parent: QWidget) -> None:
    """Call this before anything else that imports from the library."""

    def work(_: object) -> None:
        with _importing:
            for name in _NEEDED:
                import_module(name)

    _wanted.set()
    run_task(parent, QCoreApplication.translate("Library", "Opening…"), work)
