"""The one reader for training, grading and scales."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from inference.errors import UserError
from inference.language import localized
from inference.sheets import limits
from inference.sheets.attempts import settle_repeated_ids
from inference.sheets.formats.opening import read_grids
from inference.sheets.grid import Grid
from inference.sheets.options import DEFAULTS, AmbiguousSheet, Choice, PasswordNeeded, ReadOptions
from inference.sheets.preview import SheetPreview, TablePreview, preview_sheet
from inference.sheets.questions import (
    choose_blocks,
    choose_column,
    confirm_id_column,
    missing_columns,
)
from inference.sheets.rows import Section, SkippedRow, read_section
from inference.sheets.search import Block, anchors, find_blocks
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
    if options.worksheet is None and options.header_row is None:
        read = {section.grid for section in sections}
        others = (grid for grid in grids if grid not in read)
        table.skipped += _passed_over(others, {block.header.grid for block in blocks}, wanted)
    return table


def _section(block: Block, wanted: Sequence[str], options: ReadOptions) -> Section:
    positions = {name: choose_column(block.header, name, wanted, options) for name in wanted}
    confirm_id_column(block.header, wanted[0], positions[wanted[0]], options)
    return read_section(block, positions)


def _passed_over(
    grids: Iterable[Grid], fitting: Container[Grid], wanted: Sequence[str]
) -> Iterator[SkippedRow]:
    """A class's worksheet with a mistyped column name must not go unnoticed."""
    for grid in grids:
        for index, _ in islice(anchors(grid, wanted[0]), 1):
            if grid not in fitting and index + 1 < len(grid.rows) and len(grid.filled(index)) > 1:
                reason = localized(
                    "the table that starts here lacks a column that is needed",
                    "ここから始まる表には必要な列がそろっていません",
                )
                yield SkippedRow(grid.numbers[index], reason, grid.name)
            elif grid in fitting and grid.hidden:
                reason = localized(
                    "the table that starts here is on a hidden worksheet",
                    "ここから始まる表は非表示のシートにあります",
                )
                yield SkippedRow(grid.numbers[index], reason, grid.name)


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
