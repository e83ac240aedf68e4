"""Outputs that appear whole or not at all, for their owner's eyes, and never over an input."""

import errno
import gc
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from inference.errors import UserError
from inference.private_folder import private_folder

_PAUSES = (0.1, 0.2, 0.5, 1, 2, 4) if os.name == "nt" else ()


def check_output(path: Path, *, inputs: Iterable[Path] = (), suffixes: Iterable[str] = ()) -> None:
    """Refuse, before any long work, a file that could not be written after it."""
    _check_name(path, inputs, tuple(suffixes))
    with _explained(path), private_folder(path.resolve().parent):
        if path.exists():
            # Fails for a read-only file and, on Windows, for one that Excel holds open.
            path.open("r+b").close()


@contextmanager
def atomic_file(path: Path, *, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """An empty owner-only file, which takes the place of `path` if the block succeeds.

    Its folder is private too, and is deleted afterwards with whatever else the block put there.
    """
    check_output(path, inputs=inputs)
    target = path.resolve()
    with _explained(path), private_folder(target.parent) as folder:
        unfinished = folder / f"new{path.suffix}"
        unfinished.touch(0o600)
        yield unfinished
        _flush(unfinished)
        # The block may have made the file anew. A USB stick has no permissions to set.
        with suppress(OSError):
            unfinished.chmod(0o600)
        _move(unfinished, target)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """An empty owner-only folder, which becomes `path` if the block succeeds."""
    target = path.resolve()
    with _explained(path):
        if target.exists() and (target.is_file() or any(target.iterdir())):
            raise UserError(
                f"{path} already exists. Choose a new name for the folder.",
                f"{path} は既にあります。別のフォルダー名を指定してください。",
            )
        target.parent.mkdir(parents=True, exist_ok=True)
        with private_folder(target.parent) as folder:
            unfinished = folder / "new"
            unfinished.mkdir(0o700)
            yield unfinished
            for file in filter(Path.is_file, unfinished.rglob("*")):
                _flush(file)
            if target.exists():
                target.rmdir()
            _move(unfinished, target)


def _move(unfinished: Path, target: Path) -> None:
    """On Windows, a virus scanner holds a new file for a moment, and it cannot be moved then."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            unfinished.replace(target)
            return
        gc.collect()  # an ONNX session that is no longer used may hold one too
        time.sleep(pause)
    unfinished.replace(target)


def _flush(file: Path) -> None:
    """Reach the disk before the rename does, so that a power cut leaves no empty file."""
    with file.open("r+b") as stream:
        os.fsync(stream.fileno())


def _check_name(path: Path, inputs: Iterable[Path], suffixes: tuple[str, ...]) -> None:
    if suffixes and path.suffix.lower() not in suffixes:
        raise UserError(
            f"Cannot write {path}: the name must end in {' or '.join(suffixes)}.",
            f"{path} には保存できません。拡張子を {' か '.join(suffixes)} にしてください。",
        )
    with _explained(path):
        if any(_same_file(path, source) for source in inputs):
            raise UserError(
                f"{path} is an input, and is never replaced. Choose another name for the output.",
                f"{path} は入力ファイルのため上書きできません。別の名前で保存してください。",
            )
        if path.exists() and not path.is_file():
            raise UserError(
                f"{path} is a folder or a device. Give the name of a file.",
                f"{path} はファイルではありません。ファイル名を指定してください。",
            )


def _same_file(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return path.resolve() == other.resolve()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        english, japanese = _cause_and_remedy(error, path)
        raise UserError(
            f"Cannot write {path}: {english}", f"{path} を保存できません。{japanese}"
        ) from None


def _cause_and_remedy(error: OSError, path: Path) -> tuple[str, str]:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return (
            "the disk is full. Free some space or choose another drive.",
            "ディスクの空きが足りません。空きを作るか、別のドライブを選んでください。",
        )
    if isinstance(error, FileNotFoundError | NotADirectoryError) and not path.parent.is_dir():
        return (
            f"the folder {path.parent} does not exist. Create it or choose another.",
            f"フォルダー {path.parent} がありません。作成するか、別の場所を選んでください。",
        )
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return (
            "it is read-only, or open in another program such as Excel. "
            "Close it there or choose another place.",
            "読み取り専用か、Excel などで開かれています。閉じるか、別の場所を選んでください。",
        )
    cause = error.strerror or error
    return f"{cause}. Choose another name or place.", f"別の名前か場所を選んでください（{cause}）。"
