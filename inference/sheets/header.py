"""The column names of a table, over one row or several."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from inference.sheets import exports
from inference.sheets.grid import Grid, column_letters
from inference.sheets.limits import MAX_COLUMNS
from inference.sheets.names import bare_key, name_key, one_line

_ROWS_AROUND = 2
_LONGEST_SUBHEADING = 30
_ROWS_TO_LOOK_DOWN = 30
_ALL_COLUMNS = range(MAX_COLUMNS)


@dataclass(frozen=True)
class Header:
    """Rows are positions in the grid. The anchor is the row that names the ID column."""

    grid: Grid
    anchor: int
    # From the widest group down to the column's own name.
    label_rows: tuple[int, ...]
    end: int
    span: range = _ALL_COLUMNS

    @cached_property
    def labels(self) -> dict[int, list[str]]:
        stacks: dict[int, list[str]] = defaultdict(list)
        for index in self.label_rows:
            for column, label in self._row_labels(index).items():
                if column in self.span and label not in stacks[column][-1:]:
                    stacks[column].append(label)
        return dict(sorted(stacks.items()))

    @cached_property
    def own_names(self) -> dict[int, str]:
        return {column: stack[-1] for column, stack in self.labels.items()}

    @cached_property
    def names(self) -> dict[int, str]:
        """A different name for each column: its own, then with its group, then with its letter."""
        names = dict(self.own_names)
        for column in _repeated(names):
            names[column] = " ".join(self.labels[column][-2:])
        for column in _repeated(names):
            names[column] = f"{self.own_names[column]} ({column_letters(column)})"
        return names

    def wordings(self, column: int) -> list[str]:
        """A column's own name and, from Qualtrics, its question."""
        has_questions = self.label_rows[0] > self.anchor
        return self.labels[column] if has_questions else self.labels[column][-1:]

    def doubtful_rows(self, wanted: Iterable[str]) -> list[int]:
        """Rows under the anchor that were taken for part of the header on their looks alone."""
        if self.grid.numbers[self.anchor] in self.grid.merges:
            return []
        keys = set(map(name_key, wanted))
        below = range(self.anchor + 1, self.label_rows[-1] + 1)
        return [index for index in below if keys.isdisjoint(map(name_key, self.grid.rows[index]))]

    def matches(self, name: str) -> list[int]:
        """The columns that a name fits best."""
        key = name_key(name)
        return next((sorted(tier[key]) for tier in self._tiers if key in tier), [])

    @cached_property
    def _tiers(self) -> list[dict[str, set[int]]]:
        own, distinct, group, bare = tiers = [defaultdict[str, set[int]](set) for _ in range(4)]
        for column, stack in self.labels.items():
            distinct[name_key(self.names[column])].add(column)
            for first in range(len(stack)):
                own[name_key(" ".join(stack[first:]))].add(column)
                bare[bare_key(" ".join(stack[first:]))].add(column)
                for stop in range(first + 1, len(stack)):
                    group[name_key(" ".join(stack[first:stop]))].add(column)
        return [dict(tier) for tier in (*tiers[:2], bare, group)]

    def _row_labels(self, index: int) -> dict[int, str]:
        """A group's name also covers the columns to its right: merged ones, or else empty ones."""
        grid = self.grid
        labels = {column: grid.rows[index][column].strip() for column in grid.filled(index)}
        merges = grid.merges.get(grid.numbers[index], [])
        # A column is often merged from narrow ones, of which only the first holds anything.
        used = _used_below(grid, index) if merges else set()
        for merge in merges:
            if merge.left in labels:
                covered = used.intersection(range(merge.left, merge.right + 1))
                labels |= dict.fromkeys(covered, labels[merge.left])
        if not merges and index < self.label_rows[-1]:
            below = set(grid.filled(index + 1))
            for column in sorted(below):
                if column not in labels and column - 1 in labels and column - 1 in below:
                    labels[column] = labels[column - 1]
        return labels


def _repeated(names: dict[int, str]) -> list[int]:
    counts = Counter(map(name_key, names.values()))
    return [column for column, name in names.items() if counts[name_key(name)] > 1]


def possible_headers(grid: Grid, anchor: int, id_position: int | None) -> Iterable[Header]:
    """The header around a row, and then deeper ones, for as long as the ID column stays empty."""
    if qualtrics := _qualtrics_header(grid, anchor):
        yield qualtrics
        return
    top = anchor
    while anchor - top < _ROWS_AROUND and grid.follows_directly(top):
        top -= 1
    deepest = anchor
    while (
        id_position is not None
        and deepest - anchor < _ROWS_AROUND
        and grid.follows_directly(deepest + 1)
        and not grid.cell(deepest + 1, id_position).strip()
    ):
        deepest += 1
    bottom = anchor
    while bottom < deepest and _continues_header(grid, anchor, bottom + 1):
        bottom += 1
    for last in range(bottom, deepest + 1):
        yield Header(grid, anchor, tuple(range(top, last + 1)), last + 1)


def _continues_header(grid: Grid, anchor: int, index: int) -> bool:
    """A merged name reaches down to this row, or it names columns of data that have no name yet."""
    if any(m.last_row >= grid.numbers[index] for m in grid.merges.get(grid.numbers[anchor], [])):
        return True
    short = all(len(cell) <= _LONGEST_SUBHEADING for cell in grid.rows[index])
    gaps = set(grid.filled(index)) - set(grid.filled(index - 1))
    return short and not gaps.isdisjoint(_used_below(grid, index))


def _used_below(grid: Grid, index: int) -> set[int]:
    below = range(index + 1, min(index + _ROWS_TO_LOOK_DOWN, len(grid.rows)))
    return {column for row in below for column in grid.filled(row)}


def _qualtrics_header(grid: Grid, anchor: int) -> Header | None:
    """A row of short names, a row of questions and, in text files, a row of import IDs."""
    for first in (anchor, anchor - 1):
        rows = grid.rows[first : first + 3] if first >= 0 else []
        if len(rows) == 3 and exports.is_qualtrics_import_row(rows[2]):
            return Header(grid, first, (first + 1, first), first + 3)
        if len(rows) > 1 and exports.is_qualtrics_label_row(rows[0], rows[1]):
            return Header(grid, first, (first + 1, first), first + 2)
    if anchor + 1 < len(grid.rows) and exports.is_qualtrics_import_row(grid.rows[anchor + 1]):
        return Header(grid, anchor, (anchor,), anchor + 2)
    return None


def describe_column(header: Header, column: int) -> str:
    name = one_line(" ".join(header.labels.get(column, [])[-2:]), 40)
    return f"{column_letters(column)}: {name}"
