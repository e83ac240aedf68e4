"""Opens the window where there is a screen for it; Qt itself would abort the process."""

import os
import sys
from pathlib import Path

from inference.errors import UserError


def has_display() -> bool:
    if os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        return False
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def open_window(path: Path | None = None, review: bool = False) -> None:
    if not (has_display() or os.environ.get("QT_QPA_PLATFORM")):
        raise UserError(
            "There is no display to open the window on. See `marutsuke --help` for the commands.",
            "ウィンドウを開く画面がありません。コマンドは `marutsuke --help` を参照してください。",
        )
    try:
        from gui.app import run_window
    except ImportError as error:
        raise UserError(
            f"Qt cannot start: {error}. On Linux, install the system packages in the README."
        ) from None
    if status := run_window(path, review):
        raise SystemExit(status)
