"""A short-lived folder for unfinished work, which may hold answers and so must not stay behind."""

import os
import platform
import shutil
import signal
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

_LOCK = "lock"
# Time for a folder's maker to take its lock.
_GRACE_SECONDS = 5


@contextmanager
def private_folder(parent: Path) -> Iterator[Path]:
    """On Windows, only a folder can be made owner-only from Python; its files inherit that.

    tempfile will not do: there it tries name after name in a folder that it may not write to.
    """
    # A share may not pass locks between machines, so each machine sweeps only its own folders.
    prefix = f".marutsuke-unfinished-{zlib.crc32(platform.node().encode()):08x}"
    for earlier in parent.glob(f"{prefix}*"):
        _remove_if_abandoned(earlier)
    folder = parent / f"{prefix}{os.urandom(4).hex()}"
    with _unwinding_when_stopped(), ExitStack() as stack:
        folder.mkdir(0o700)
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        with suppress(sqlite3.Error):
            stack.enter_context(_locked(folder))
        yield folder


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process that holds it."""
    with closing(sqlite3.connect(folder / _LOCK, timeout=0)) as lock:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


def _remove_if_abandoned(folder: Path) -> None:
    """What a power cut or a forced kill has left."""
    with suppress(OSError, sqlite3.Error):
        if time.time() - (folder / _LOCK).stat().st_mtime > _GRACE_SECONDS:
            with _locked(folder):
                pass
            shutil.rmtree(folder)


@contextmanager
def _unwinding_when_stopped() -> Iterator[None]:
    """A kill, a closed terminal or Ctrl+Break would else end the process with no cleaning up."""
    stops = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
    with ExitStack() as stack:
        for stop in stops if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(stop) is signal.SIG_DFL:
                stack.callback(signal.signal, stop, signal.signal(stop, _exit))
        yield


def _exit(number: int, _: object) -> None:
    raise SystemExit(128 + number)
