"""Show what a sheet holds before its column names are known."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from inference.errors import UserError
from inference.sheets import exports
from inference.sheets.formats.opening import read_grids
from inference.sheets.grid import Grid
from inference.sheets.header import Header, possible_headers
from inference.sheets.identifiers import is_code, shape
from inference.sheets.options import DEFAULTS, ReadOptions
from inference.sheets.questions import all_tables_label, describe_block, options_for
from inference.sheets.rows import Section, read_section
from inference.sheets.search import Block, find_blocks, guess_anchor
from inference.sheets.table import Table, naming

_SHOWN_ROWS = 50
_PROSE_LENGTH = 8
_LONGEST_ID = 60
_NO_WORDS = re.compile(r"[\W\d_点年月日時分秒〇]*")


@dataclass(frozen=True)
class TablePreview:
    worksheet: str
    header: list[str]
    rows: list[list[str]]
    row_count: int
    id_column: str | None
    answer_columns: list[str]
    # With these, read_table takes this table.
    options: ReadOptions
    # Says where the table is, for a list to choose from.
    label: str = ""


@dataclass(frozen=True)
class SheetPreview:
    # The likeliest first.
    tables: list[TablePreview]


def preview_sheet(path: Path, options: ReadOptions = DEFAULTS) -> SheetPreview:
    with naming(path.name):
        grids = read_grids(path, options)
        found = [
            (grid.hidden, _preview(block, name, options))
            for grid in grids
            for block, name in _blocks(grid, options)
        ]
        found = [(hidden, table) for hidden, table in found if table.row_count]
        if not found:
            raise UserError(
                "No table was found. Put a row of column names above the answers.",
                "表が見つかりません。解答の上に列名の行を入れてください。",
            )
    found.sort(key=lambda pair: (pair[0], not pair[1].answer_columns, not pair[1].id_column))
    tables = [table for _, table in found]
    alike = [table for hidden, table in found if not hidden and table.header == tables[0].header]
    if len(alike) > 1:
        tables.insert(len(alike), _together(alike, options))
    return SheetPreview(tables)


def _together(tables: list[TablePreview], options: ReadOptions) -> TablePreview:
    return replace(
        tables[0],
        worksheet=" + ".join(dict.fromkeys(table.worksheet for table in tables)),
        row_count=sum(table.row_count for table in tables),
        options=replace(options, combine=True),
        label=all_tables_label(),
    )


def _blocks(grid: Grid, options: ReadOptions) -> Iterator[tuple[Block, str]]:
    """Each table, with the name of the column that its rows are told by."""
    guess = guess_anchor(grid, options)
    if guess is None:
        return
    header = next(iter(possible_headers(grid, *guess)))
    position = _id_position(header)
    name = header.own_names[min(header.labels) if position is None else position]
    # Without a header, the first entry would be taken for one and lost.
    if len(header.labels) > 1 and not _is_entry(header, position):
        yield from ((block, name) for block in find_blocks(grid, [name], options))


def _is_entry(header: Header, id_position: int | None) -> bool:
    if id_position is None or header.end >= len(header.grid.rows):
        return False
    name, below = header.own_names[id_position], header.grid.cell(header.end, id_position)
    return is_code(name) and shape(name) == shape(below) and len(name) >= len(below)


def _id_position(header: Header) -> int | None:
    """By its name, or else the first column of short values that all differ."""
    grid, names = header.grid, header.own_names
    sample = range(header.end, min(header.end + _SHOWN_ROWS, len(grid.rows)))
    ranked: list[tuple[float, int]] = []
    for column, name in names.items():
        values = [value for index in sample if (value := grid.cell(index, column).strip())]
        if not values or max(map(len, values)) > _LONGEST_ID:
            continue
        ranks = [rank for rank in map(exports.id_rank, header.wordings(column)) if rank is not None]
        if ranks and (len(set(values)) > 1 or len(values) < 3):
            counter = exports.is_row_counter(name, names.values())
            ranked.append((exports.MAIL_RANK + 0.5 if counter else min(ranks), column))
        elif len(set(values)) == len(values) and not _has_other_use(name):
            ranked.append((math.inf, column))
    return min(ranked)[1] if ranked else None


def _has_other_use(name: str) -> bool:
    return exports.names_an_answer(name) or exports.names_no_answer(name)


def _preview(block: Block, key_column: str, options: ReadOptions) -> TablePreview:
    header = block.header
    position = _id_position(header)
    key = header.matches(key_column)[0] if position is None else position
    # A row that is out of line is for read_table to refuse.
    section = read_section(block, {header.names[key]: key}, lenient=True)
    shown = Section(header, section.positions, section.indices[:_SHOWN_ROWS])
    table = Table("", [shown], options)
    columns = {name: table.shown(name) for name in table.header}
    id_column = None if position is None else header.names[position]
    return TablePreview(
        worksheet=header.grid.name,
        header=table.header,
        rows=[list(row) for row in zip(*columns.values(), strict=True)],
        row_count=len(section.indices),
        id_column=id_column,
        answer_columns=[
            name
            for column, name in header.names.items()
            if name != id_column and _holds_answers(header.wordings(column), columns[name])
        ],
        options=options_for(block, key_column, options),
        label=describe_block(block, len(section.indices)),
    )


def _holds_answers(wordings: list[str], cells: list[str]) -> bool:
    texts = [cell for cell in cells if cell.strip()]
    prose = [text for text in texts if not _NO_WORDS.fullmatch(text)]
    if any(map(exports.names_no_answer, wordings)) or 2 * len(prose) < len(texts):
        return False
    if any(map(exports.names_an_answer, wordings)):
        return True
    varied = len(set(prose)) > 1 or len(cells) == 1
    return varied and sum(map(len, prose)) >= _PROSE_LENGTH * max(len(prose), 1)
