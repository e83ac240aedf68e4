"""Lay out tables for people, with XlsxWriter."""

import math
import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from inference.sheets.escapes import encodable
from inference.sheets.limits import MAX_CHARACTERS, is_overlong

Cell = str | int | float | None
_Page = Iterator[tuple[int, Sequence[Cell]]]

ROWS_PER_WORKSHEET = 1_048_575
_A4 = 9
# The format "@" keeps text text when someone edits the cell.
_TEXT = {"num_format": "@", "text_wrap": True}
_TINT = {"bg_color": "#FFF2CC"}
# A number at the right edge would run into the next column's text.
_ALIGNED = {"align": "left", "valign": "top"}
_STYLES: dict[str, dict[str, Any]] = {
    "number": {},
    "text": _TEXT,
    "tinted number": _TINT,
    "tinted text": _TEXT | _TINT,
    "header": _TEXT | {"bold": True, "bg_color": "#E7ECF2"},
}


@dataclass(frozen=True)
class Worksheet:
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    # In characters. Columns without a width are fitted to their first rows.
    widths: Sequence[float | None] = ()
    # How many columns stay in view on scrolling, as the header always does.
    freeze: int = 0
    # The (row, column) of each cell to tint, from 0 and without the header.
    highlight: Container[tuple[int, int]] = frozenset()


def write_xlsx(path: Path, worksheets: Iterable[Worksheet]) -> None:
    """Rows pass through files beside `path`, whose folder must be private and short-lived."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    font = {"font_name": "Yu Gothic", "font_charset": 128}
    options = {"constant_memory": True, "tmpdir": path.parent, "default_format_properties": font}
    try:
        with Workbook(path, options) as book:
            styles = {name: book.add_format(s | _ALIGNED) for name, s in _STYLES.items()}
            for worksheet in worksheets:
                for page in _pages(worksheet.rows):
                    sheet = book.add_worksheet(_legal_name(worksheet.name, book.sheetnames))
                    _fill(sheet, worksheet, page, styles)
    except FileCreateError as error:
        raise error.args[0] from None


def _pages(rows: Iterable[Sequence[Cell]]) -> Iterator[_Page]:
    """Rows that a worksheet cannot hold go on to another."""
    numbered = enumerate(rows)
    yield islice(numbered, ROWS_PER_WORKSHEET)
    for first in numbered:
        yield chain([first], islice(numbered, ROWS_PER_WORKSHEET - 1))


def _legal_name(wanted: str, taken: Iterable[str]) -> str:
    legal = re.sub(r"[\x00-\x1f\[\]:*?/\\\ufffe\uffff]", "_", encodable(wanted))
    name = stem = legal.encode("utf-16-le")[:62].decode("utf-16-le", "ignore").strip("'") or "Sheet"
    copies = 1
    while name.casefold() in ("history", *map(str.casefold, taken)):
        copies += 1
        name = f"{stem[:26]} ({copies})"
    return name


def _fill(sheet: Any, worksheet: Worksheet, page: _Page, styles: dict[str, Any]) -> None:
    first, widths = list(islice(page, 200)), dict(enumerate(worksheet.widths))
    sheet.freeze_panes(1, worksheet.freeze)
    sheet.set_paper(_A4)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    # Else Excel flags each ID as a number stored as text, and offers to drop its zeros.
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    for column, name in enumerate(worksheet.header):
        cells = [name, *(row[column] for _, row in first if column < len(row))]
        fitted = min(max(6, *map(_display_width, cells)) + 3, 70)
        sheet.set_column(column, column, widths.get(column) or fitted)
        sheet.write_string(0, column, encodable(name), styles["header"])
    for number, (index, row) in enumerate(chain(first, page), start=1):
        for column, cell in enumerate(_with_overflow(row, len(worksheet.header))):
            tint = "tinted " * ((index, column) in worksheet.highlight)
            if isinstance(cell, str) and cell:
                sheet.write_string(number, column, encodable(cell), styles[tint + "text"])
            elif not isinstance(cell, str | None) and math.isfinite(cell):
                sheet.write_number(number, column, cell, styles[tint + "number"])
            elif tint:
                sheet.write_blank(number, column, None, styles["tinted number"])


def _display_width(cell: Cell) -> int:
    text = f"{cell:.6g}" if isinstance(cell, float) else str(cell)
    return sum(1 + (unicodedata.east_asian_width(c) in "WFA") for c in text[:70])


def _with_overflow(row: Sequence[Cell], width: int) -> list[Cell]:
    """What a cell cannot hold goes on to the right of the table."""
    cells, size = [*row, *[None] * (width - len(row))], MAX_CHARACTERS // 2 - 1
    for column, cell in enumerate(row):
        if isinstance(cell, str) and is_overlong(cell):
            cells[column] = cell[:size]
            cells += ["…" + cell[at : at + size] for at in range(size, len(cell), size)]
    return cells
