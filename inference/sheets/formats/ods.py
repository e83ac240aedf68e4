"""Read OpenDocument spreadsheets, which store each cell's displayed text beside its value.

No library fits: calamine drops that text, so the ID 00101 comes as 101, and it has no merged ranges
for ods; odfpy and odfdo hold the whole document in memory.
"""

import re
from typing import IO
from xml.etree.ElementTree import Element

from inference.sheets import limits
from inference.sheets.escapes import ERROR_VALUE
from inference.sheets.formats.elements import elements
from inference.sheets.formats.number_format import show_number
from inference.sheets.grid import UNCALCULATED, Broken, Budget, Grid, Merge, Number

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SHEET, _ROW, _NAMED_STYLE = _TABLE + "table", _TABLE + "table-row", _STYLE + "style"
_HIDING = f"*[@{_TABLE}display='false']"
_REPEATED, _FORMULA = _TABLE + "number-columns-repeated", _TABLE + "formula"
_WIDTH, _HEIGHT = _TABLE + "number-columns-spanned", _TABLE + "number-rows-spanned"
_VALUE, _PARAGRAPH = _OFFICE + "value", _TEXT + "p"
_CHARACTERS = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_OTHER_VALUES = [f"{_OFFICE}{kind}-value" for kind in ("string", "boolean", "date", "time")]
# Far more text than any real file spells with runs of spaces, each a few bytes in the file.
_SPACES_PER_CELL = 50


def read_ods(content: IO[bytes]) -> list[Grid]:
    grids, hidden_styles = [], set()
    grid, number = Grid(), 1
    for element in elements(content, (_ROW, _NAMED_STYLE), ends=(_SHEET,)):
        if element.tag == _ROW:
            repeats = int(element.get(_TABLE + "number-rows-repeated", 1))
            if cells := _row(element, number, grid):
                limits.check_rows(repeats)
                for repeat in range(repeats):
                    grid.add_row(number + repeat, cells.copy())
            number += repeats
        elif element.tag == _SHEET:
            grid.name = element.get(_TABLE + "name", "")
            grid.hidden = element.get(_TABLE + "style-name") in hidden_styles
            grids.append(grid)
            grid, number = Grid(budget=grid.budget), 1
        elif element.find(_HIDING) is not None:
            hidden_styles.add(element.get(_STYLE + "name"))
    return grids


def _row(row: Element, number: int, grid: Grid) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row:
        repeats = int(cell.get(_REPEATED, 1))
        if shown := _shown(cell, grid.budget):
            if repeats == 1 and column == len(cells):
                cells.append(shown)
            else:
                limits.check_columns(column + repeats)
                cells += [""] * (column - len(cells)) + [shown] * repeats
            if cell.get(_WIDTH) or cell.get(_HEIGHT):
                width, height = int(cell.get(_WIDTH, 1)), int(cell.get(_HEIGHT, 1))
                grid.add_merge(number, Merge(column, column + width - 1, number + height - 1))
        column += repeats
    return cells


def _shown(cell: Element, budget: Budget) -> str:
    lines = cell.findall(_PARAGRAPH)
    if len(lines) == 1 and not len(lines[0]):
        text = lines[0].text or ""
    else:
        text = "\n".join([_text(line, budget) for line in lines])
    is_formula = cell.get(_FORMULA) is not None
    if cell.get(_CALC_TYPE) == "error" or (is_formula and re.fullmatch(ERROR_VALUE, text)):
        return Broken(text or "#N/A")
    if (stored := cell.get(_VALUE)) is not None and stored != text:
        # A column that is too narrow is stored as it looks: rounded to an exponent, or ###.
        readable = re.search(r"\d", text) and "E+" not in text
        return Number(text, float(stored)) if readable else show_number(float(stored))
    if text:
        return text
    values = [value for key in _OTHER_VALUES if (value := cell.get(key)) is not None]
    return values[0] if values else UNCALCULATED if is_formula and not lines else ""


def _text(element: Element, budget: Budget) -> str:
    """Without furigana, comments and drawings."""
    text = element.text or ""
    for child in element:
        if child.tag in _CHARACTERS:
            count = int(child.get(_TEXT + "c", 1))
            budget.spend(max(count, 0) // _SPACES_PER_CELL)
            text += _CHARACTERS[child.tag] * count
        elif child.tag.startswith(_TEXT) and child.tag != _TEXT + "ruby-text":
            text += _text(child, budget)
        text += child.tail or ""
    return text
