"""A table that was read from a sheet."""

from dataclasses import dataclass
from typing import NamedTuple

from inference.errors import UserError
from inference.rubric import Item


class SkippedRow(NamedTuple):
    row: int
    reason: str


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]]
    ids: list[str]
    skipped: list[SkippedRow]

    def has(self, column: str) -> bool:
        return column in self.header

    def texts(self, column: str) -> list[str]:
        if not self.has(column):
            raise UserError(f"No column {column}.")
        position = self.header.index(column)
        return [row[position] for row in self.rows]

    def numbers(self, column: str) -> list[float | None]:
        return [float(text) if text else None for text in self.texts(column)]

    def scores(self, column: str, item: Item) -> list[float | None]:
        return self.numbers(column)

    def place(self, index: int, column: str) -> str:
        return f"row {index + 2}, column {column}"
