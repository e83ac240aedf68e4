"""Long work, on a thread, while the window keeps drawing."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from gui.common.widgets import button, column, label, row
from inference.errors import Cancelled
from inference.progress import Progress

Result = TypeVar("Result")

_QUIET_MILLISECONDS = 400
_running: list["_TaskDialog"] = []


def task_running() -> bool:
    return bool(_running)


def describe_time_left(seconds: float) -> str:
    if seconds < 60:
        return QCoreApplication.translate("Time", "under a minute left")
    if seconds < 2 * 3600:
        text = QCoreApplication.translate("Time", "about {count} min left")
        return text.format(count=round(seconds / 60))
    text = QCoreApplication.translate("Time", "about {count} hours left")
    return text.format(count=round(seconds / 3600))


class _TaskDialog(QDialog):
    ended = Signal()

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Marutsuke")
        self.setMinimumWidth(400)
        self._cancelled = threading.Event()
        self._state = (0, 0)
        self._began: float | None = None
        self._bar = QProgressBar(textVisible=False, maximum=0)
        self._left = label(role="muted")
        self._cancel = button(self.tr("Cancel"), self.reject)
        heading = label(title, "heading", wrap=True)
        self.setLayout(column(heading, self._bar, row(self._left, None, self._cancel), pad=20))
        ticker = QTimer(self, interval=100)
        ticker.timeout.connect(self._tick)
        ticker.start()

    def report(self, done: int, total: int) -> None:
        """Called on the worker's thread, so it touches no widget."""
        if self._cancelled.is_set():
            raise Cancelled
        self._began = self._began or time.monotonic()
        self._state = (done, total)

    def _tick(self) -> None:
        done, total = self._state
        if done and total and self._began:
            self._bar.setMaximum(1000)
            self._bar.setValue(1000 * done // total)
            seconds = (time.monotonic() - self._began) * (total - done) / done
            self._left.setText(f"{done / total:.0%} · {describe_time_left(seconds)}")

    def reject(self) -> None:
        """Ask the work to stop; the dialog stays until it has."""
        self._cancelled.set()
        self._cancel.setEnabled(False)


def run_task(parent: QWidget, title: str, work: Callable[[Progress], Result]) -> Result:
    """Return what `work` returns, or raise what it raises. The user can do nothing else meanwhile.

    Work that takes more than a moment gets a progress bar. Its Cancel button makes the next call
    of the progress callback raise Cancelled.
    """
    dialog, loop = _TaskDialog(parent, title), QEventLoop()
    dialog.ended.connect(loop.quit)
    _running.append(dialog)
    try:
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work, dialog.report)
            future.add_done_callback(lambda _: dialog.ended.emit())
            QTimer.singleShot(_QUIET_MILLISECONDS, loop, loop.quit)
            if not future.done():
                loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            if not future.done():
                dialog.setModal(True)
                dialog.show()
            while not future.done():
                loop.exec()
    finally:
        _running.remove(dialog)
        dialog.hide()
        dialog.deleteLater()
    return future.result()
