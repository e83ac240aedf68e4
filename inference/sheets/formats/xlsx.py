"""Read xlsx and xlsm workbooks with openpyxl.

Its streaming parser is used directly, because a read-only worksheet hides merged ranges and gives
either a formula or its value: an uncalculated formula would look like an empty cell.
"""

import warnings
from collections.abc import Sequence
from functools import lru_cache
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse, parse

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import ARC_STYLE, SHARED_STRINGS

from inference.sheets.escapes import unescape_xlsx
from inference.sheets.formats.number_format import BUILT_IN, show_number, show_text
from inference.sheets.grid import UNCALCULATED, Broken, Budget, Grid, Merge

_show_number = lru_cache(maxsize=4096)(show_number)


def read_xlsx(stream: IO[bytes]) -> list[Grid]:
    # The warnings are about what would be lost on saving.
    with warnings.catch_warnings(action="ignore"):
        book = ExcelReader(stream, read_only=True, keep_links=False)
        book.read_manifest()
        book.read_workbook()
        strings, formats, budget = _shared_strings(book), _number_formats(book), Budget()
        grids = []
        for sheet, link in book.parser.find_sheets():
            if link.Type.endswith("/worksheet"):
                grids.append(Grid(sheet.name, sheet.state != "visible", budget=budget))
                with book.archive.open(link.target) as xml:
                    _Parser(xml, book, strings, formats).fill(grids[-1])
    return grids


def _shared_strings(book: ExcelReader) -> list[str]:
    """openpyxl's own list drops each "x005F_", after which a typed _x000D_ reads as a line end."""
    strings = []
    if part := book.package.find(SHARED_STRINGS):
        for _, element in iterparse(book.archive.open(part.PartName[1:])):
            if element.tag.endswith("}si"):
                strings.append(Text.from_tree(element).content)
                element.clear()
    return strings


def _number_formats(book: ExcelReader) -> dict[int, str]:
    """openpyxl's stylesheet refuses a whole workbook over a font or a fill that Excel accepts."""
    if ARC_STYLE not in book.valid_files:
        return {}
    styles = parse(book.archive.open(ARC_STYLE))
    custom = styles.iterfind("{*}numFmts/*")
    codes = BUILT_IN | {int(c.attrib["numFmtId"]): c.attrib["formatCode"] for c in custom}
    used = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/*"))
    return {style: codes.get(number, "General") for style, number in enumerate(used)}


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def __init__(
        self, xml: IO[bytes], book: ExcelReader, strings: Sequence[str], formats: dict[int, str]
    ) -> None:
        super().__init__(xml, strings, data_only=True)
        self._formats = formats
        self._from_1904 = book.wb.epoch.year == 1904
        # Libraries that cannot calculate store 0 for each formula, and ask Excel to do it.
        # openpyxl reports that request for every workbook, so the attribute is looked for here.
        settings = book.archive.read(book.parser.workbook_part_name)
        self._zero_is_placeholder = b'fullCalcOnLoad="1"' in settings

    def fill(self, grid: Grid) -> None:
        for number, cells in self.parse():
            shown = {column: text for column, text in cells if text}
            grid.add_row(number, [shown.get(n + 1, "") for n in range(max(shown, default=0))])
            self.row_dimensions.clear()
        for merged in self.merged_cells.mergeCell if self.merged_cells else ():
            left, top, right, bottom = merged.bounds
            grid.add_merge(top, Merge(left - 1, right - 1, bottom))

    def parse_cell(self, element: Element) -> tuple[int, str]:
        cell = super().parse_cell(element)
        uncalculated = element.find(FORMULA_TAG) is not None and self._is_uncalculated(element)
        return cell["column"], UNCALCULATED if uncalculated else self._shown(cell)

    def _is_uncalculated(self, formula: Element) -> bool:
        kind, stored = formula.get("t"), formula.findtext(VALUE_TAG)
        if stored == "0":
            return self._zero_is_placeholder
        return kind != "inlineStr" and (stored is None or (stored == "" and kind != "str"))

    def _shown(self, cell: dict[str, Any]) -> str:
        value, kind = cell["value"], cell["data_type"]
        code = self._formats.get(cell["style_id"], "General")
        if value is None:
            return ""
        if kind == "s":
            return show_text(unescape_xlsx(value), code)
        if kind == "n":
            return _show_number(value, code, from_1904=self._from_1904)
        return Broken(value) if kind == "e" else str(value).upper()
