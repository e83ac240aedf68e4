"""Stream rows into an xlsx file, with no copy of them in memory or in a temporary folder."""

import math
import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from io import TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from inference.sheets.escapes import encodable, escape_xlsx
from inference.sheets.grid import column_letters
from inference.sheets.limits import MAX_CHARACTERS, excel_length, is_overlong

Cell = str | int | float | None

ROWS_PER_WORKSHEET = 1_048_575
_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'

# Positions in _STYLES. Text has the format "@", so that it stays text when someone edits it.
_NUMBER, _TEXT, _HIGHLIGHTED, _HEADER = 1, 2, 2, 5
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2">'
    + "".join(
        f'<font>{weight}<sz val="11"/><name val="Yu Gothic"/><charset val="128"/></font>'
        for weight in ("", "<b/>")
    )
    + '</fonts><fills count="4"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill>'
    + "".join(
        f'<fill><patternFill patternType="solid"><fgColor rgb="{rgb}"/></patternFill></fill>'
        for rgb in ("FFFFF2CC", "FFE7ECF2")
    )
    + '</fills><borders count="1"><border/></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="6"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    + "".join(
        f'<xf numFmtId="{code}" fontId="{font}" fillId="{fill}" borderId="0" xfId="0" '
        'applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1">'
        f'<alignment vertical="top" wrapText="{int(code > 0)}"/></xf>'
        for code, font, fill in ((0, 0, 0), (49, 0, 0), (0, 0, 2), (49, 0, 2), (49, 1, 3))
    )
    + '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/>'
    "</cellStyles></styleSheet>"
)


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
    names: list[str] = []
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for worksheet in worksheets:
            for page in _pages(worksheet.rows):
                names.append(_legal_name(worksheet.name, names))
                part = archive.open(f"xl/worksheets/sheet{len(names)}.xml", "w")
                with TextIOWrapper(part, encoding="utf-8", newline="") as stream:
                    stream.writelines(_worksheet_xml(worksheet, page))
        for name, xml in _fixed_parts(names).items():
            archive.writestr(name, _PROLOGUE + xml)


_Page = Iterator[tuple[int, Sequence[Cell]]]


def _pages(rows: Iterable[Sequence[Cell]]) -> Iterator[_Page]:
    """Rows that a worksheet cannot hold go on to another."""
    numbered = enumerate(rows)
    yield islice(numbered, ROWS_PER_WORKSHEET)
    for first in numbered:
        yield chain([first], islice(numbered, ROWS_PER_WORKSHEET - 1))


def _legal_name(wanted: str, taken: Sequence[str]) -> str:
    stem = re.sub(r"[\x00-\x1f\[\]:*?/\\\ufffe\uffff]", "_", encodable(wanted))[:31]
    while excel_length(stem) > 31:
        stem = stem[:-1]
    name = stem = stem.strip("'") or "Sheet"
    copies = 1
    while name.casefold() in ("history", *map(str.casefold, taken)):
        copies += 1
        name = f"{stem[:-5] if excel_length(stem) > 26 else stem} ({copies})"
    return name


def _worksheet_xml(worksheet: Worksheet, page: _Page) -> Iterator[str]:
    first = list(islice(page, 200))
    frozen = f'xSplit="{worksheet.freeze}" ' * bool(worksheet.freeze)
    yield (
        f'{_PROLOGUE}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        f'<pane {frozen}ySplit="1" topLeftCell="{column_letters(worksheet.freeze)}2" '
        f'activePane="{"bottomRight" if frozen else "bottomLeft"}" state="frozen"/>'
        f"</sheetView></sheetViews>{_columns_xml(worksheet, [row for _, row in first])}"
        '<sheetData><row r="1">'
    )
    for column, name in enumerate(worksheet.header):
        yield _text_xml(f"{column_letters(column)}1", name[: MAX_CHARACTERS // 2], _HEADER)
    yield "</row>"
    for number, (index, row) in enumerate(chain(first, page), start=2):
        yield _row_xml(worksheet, number, index, row)
    yield "</sheetData></worksheet>"


def _columns_xml(worksheet: Worksheet, rows: Sequence[Sequence[Cell]]) -> str:
    given = dict(enumerate(worksheet.widths))
    columns = ""
    for column, name in enumerate(worksheet.header):
        cells = [name, *(row[column] for row in rows if column < len(row))]
        width = given.get(column) or min(max(6, *map(_display_width, cells)) + 3, 70)
        columns += f'<col min="{column + 1}" max="{column + 1}" width="{width}" customWidth="1"/>'
    return columns and f"<cols>{columns}</cols>"


def _display_width(cell: Cell) -> int:
    text = f"{cell:.6g}" if isinstance(cell, float) else str(cell)
    return sum(1 + (unicodedata.east_asian_width(c) in "WFA") for c in text[:70])


def _row_xml(worksheet: Worksheet, number: int, index: int, row: Sequence[Cell]) -> str:
    cells, overflow = [], []
    for column, cell in enumerate(row):
        place = f"{column_letters(column)}{number}"
        tint = _HIGHLIGHTED * ((index, column) in worksheet.highlight)
        if isinstance(cell, str) and cell:
            if is_overlong(cell):
                cell, *rest = _pieces(cell)
                overflow += rest
            cells.append(_text_xml(place, cell, _TEXT + tint))
        elif not isinstance(cell, str | None) and math.isfinite(cell):
            cells.append(f'<c r="{place}" s="{_NUMBER + tint}"><v>{cell + 0}</v></c>')
        elif tint:
            cells.append(f'<c r="{place}" s="{_NUMBER + tint}"/>')
    for column, piece in enumerate(overflow, start=max(len(row), len(worksheet.header))):
        cells.append(_text_xml(f"{column_letters(column)}{number}", piece, _TEXT))
    return f'<row r="{number}">{"".join(cells)}</row>'


def _pieces(text: str) -> list[str]:
    """Excel calls a file with an over-long cell damaged: the rest goes right of the table."""
    size = MAX_CHARACTERS // 2 - 1
    return ["…" * bool(at) + text[at : at + size] for at in range(0, len(text), size)]


def _text_xml(place: str, text: str, style: int) -> str:
    return (
        f'<c r="{place}" s="{style}" t="inlineStr">'
        f'<is><t xml:space="preserve">{escape_xlsx(text)}</t></is></c>'
    )


def _fixed_parts(names: Sequence[str]) -> dict[str, str]:
    sheets = [(f"worksheets/sheet{n}.xml", "worksheet") for n in range(1, len(names) + 1)]
    parts = [*sheets, ("styles.xml", "styles")]
    return {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        + "".join(
            f'<Override PartName="/xl/{part}" ContentType="{_CONTENT}.{kind}+xml"/>'
            for part, kind in [("workbook.xml", "sheet.main"), *parts]
        )
        + "</Types>",
        "_rels/.rels": _relations_xml([("xl/workbook.xml", "officeDocument")]),
        "xl/_rels/workbook.xml.rels": _relations_xml(parts),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATION}">'
        "<bookViews><workbookView/></bookViews><sheets>"
        + "".join(
            f'<sheet name="{escape(name)}" sheetId="{n}" r:id="rId{n}"/>'
            for n, name in enumerate(names, start=1)
        )
        + "</sheets></workbook>",
        "xl/styles.xml": _STYLES,
    }


def _relations_xml(parts: Sequence[tuple[str, str]]) -> str:
    relations = "".join(
        f'<Relationship Id="rId{n}" Type="{_RELATION}/{kind}" Target="{part}"/>'
        for n, (part, kind) in enumerate(parts, start=1)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{relations}</Relationships>'
