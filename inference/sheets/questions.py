"""Settle which table and which column is meant, or ask."""

from collections.abc import Sequence
from dataclasses import replace

from inference.errors import UserError
from inference.language import localized
from inference.sheets import exports
from inference.sheets.grid import Grid, column_letters
from inference.sheets.header import Header, describe_column, possible_headers
from inference.sheets.names import name_key, one_line
from inference.sheets.options import AmbiguousSheet, Choice, ReadOptions
from inference.sheets.search import Block, candidates, guess_anchor

_MOST_LISTED = 30


def choose_blocks(blocks: Sequence[Block], id_column: str, options: ReadOptions) -> list[Block]:
    """An empty template or a hidden worksheet is no rival to a table that the user can see."""
    blocks = [block for block in blocks if _has_entries(block)] or blocks[:1]
    blocks = [block for block in blocks if not block.header.grid.hidden] or blocks
    if len(blocks) == 1 or options.combine:
        return list(blocks)
    choices = [
        Choice(describe_block(block, len(block.rows)), options_for(block, id_column, options))
        for block in blocks[:_MOST_LISTED]
    ]
    raise AmbiguousSheet(
        f"{len(blocks)} tables have these columns. Choose which to read.",
        f"該当する列を持つ表が {len(blocks)} つあります。読み込む表を選んでください。",
        [*choices, Choice(all_tables_label(), replace(options, combine=True))],
    )


def all_tables_label() -> str:
    return localized("all of these tables, as one", "すべての表をまとめて読む")


def _has_entries(block: Block) -> bool:
    grid, span = block.header.grid, block.header.span
    return any(column in span for index in block.rows for column in grid.filled(index))


def describe_block(block: Block, rows: int) -> str:
    header = block.header
    place = header.grid.place(header.anchor, min(header.labels))
    return localized(f"{place}: {rows:,} row{'s' * (rows != 1)}", f"{place} から {rows:,} 行")


def options_for(block: Block, id_column: str, options: ReadOptions) -> ReadOptions:
    header, grid = block.header, block.header.grid
    options = replace(options, worksheet=grid.name or None, header_row=grid.numbers[header.anchor])
    if header.span != Header.span:
        return _picking(options, id_column, candidates(header, id_column, options)[0])
    return options


def choose_column(header: Header, name: str, wanted: Sequence[str], options: ReadOptions) -> int:
    found = candidates(header, name, options)
    if len(found) > 1:
        # Items A and a are two items if the rubric has both.
        rivals = set(wanted) - {name}
        found = [column for column in found if header.own_names[column] not in rivals] or found
    if len(found) > 1:
        place = header.grid.place(header.anchor)
        letters = ", ".join(map(column_letters, found[:_MOST_LISTED]))
        raise AmbiguousSheet(
            f'"{name}" fits several columns ({letters}) in {place}. Choose which is meant.',
            f"{place}で「{name}」に当たる列が複数あります（{letters}）。使う列を選んでください。",
            _column_choices(header, name, found, options),
        )
    return found[0]


def confirm_id_column(header: Header, name: str, column: int, options: ReadOptions) -> None:
    picked = name_key(name) in (name_key(other) for other, _ in options.picks)
    names = header.own_names
    if picked or not exports.is_row_counter(names[column], names.values()):
        return
    personal = [
        other
        for other in names
        if other != column and exports.id_rank(names[other]) in exports.PERSONAL_ID_RANKS
    ]
    if personal:
        raise AmbiguousSheet(
            f'In a Microsoft Forms export, "{name}" only counts the responses. '
            "Choose the column that identifies a person.",
            f"Microsoft Forms の「{name}」列は回答の通し番号です。"
            "受験者を識別する列を選んでください。",
            _column_choices(header, name, [*personal, column], options),
        )


def _column_choices(
    header: Header, name: str, columns: Sequence[int], options: ReadOptions
) -> list[Choice]:
    return [
        Choice(describe_column(header, column), _picking(options, name, column))
        for column in columns[:_MOST_LISTED]
    ]


def _picking(options: ReadOptions, name: str, column: int) -> ReadOptions:
    return replace(options, picks=(*options.picks, (name, column_letters(column))))


def missing_columns(
    grids: Sequence[Grid], wanted: Sequence[str], options: ReadOptions
) -> UserError:
    """Names what the likeliest header lacks, and what it has instead."""

    def lacks(header: Header) -> list[str]:
        ids = candidates(header, wanted[0], options)
        others = [name for name in wanted[1:] if not {*candidates(header, name, options)} - {*ids}]
        return ([] if ids else [wanted[0]]) + others

    guesses = [(grid, guess) for grid in grids if (guess := guess_anchor(grid, options))]
    # A row that names nothing known may be a candidate's, and is not to be printed.
    headers = [
        header
        for grid, (index, id_position) in guesses
        for header in possible_headers(grid, index, id_position)
        if id_position is not None or len(lacks(header)) < len(wanted)
    ]
    best = min(headers, key=lambda header: len(lacks(header)), default=None)
    missing = (lacks(best) if best else []) or wanted
    english, japanese = ", ".join(f'"{n}"' for n in missing), "".join(f"「{n}」" for n in missing)
    if best is None:
        return UserError(
            f"No row has the column names {english}. Put them above the table, "
            "or give the names that the sheet uses.",
            f"列名{japanese}のある行がありません。表の上に列名を入れるか、列の指定を変えてください。",
        )
    place = best.grid.place(best.anchor)
    present = ", ".join(one_line(name, 40) for name in list(best.names.values())[:_MOST_LISTED])
    return UserError(
        f"There is no column {english}. The header in {place} has: {present}. "
        "Rename the column, or give the name that the sheet uses.",
        f"列{japanese}がありません。{place}の見出しは {present} です。"
        "列名を直すか、列の指定を変えてください。",
    )
