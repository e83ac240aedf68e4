"""Find the tables that have the wanted columns, wherever they stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from inference.sheets import exports
from inference.sheets.grid import Grid, column_number
from inference.sheets.header import Header, possible_headers
from inference.sheets.names import bare_key, name_key, squeeze
from inference.sheets.options import ReadOptions

_ROWS_TO_GUESS_FROM = 60
_NUMERIC = re.compile(r"[\d\s.,:/+-]+")


@dataclass
class Block:
    """A header and the rows under it."""

    header: Header
    stop: int
    # The same header printed again, as at a page break.
    repeats: set[int] = field(default_factory=set)
    # The rows of a table with other columns, which follows this one.
    foreign: range = range(0)

    @property
    def rows(self) -> range:
        return range(self.header.end, self.stop)


def candidates(header: Header, name: str, options: ReadOptions) -> list[int]:
    """The columns that a name can stand for, once the user's picks are heeded."""
    for picked, letters in reversed(options.picks):
        if name_key(picked) == name_key(name):
            column = column_number(letters)
            return [column] if column in header.span and column <= max(header.labels) else []
    return header.matches(name)


def find_blocks(grid: Grid, wanted: Sequence[str], options: ReadOptions) -> list[Block]:
    """`wanted` starts with the ID column."""
    blocks = _blocks(grid, list(anchors(grid, wanted[0])), wanted, options)
    if options.header_row is not None:
        blocks = [b for b in blocks if grid.numbers[b.header.anchor] == options.header_row]
    # The ID column may go by a picked letter, or by a name that no single cell holds.
    if not blocks and (guess := guess_anchor(grid, options)):
        blocks = _blocks(grid, [guess], wanted, options)
    return blocks


def guess_anchor(grid: Grid, options: ReadOptions) -> tuple[int, int | None] | None:
    """The row that looks most like a header, and the column in it that looks most like an ID."""
    indices = range(min(len(grid.rows), _ROWS_TO_GUESS_FROM))
    if options.header_row is not None:
        indices = range(0)
        if options.header_row in grid.numbers:
            indices = range(at := grid.numbers.index(options.header_row), at + 1)
    if not indices:
        return None
    widest = max(len(grid.filled(index)) for index in indices)

    def id_position(index: int) -> int | None:
        ranks = {c: exports.id_rank(grid.rows[index][c][:60]) for c in grid.filled(index)}
        ranked = [(rank, column) for column, rank in ranks.items() if rank is not None]
        return min(ranked)[1] if ranked else None

    def merit(index: int) -> tuple[bool, ...]:
        cells = [grid.rows[index][column] for column in grid.filled(index)]
        words = sum(not _NUMERIC.fullmatch(cell) for cell in cells)
        named = words > 1 and 3 * words >= widest and id_position(index) is not None
        return named, words > 1 and 5 * len(cells) >= 3 * widest, words > 1

    best = max(indices, key=lambda index: merit(index)[:1] if merit(index)[0] else merit(index))
    return best, id_position(best)


def anchors(grid: Grid, id_column: str) -> Iterator[tuple[int, int | None]]:
    """Each row that names the ID column, and where in the row it does."""
    key, rough = name_key(id_column), squeeze(id_column)
    longest = 2 * len(id_column) + 30
    for index, row in enumerate(grid.rows):
        if rough in squeeze("".join([cell for cell in row if len(cell) <= longest])):
            for column, cell in enumerate(row):
                if len(cell) <= longest and key in (name_key(cell), bare_key(cell)):
                    yield index, column
                    break


def _blocks(
    grid: Grid,
    starts: Sequence[tuple[int, int | None]],
    wanted: Sequence[str],
    options: ReadOptions,
) -> list[Block]:
    blocks: list[Block] = []
    current: list[Block] = []
    for index, id_position in starts:
        if current and index < current[0].header.end:
            continue
        if current and _is_page_break(current[0].header, index):
            for block in current:
                block.repeats.add(index)
            continue
        headers = _fitting_headers(grid, index, id_position, wanted, options)
        if not (headers or (current and id_position in current[0].header.matches(wanted[0]))):
            continue
        for block in current:
            block.stop = _start_of_title(grid, index, block.header.end)
            block.foreign = range(0) if headers else range(index, len(grid.rows))
        if blocks and not current:
            blocks[-1].foreign = range(
                blocks[-1].foreign.start, index if headers else len(grid.rows)
            )
        current = [Block(header, len(grid.rows)) for header in headers]
        blocks += current
    return blocks


def _start_of_title(grid: Grid, anchor: int, earliest: int) -> int:
    """One cell above a header, set off from the rows before, is its title and no entry."""
    above = anchor - 1
    titled = above >= earliest and len(grid.filled(above)) == 1 and grid.follows_directly(anchor)
    return above if titled and not grid.follows_directly(above) else anchor


def _is_page_break(header: Header, index: int) -> bool:
    grid = header.grid
    return (
        [*map(name_key, grid.rows[index])] == [*map(name_key, grid.rows[header.anchor])]
        and header.end == header.anchor + 1
        and grid.follows_directly(index)
        and len(grid.filled(index - 1)) > 1
    )


def _fitting_headers(
    grid: Grid, index: int, id_position: int | None, wanted: Sequence[str], options: ReadOptions
) -> list[Header]:
    def fits(header: Header) -> bool:
        ids = candidates(header, wanted[0], options)
        others = (name for name in wanted[1:] if name_key(name) != name_key(wanted[0]))
        return bool(ids) and all({*candidates(header, name, options)} - {*ids} for name in others)

    for header in possible_headers(grid, index, id_position):
        if fits(header):
            halves = _side_by_side(header, wanted[0])
            whole = all(len(half.labels) > 1 and all(map(half.matches, wanted)) for half in halves)
            return (list(filter(fits, halves)) if whole else []) or [header]
    return []


def _side_by_side(header: Header, id_column: str) -> list[Header]:
    """Long lists are often laid out in several runs of the same columns."""
    ids = header.matches(id_column)
    if len(ids) < 2:
        return []
    before_id = ids[0] - min(header.labels)
    edges = [0, *(position - before_id for position in ids[1:]), header.span.stop]
    return [replace(header, span=range(left, right)) for left, right in pairwise(edges)]
