"""The one reader for training, grading and scales."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from inference.sheets.options import AmbiguousSheet, PasswordNeeded, ReadOptions
from inference.sheets.table import Table

__all__ = ["AmbiguousSheet", "PasswordNeeded", "ReadOptions", "preview_sheet", "read_table"]

_DEFAULTS = ReadOptions()


@dataclass(frozen=True)
class TablePreview:
    worksheet: str
    header: list[str]
    rows: list[list[str]]
    row_count: int
    id_column: str | None
    answer_columns: list[str]
    options: ReadOptions


@dataclass(frozen=True)
class SheetPreview:
    tables: list[TablePreview]


def _rows(path: Path) -> list[list[str]]:
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.reader(stream))
    from python_calamine import CalamineWorkbook

    rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    return [[str(cell).removesuffix(".0") for cell in row] for row in rows]


def read_table(
    path: Path,
    id_column: str,
    columns: Sequence[str],
    options: ReadOptions = _DEFAULTS,
    *,
    unique_ids: bool = True,
) -> Table:
    header, *rows = _rows(path)
    table = Table(header, rows, [], [])
    table.ids = table.texts(id_column)
    for column in columns:
        table.texts(column)
    return table


def preview_sheet(path: Path, options: ReadOptions = _DEFAULTS) -> SheetPreview:
    header, *rows = _rows(path)
    preview = TablePreview("", header, rows[:20], len(rows), header[0], header[-1:], options)
    return SheetPreview([preview])
