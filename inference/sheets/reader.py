"""The one reader for training, grading and scales."""

from collections.abc import Sequence
from pathlib import Path

from inference.errors import UserError
from inference.sheets import limits
from inference.sheets.attempts import settle_repeated_ids
from inference.sheets.formats.opening import read_grids
from inference.sheets.options import DEFAULTS, AmbiguousSheet, Choice, PasswordNeeded, ReadOptions
from inference.sheets.preview import SheetPreview, TablePreview, preview_sheet
from inference.sheets.questions import (
    choose_blocks,
    choose_column,
    confirm_id_column,
    missing_columns,
)
from inference.sheets.rows import Section, read_section
from inference.sheets.search import Block, find_blocks
from inference.sheets.table import Table, naming

__all__ = [
    "SHEET_SUFFIXES",
    "AmbiguousSheet",
    "Choice",
    "PasswordNeeded",
    "ReadOptions",
    "SheetPreview",
    "TablePreview",
    "preview_sheet",
    "read_table",
]

SHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv", ".txt", ".json")


def read_table(
    path: Path,
    id_column: str,
    columns: Sequence[str],
    options: ReadOptions = DEFAULTS,
    *,
    unique_ids: bool = True,
) -> Table:
    """Find the table that has these columns, and check its IDs and their cells."""
    wanted = list(dict.fromkeys([id_column, *columns]))
    with naming(path.name):
        grids = read_grids(path, options, wanted)
        blocks = [block for grid in grids for block in find_blocks(grid, wanted, options)]
        if not blocks:
            raise missing_columns(grids, wanted, options)
        sections = [_section(b, wanted, options) for b in choose_blocks(blocks, id_column, options)]
        _check_size(sections, id_column)
    table = Table(path.name, sections, options)
    # A damaged ID explains repeated IDs better than they explain it.
    if table.ids and (unique_ids or options.attempt):
        with naming(path.name):
            if settle_repeated_ids(sections, table.ids, options):
                table = Table(path.name, sections, options)
    for column in wanted[1:]:
        table.check(column)
    return table


def _section(block: Block, wanted: Sequence[str], options: ReadOptions) -> Section:
    positions = {name: choose_column(block.header, name, wanted, options) for name in wanted}
    confirm_id_column(block.header, wanted[0], positions[wanted[0]], options)
    return read_section(block, positions)


def _check_size(sections: Sequence[Section], id_column: str) -> None:
    entries = sum(len(section.indices) for section in sections)
    limits.check_rows(entries + 1)
    if not entries:
        place = sections[0].grid.place(sections[0].header.anchor)
        raise UserError(
            f'There are no rows with an ID under "{id_column}" in {place}. '
            "Check that the file holds the answers and their IDs.",
            f"{place}の「{id_column}」の下に、ID のある行がありません。"
            "解答と ID が入っているか確認してください。",
        )
