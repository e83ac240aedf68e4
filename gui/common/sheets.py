"""Reading a sheet from the window, with the questions that this can raise."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from gui.common.file_dialogs import file_filter
from gui.common.messages import ask_choice, ask_text, confirm
from gui.common.tasks import run_task
from inference.errors import Cancelled
from inference.progress import Progress
from inference.sheets.reader import SHEET_SUFFIXES, AmbiguousSheet, PasswordNeeded, ReadOptions
from inference.sheets.table import Table

Result = TypeVar("Result")
_LISTED_ROWS = 8


def sheet_filter() -> str:
    return file_filter(QCoreApplication.translate("Sheets", "Excel or CSV"), SHEET_SUFFIXES)


def ask_until_read(
    parent: QWidget, read: Callable[[ReadOptions], Result], options: ReadOptions | None = None
) -> Result:
    """Call `read` on a thread, asking for a password or a choice for as long as it needs one."""
    current = options or ReadOptions()
    title = QCoreApplication.translate("Sheets", "Reading the sheet…")

    def read_unless_cancelled(progress: Progress) -> Result:
        result = read(current)
        progress(1, 1)
        return result

    while True:
        try:
            return run_task(parent, title, read_unless_cancelled)
        except PasswordNeeded as error:
            current = replace(current, password=ask_text(parent, str(error), secret=True))
        except AmbiguousSheet as error:
            labels = [choice.label for choice in error.choices]
            current = error.choices[ask_choice(parent, str(error), labels)].options


def show_skipped(parent: QWidget, table: Table) -> None:
    """List the rows that were not read. Raises Cancelled unless the user goes on without them."""
    if not table.skipped:
        return
    lines = [str(skipped) for skipped in table.skipped]
    text = QCoreApplication.translate("Sheets", "Rows read: {read}. Rows not read: {skipped}.")
    text = text.format(read=f"{len(table.ids):,}", skipped=f"{len(lines):,}")
    more = len(lines) > _LISTED_ROWS
    listed = "\n".join([text, "", *lines[:_LISTED_ROWS], *["…"] * more])
    verb = QCoreApplication.translate("Sheets", "Go on without them")
    if not confirm(parent, listed, verb, "\n".join(lines) if more else ""):
        raise Cancelled
