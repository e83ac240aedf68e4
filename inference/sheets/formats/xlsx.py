"""Read xlsx and xlsm workbooks.

openpyxl finds the parts. Its cells will not do: they hold either a formula or its value, so an
uncalculated formula looks empty, and they take three times as long.
"""

import warnings
from functools import lru_cache
from typing import IO
from xml.etree.ElementTree import Element, parse

from openpyxl import utils
from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import ARC_STYLE, SHARED_STRINGS, SHEET_MAIN_NS

from inference.sheets.escapes import unescape_xlsx
from inference.sheets.formats.elements import elements
from inference.sheets.formats.number_format import BUILT_IN, show_number, show_text
from inference.sheets.grid import UNCALCULATED, Broken, Budget, Grid, Merge

_ROW, _CELL, _MERGE, _VALUE, _FORMULA, _INLINE, _SHARED, _RUN, _TEXT = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "c", "mergeCell", "v", "f", "is", "si", "r", "t")
)


def read_xlsx(stream: IO[bytes]) -> list[Grid]:
    # The warnings are about what would be lost on saving.
    with warnings.catch_warnings(action="ignore"):
        book = ExcelReader(stream, read_only=True, keep_links=False)
        book.read_manifest()
        book.read_workbook()
        sheets = list(book.parser.find_sheets())
    cells, budget, grids = _Cells(book), Budget(), []
    for sheet, link in sheets:
        if link.Type.endswith("/worksheet"):
            grids.append(Grid(sheet.name, sheet.state != "visible", budget=budget))
            with book.archive.open(link.target) as xml:
                _fill(grids[-1], xml, cells)
    return grids


def _fill(grid: Grid, xml: IO[bytes], cells: "_Cells") -> None:
    number = 0
    for element in elements(xml, (_ROW, _MERGE)):
        if element.tag == _ROW:
            number = int(float(element.get("r", number + 1)))
            grid.add_row(number, cells.of_row(element))
        else:
            left, top, right, bottom = utils.range_boundaries(element.attrib["ref"])
            grid.add_merge(top, Merge(left - 1, right - 1, bottom))


def _typed(string: Element) -> str:
    """Plain or in formatted runs, and without the furigana that stands beside it."""
    text = string.findtext(_TEXT, "")
    for run in string.findall(_RUN):
        text += run.findtext(_TEXT, "")
    return unescape_xlsx(text)


def _shared_strings(book: ExcelReader) -> list[str]:
    """openpyxl's own list drops each "x005F_", after which a typed _x000D_ reads as a line end."""
    if part := book.package.find(SHARED_STRINGS):
        return list(map(_typed, elements(book.archive.open(part.PartName[1:]), (_SHARED,))))
    return []


def _number_formats(book: ExcelReader) -> dict[str, str]:
    """openpyxl's stylesheet refuses a whole workbook over a font or a fill that Excel accepts."""
    if ARC_STYLE not in book.valid_files:
        return {}
    styles = parse(book.archive.open(ARC_STYLE))
    custom = styles.iterfind("{*}numFmts/*")
    codes = BUILT_IN | {int(c.attrib["numFmtId"]): c.attrib["formatCode"] for c in custom}
    used = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/*"))
    return {str(style): codes.get(number, "General") for style, number in enumerate(used)}


class _Cells:
    """Shows a workbook's cells as Excel does."""

    def __init__(self, book: ExcelReader) -> None:
        self._strings, self._formats = _shared_strings(book), _number_formats(book)
        self._from_1904 = book.wb.epoch.year == 1904
        # Libraries that cannot calculate store 0 for each formula, and ask Excel to do it.
        # openpyxl reports that request for every workbook, so the attribute is looked for here.
        settings = book.archive.read(book.parser.workbook_part_name)
        self._zero_is_placeholder = b'fullCalcOnLoad="1"' in settings

    def of_row(self, row: Element) -> list[str]:
        shown: list[str] = []
        column = 0
        for cell in row.findall(_CELL):
            letters = cell.get("r", "").rstrip("0123456789")
            column = utils.column_index_from_string(letters) if letters else column + 1
            if text := self._shown(cell):
                if column == len(shown) + 1:
                    shown.append(text)
                else:
                    shown += [""] * (column - len(shown))
                    shown[column - 1] = text
        return shown

    def _shown(self, cell: Element) -> str:
        kind, stored = cell.get("t", "n"), cell.findtext(_VALUE)
        code = self._formats.get(cell.get("s", "0"), "General")
        if kind == "inlineStr":
            string = cell.find(_INLINE)
            return "" if string is None else show_text(_typed(string), code)
        if cell.find(_FORMULA) is not None and self._is_uncalculated(kind, stored):
            return UNCALCULATED
        if not stored:
            return ""
        if kind == "n":
            return _show_stored_number(stored, code, self._from_1904)
        if kind == "s":
            return show_text(self._strings[int(stored)], code)
        if kind == "b":
            return "FALSE" if stored in ("0", "false") else "TRUE"
        return Broken(stored) if kind == "e" else show_text(unescape_xlsx(stored), code)

    def _is_uncalculated(self, kind: str, stored: str | None) -> bool:
        if stored == "0":
            return self._zero_is_placeholder
        return stored is None or (stored == "" and kind != "str")


@lru_cache(maxsize=4096)
def _show_stored_number(stored: str, code: str, from_1904: bool) -> str:
    # A program may store an ID with more digits than a float holds.
    return show_number(
        int(stored) if stored.isdigit() else float(stored), code, from_1904=from_1904
    )
