"""Write tables so that every text stays text, and reads back the same."""

import csv
import math
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from inference.files import atomic_file, check_output
from inference.sheets.escapes import encodable, guard_csv
from inference.sheets.xlsx_writer import Cell, Worksheet, write_xlsx

__all__ = ["SUFFIXES", "Cell", "Worksheet", "write_csv", "write_table", "write_workbook"]

SUFFIXES = (".xlsx", ".csv")


def write_csv(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    inputs: Iterable[Path] = (),
) -> None:
    """UTF-8 with the byte-order mark that Excel needs to recognise it."""
    with (
        atomic_file(path, inputs=inputs) as unfinished,
        unfinished.open("w", encoding="utf-8-sig", newline="") as stream,
    ):
        csv.writer(stream).writerows(map(_csv_field, row) for row in chain([header], rows))


def write_workbook(
    path: Path, worksheets: Iterable[Worksheet], *, inputs: Iterable[Path] = ()
) -> None:
    with atomic_file(path, inputs=inputs) as unfinished:
        write_xlsx(unfinished, worksheets)


def write_table(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    inputs: Iterable[Path] = (),
) -> None:
    """A CSV file or a workbook, as the name says."""
    check_output(path, suffixes=SUFFIXES)
    if path.suffix.lower() == ".csv":
        write_csv(path, header, rows, inputs=inputs)
    else:
        write_workbook(path, [Worksheet("Sheet1", header, rows)], inputs=inputs)


def _csv_field(cell: Cell) -> str:
    if isinstance(cell, str):
        return guard_csv(encodable(cell))
    if cell is None or math.isnan(cell):
        return ""
    return str(cell).removesuffix(".0")
