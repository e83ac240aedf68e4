"""Reads and appends the rows of an exam file."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np

from inference.exam.answers import Answers
from inference.exam.database import Database
from inference.exam.history import Action, Step
from inference.exam.layers import Entry, ItemKey, Layer
from inference.exam.settings import Settings
from inference.exam.suggestions import Suggestions

UNDO_DEPTH = 2000
_SETTINGS = "settings"


class StoredChange(NamedTuple):
    key: ItemKey
    layer: str
    subject: int
    new: Entry
    old: Entry


class Intake(NamedTuple):
    """All candidates and answers, those already stored first."""

    ids: list[str]
    answers: dict[str, Answers]


@dataclass
class Attachments:
    """What a step may store besides changes to marks."""

    settings: Settings | None = None
    suggestions: Mapping[ItemKey, Suggestions] = field(default_factory=dict)
    intake: Intake | None = None


def _stored_change(row: Sequence[Any]) -> StoredChange:
    return StoredChange(ItemKey(*row[1:3]), row[3], row[4], Entry(*row[5:10]), Entry(*row[10:]))


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._rows = database.rows

    def _document(self, name: str) -> bytes:
        query = "SELECT body FROM documents WHERE name = ? ORDER BY rowid DESC LIMIT 1"
        return next((body for (body,) in self._rows(query, [name])), b"")

    def settings(self) -> Settings:
        return Settings.model_validate_json(self._document(_SETTINGS))

    def suggestions(self, key: ItemKey, size: int) -> Suggestions:
        body = self._document(json.dumps(key))
        return Suggestions.from_bytes(body).padded(size) if body else Suggestions.none(size)

    def ids(self) -> list[str]:
        return [text for (text,) in self._rows("SELECT id FROM candidates ORDER BY number")]

    def answers(self, question: str) -> Answers:
        texts = self._rows("SELECT text FROM answers WHERE question = ? ORDER BY rowid", [question])
        # One long text comes out of SQLite several times as fast as 100,000 rows.
        query = "SELECT group_concat(candidate), group_concat(answer) FROM responses"
        [lists] = self._rows(f"{query} WHERE question = ?", [question])
        candidates, numbers = (np.fromstring(text or "", np.intp, sep=",") for text in lists)
        query = "SELECT candidate, typed FROM responses WHERE question = ? AND typed IS NOT NULL"
        padded = dict(self._rows(query, [question]))
        return Answers([text for (text,) in texts], numbers[candidates.argsort()], padded)

    def layers(self, key: ItemKey, size: int) -> dict[str, Layer]:
        of_item = "FROM changes WHERE question = ? AND item = ?"
        entries = f"SELECT subject, score, out_of, who, note, origin {of_item} AND layer = ?"
        layers = {}
        for (name,) in self._rows(f"SELECT DISTINCT layer {of_item}", key):
            layers[name] = Layer(size)
            layers[name].put(self._rows(f"{entries} ORDER BY rowid", [*key, name]))
            if ((layers[name].score < 0) | (layers[name].score > layers[name].out_of)).any():
                raise ValueError("a score is outside its points")
        return layers

    def steps(self, last: int = -1) -> list[Step]:
        rows = self._rows("SELECT * FROM steps ORDER BY id DESC LIMIT ?", [last])
        return [Step(row[0], row[1], row[2], Action(row[3]), *row[4:]) for row in reversed(rows)]

    def changes(self, step: int) -> list[StoredChange]:
        rows = self._rows("SELECT * FROM changes WHERE step = ? ORDER BY rowid", [step])
        return [_stored_change(row) for row in rows]

    def change_count(self) -> int:
        return int(self._rows("SELECT count(*) FROM changes")[0][0])

    def history(self) -> Iterator[tuple[Step, StoredChange | None]]:
        """Every change with its step, and each step that changed no mark, oldest first."""
        for step in self.steps():
            changes: Sequence[StoredChange | None] = self.changes(step.id)
            for change in changes or [None]:
                yield step, change

    def next_step(self, who: str, action: Action, detail: str, target: int | None) -> Step:
        [(last,)] = self._rows("SELECT coalesce(max(id), 0) FROM steps")
        now = datetime.now().astimezone().isoformat(" ", "seconds")
        return Step(last + 1, now, who, action, detail, target)

    def append(self, step: Step, changes: Sequence[StoredChange], extra: Attachments) -> None:
        """One transaction: on return all of it is on disk, and on failure none of it."""
        documents = {json.dumps(key): value.to_bytes() for key, value in extra.suggestions.items()}
        if extra.settings:
            documents[_SETTINGS] = extra.settings.model_dump_json().encode()
        with self.database.transaction() as connection:
            connection.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", step)
            connection.executemany(
                f"INSERT INTO changes VALUES (?{', ?' * 14})",
                ((step.id, *c.key, c.layer, c.subject, *c.new, *c.old) for c in changes),
            )
            connection.executemany(
                "INSERT INTO documents VALUES (?, ?, ?)",
                ((step.id, *document) for document in documents.items()),
            )
            if extra.intake:
                for statement, rows in self._new_rows(extra.intake):
                    connection.executemany(statement, rows)

    def _new_rows(self, intake: Intake) -> Iterator[tuple[str, Iterator[tuple[object, ...]]]]:
        [(known,)] = self._rows("SELECT count(*) FROM candidates")
        yield "INSERT INTO candidates VALUES (?, ?)", enumerate(intake.ids[known:], known)
        for name, answers in intake.answers.items():
            [(stored,)] = self._rows("SELECT count(*) FROM answers WHERE question = ?", [name])
            texts = enumerate(answers.texts[stored:], stored)
            yield "INSERT INTO answers VALUES (?, ?, ?)", ((name, *text) for text in texts)
            numbers = enumerate(answers.of_candidate[known:].tolist(), known)
            yield (
                "INSERT INTO responses VALUES (?, ?, ?, ?)",
                ((name, who, answer, answers.padded.get(who)) for who, answer in numbers),
            )
