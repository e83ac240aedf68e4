"""Finished translations, kept beside the output until it is written, so that a run can resume."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from inference.errors import UserError
from training.augmentation.families import Job

_FORMAT = 1
_FILE = "translations.sqlite"
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS translations (job BLOB PRIMARY KEY, text TEXT NOT NULL);
    PRAGMA user_version = {_FORMAT};
"""


class TranslationCache:
    """It holds answers, so it is for its owner's eyes alone."""

    def __init__(self, output: Path, translator: Path) -> None:
        output = output.resolve()
        # On Windows, only a folder can be made owner-only from Python.
        self.folder = output.with_name(f"{output.name}.translations")
        files = sorted(filter(Path.is_file, translator.resolve().iterdir()))
        self._translator = repr([(f, f.stat().st_size, f.stat().st_mtime_ns) for f in files])

    def find(self, jobs: Iterable[Job]) -> dict[Job, str]:
        if not self.folder.exists():
            return {}
        with self._opened() as database:
            stored = dict(database.execute("SELECT job, text FROM translations"))
        return {job: stored[key] for job in jobs if (key := self._key(job)) in stored}

    def add(self, translations: Mapping[Job, str]) -> None:
        rows = [(self._key(job), text) for job, text in translations.items()]
        with self._opened() as database:
            database.executemany("INSERT OR REPLACE INTO translations VALUES (?, ?)", rows)

    def remove(self) -> None:
        (self.folder / _FILE).unlink(missing_ok=True)
        # Whatever else someone has put there stays.
        with suppress(OSError):
            self.folder.rmdir()

    def _key(self, job: Job) -> bytes:
        return hashlib.sha256(ascii((self._translator, *job)).encode()).digest()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self.folder.mkdir(0o700, exist_ok=True)
            (self.folder / _FILE).touch(0o600)
            with closing(sqlite3.connect(self.folder / _FILE)) as database, database:
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > _FORMAT:
                    raise UserError(
                        f"The translations in {self.folder} come from a newer Marutsuke. "
                        "Update Marutsuke, or delete that folder to translate anew."
                    )
                if not version:
                    database.executescript(_SCHEMA)
                yield database
        except (OSError, sqlite3.Error) as error:
            raise UserError(
                f"Cannot keep translations in {self.folder}: {error}. Check the disk's free space "
                "and permissions; if that folder is damaged, delete it to translate anew."
            ) from None
