"""The SQLite connection behind an exam: one holder at a time, and each commit on disk."""

import getpass
import os
import platform
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from inference.exam import failures
from inference.exam.schema import APPLICATION_ID, FORMAT, SCHEMA
from inference.files import atomic_file


def login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return "?"


class Database:
    def __init__(self, path: Path, address: str) -> None:
        self.path = path
        self._holder_note: Path | None = None
        self._identity: tuple[int, int] | None = None
        with self._explained():
            # Long work runs on a worker thread, but never at the same time as other work.
            self._connection = sqlite3.connect(
                address, uri=True, timeout=0.3, isolation_level=None, check_same_thread=False
            )

    @classmethod
    def in_memory(cls) -> Self:
        database = cls(Path(), ":memory:")
        database._connection.executescript(
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
            "PRAGMA temp_store = MEMORY;" + ";".join(SCHEMA)
        )
        return database

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        if not path.is_file():
            raise failures.missing(path)
        path = path.absolute()
        # A UNC path needs an empty authority: file:////server/share.
        location = path.as_uri().removeprefix("file:")
        location = location if location.startswith("///") else f"//{location}"
        database = cls(path, f"file:{location}?mode={'ro' if read_only else 'rw'}")
        try:
            with database._explained():
                if read_only:
                    # Keeps the first read's lock, so that nobody changes what is being read.
                    database.rows("PRAGMA locking_mode = EXCLUSIVE")
                database._check_format()
                if not read_only:
                    database._hold()
        except BaseException:
            database.close()
            raise
        return database

    def _check_format(self) -> None:
        self._connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY")
        if self.rows("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise failures.damaged(self.path)
        [(version,)] = self.rows("PRAGMA user_version")
        if version > FORMAT:
            raise failures.newer(self.path, version)
        # A view or trigger of someone else's would be code run from the file.
        found = self.rows("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL")
        if {sql for (sql,) in found} != set(SCHEMA):
            raise failures.damaged(self.path)

    def _hold(self) -> None:
        """Keep SQLite's own lock until closing: the system frees it if the process dies."""
        # WAL fails on network shares, and a journal that is kept needs the fewest disk writes.
        # The write proves now that marks can be saved later.
        self._connection.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = PERSIST;"
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            f"BEGIN EXCLUSIVE; PRAGMA user_version = {FORMAT}; COMMIT"
        )
        self._identity = self._identify()
        self._holder_note = self._note_path()
        with suppress(OSError):
            self._holder_note.unlink(missing_ok=True)
            with self._holder_note.open("x", encoding="utf-8") as note:
                note.write(f"{login_name()} @ {platform.node()}, {datetime.now():%Y-%m-%d %H:%M}")

    def _identify(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        # Windows lets nobody replace an open file, and its shares may renumber one.
        return (0, 0) if os.name == "nt" else (status.st_dev, status.st_ino)

    def _note_path(self) -> Path:
        return self.path.with_name(f".{self.path.name}.holder")

    def _holder(self) -> str:
        with suppress(OSError, ValueError):
            if not self._note_path().is_symlink():
                return self._note_path().read_text(encoding="utf-8")[:200]
        return ""

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                raise failures.in_use(self.path, self._holder()) from None
            raise failures.explain(self.path, error) from None

    def rows(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(query, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        # SQLite would go on writing to a file that has been deleted or replaced under it.
        if self._identity and self._identity != self._identify():
            raise failures.gone(self.path)
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def save_as(self, path: Path) -> None:
        """Write a copy that appears whole or not at all."""
        with atomic_file(path, inputs=[self.path]) as temporary:
            try:
                with closing(sqlite3.connect(temporary)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    self._connection.backup(copy)
            except sqlite3.Error as error:
                raise failures.explain(path, error) from None

    def close(self) -> None:
        if self._holder_note:
            with suppress(OSError):
                self._holder_note.unlink()
            with suppress(sqlite3.Error):
                self._connection.execute("PRAGMA journal_mode = DELETE")
            self._holder_note = None
        self._connection.close()
