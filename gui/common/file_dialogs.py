"""Choosing files and folders. Each raises Cancelled where the user declines."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from gui.common import preferences
from gui.common.messages import confirm, run_dialog
from inference.errors import Cancelled


def file_filter(name: str, suffixes: Iterable[str]) -> str:
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


def _choose(dialog: QFileDialog) -> list[Path]:
    if not run_dialog(dialog):
        raise Cancelled
    paths = [Path(name) for name in dialog.selectedFiles()]
    preferences.remember(preferences.FOLDER, str(paths[0].parent))
    return paths


def _dialog(parent: QWidget, title: str, filters: str, mode: QFileDialog.FileMode) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, preferences.recall(preferences.FOLDER), filters)
    dialog.setFileMode(mode)
    return dialog


def choose_file(parent: QWidget, title: str, filters: str) -> Path:
    return _choose(_dialog(parent, title, filters, QFileDialog.FileMode.ExistingFile))[0]


def choose_files(parent: QWidget, title: str, filters: str) -> list[Path]:
    return _choose(_dialog(parent, title, filters, QFileDialog.FileMode.ExistingFiles))


def choose_folder(parent: QWidget, title: str) -> Path:
    return _choose(_dialog(parent, title, "", QFileDialog.FileMode.Directory))[0]


def choose_output(parent: QWidget, title: str, suggested: Path, filters: str) -> Path:
    dialog = _dialog(parent, title, filters, QFileDialog.FileMode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(name.split("*")[-1][:-1]))
    dialog.setDirectory(str(suggested.parent))
    dialog.selectFile(suggested.name)
    return _choose(dialog)[0]


def offer_folder(parent: QWidget, text: str, folder: Path) -> None:
    """Say that something was written, and offer to show where."""
    if confirm(parent, text, QCoreApplication.translate("Files", "Show the folder"), done=True):
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))
