"""Telling and asking the user, in plain text."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import TracebackType

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QApplication, QDialog, QInputDialog, QLabel, QLineEdit, QWidget
from PySide6.QtWidgets import QMessageBox as Box

from inference.cli.failures import describe_crash
from inference.errors import Cancelled, UserError


def _box(parent: QWidget | None, text: str, icon: Box.Icon, details: str = "") -> Box:
    box = Box(parent.window() if parent else None)
    box.setWindowTitle("Marutsuke")
    box.setIcon(icon)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    return box


def run_dialog(dialog: QDialog) -> bool:
    """Show a dialog once; its contents can be read until control returns to the event loop."""
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def tell(parent: QWidget | None, text: str, details: str = "", *, warning: bool = False) -> None:
    run_dialog(_box(parent, text, Box.Icon.Warning if warning else Box.Icon.Information, details))


def confirm(
    parent: QWidget, text: str, verb: str, details: str = "", *, done: bool = False
) -> bool:
    """With `done`, there is nothing left to cancel and the verb is only an offer."""
    box = _box(parent, text, Box.Icon.Information if done else Box.Icon.Question, details)
    agree = box.addButton(verb, Box.ButtonRole.AcceptRole)
    decline = box.addButton(Box.StandardButton.Close if done else Box.StandardButton.Cancel)
    box.setDefaultButton(decline if done else agree)
    run_dialog(box)
    return box.clickedButton() is agree


def _ask(dialog: QInputDialog, question: str) -> str:
    dialog.setWindowTitle("Marutsuke")
    dialog.setLabelText(question)
    for shown in dialog.findChildren(QLabel):
        shown.setTextFormat(Qt.TextFormat.PlainText)
        shown.setWordWrap(True)
        shown.setMinimumWidth(420)
        shown.setBuddy(None)  # type: ignore[arg-type]
    if not run_dialog(dialog):
        raise Cancelled
    return dialog.textValue()


def ask_text(parent: QWidget, question: str, text: str = "", *, secret: bool = False) -> str:
    """Raises Cancelled where the user declines."""
    dialog = QInputDialog(parent.window())
    dialog.setTextValue(text)
    if secret:
        dialog.setTextEchoMode(QLineEdit.EchoMode.Password)
    return _ask(dialog, question)


def ask_choice(parent: QWidget, question: str, choices: Sequence[str]) -> int:
    numbered = [f"{number}. {choice}" for number, choice in enumerate(choices, 1)]
    dialog = QInputDialog(parent.window())
    dialog.setOption(QInputDialog.InputDialogOption.UseListViewForComboBoxItems)
    dialog.setComboBoxItems(numbered)
    return numbered.index(_ask(dialog, question))


@contextmanager
def reported(parent: QWidget) -> Iterator[None]:
    """Show a failure that the user can mend; a cancellation needs no word."""
    window = parent.window()
    try:
        yield
    except UserError as error:
        tell(window, str(error), warning=True)
    except Cancelled:
        pass


def report_crash(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
    details = describe_crash(error)
    if sys.stderr:
        print(details, file=sys.stderr)
    text = QCoreApplication.translate(
        "Crash",
        "Something went wrong in Marutsuke. Every mark given so far is saved. "
        "The details hold no answers, so you can pass them on.",
    )
    tell(QApplication.activeWindow(), text, details, warning=True)
