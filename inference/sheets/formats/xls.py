"""Read Excel 97-2003 workbooks."""

from io import StringIO
from typing import IO

import xlrd

from inference.sheets.escapes import encodable
from inference.sheets.formats.number_format import BUILT_IN, show_number, show_text
from inference.sheets.grid import Broken, Budget, Grid, Merge


def read_xls(stream: IO[bytes]) -> list[Grid]:
    book = xlrd.open_workbook(
        file_contents=stream.read(),
        formatting_info=True,
        ragged_rows=True,
        on_demand=True,
        logfile=StringIO(),
    )
    codes = {key: found.format_str or "General" for key, found in book.format_map.items()}
    codes |= BUILT_IN
    formats = [codes.get(style.format_key, "General") for style in book.xf_list]
    grids, budget = [], Budget()
    for position in range(book.nsheets):
        sheet = book.sheet_by_index(position)
        grid = Grid(sheet.name, bool(sheet.visibility), budget=budget)
        for index in range(sheet.nrows):
            cells = [_shown(c, formats[c.xf_index], bool(book.datemode)) for c in sheet.row(index)]
            while cells and not cells[-1]:
                cells.pop()
            grid.add_row(index + 1, cells)
        for top, below, left, beyond in sheet.merged_cells:
            grid.add_merge(top + 1, Merge(left, beyond - 1, below))
        grids.append(grid)
        book.unload_sheet(position)
    return grids


def _shown(cell: xlrd.sheet.Cell, code: str, from_1904: bool) -> str:
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return show_number(float(cell.value), code, from_1904=from_1904)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return Broken(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    return show_text(encodable(str(cell.value)), code)
