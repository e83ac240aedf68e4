"""A table that was read from a sheet."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import accumulate, compress, count
from typing import TYPE_CHECKING

from inference.errors import UserError
from inference.language import localized
from inference.sheets import exports
from inference.sheets.escapes import as_typed
from inference.sheets.grid import UNCALCULATED, Broken, column_letters
from inference.sheets.identifiers import has_lost_digits, trim, without_float_spelling
from inference.sheets.limits import MAX_CHARACTERS, check_column_characters, is_overlong
from inference.sheets.names import name_key, one_line
from inference.sheets.options import ReadOptions
from inference.sheets.questions import choose_column
from inference.sheets.rows import Section, SkippedRow
from inference.sheets.scores import parse_number, parse_score

if TYPE_CHECKING:
    from inference.rubric import Item

__all__ = ["SkippedRow", "Table"]


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Begin the message of any failure with its place."""
    try:
        yield
    except UserError as error:
        error.args = (f"{place}: {error}",)
        raise


class Table:
    """Each column is a list with a value for each entry, in the order of `ids`."""

    def __init__(self, source: str, sections: Sequence[Section], options: ReadOptions) -> None:
        self._source, self._sections, self._options = source, sections, options
        self._starts = [0, *accumulate(len(section.indices) for section in sections)]
        self._names = [_column_names(section) for section in sections]
        self.skipped = [row for section in sections for row in sorted(section.skipped)]

    def __len__(self) -> int:
        return self._starts[-1]

    @cached_property
    def ids(self) -> list[str]:
        column = next(iter(self._sections[0].positions))
        ids = without_float_spelling([str(trim(cell)) for cell in self._sound_cells(column)])
        for index in compress(count(), map(has_lost_digits, ids)):
            place = self.place(index, column)
            raise UserError(
                f"{place}: the ID {ids[index]} was shortened by a spreadsheet and has lost digits. "
                "Use the original file, or format the column as text and enter the IDs again.",
                f"{place}: ID {ids[index]} は表計算ソフトに短縮され、桁が失われています。"
                "元のファイルを使うか、列の書式を文字列にして入力し直してください。",
            )
        return ids

    @cached_property
    def header(self) -> list[str]:
        """All columns, each under a name of its own. Wanted ones go by the name asked for."""
        return list(dict.fromkeys(name for names in self._names for name in names))

    def has(self, column: str) -> bool:
        return any(
            self._position(number, column) is not None for number in range(len(self._sections))
        )

    def texts(self, column: str) -> list[str]:
        return list(map(as_typed, self._sound_cells(column)))

    def shown(self, column: str) -> list[str]:
        """For a column that is only displayed or copied: an error cell comes as it looks."""
        return list(map(as_typed, self._cells(column)))

    def numbers(self, column: str) -> list[float | None]:
        return self._parsed(column, parse_number)

    def scores(self, column: str, item: "Item") -> list[float | None]:
        """None is unmarked."""
        return self._parsed(column, partial(parse_score, item=item))

    def place(self, index: int, column: str) -> str:
        number = bisect_right(self._starts, index) - 1
        section = self._sections[number]
        row = section.indices[index - self._starts[number]]
        cell, name = section.grid.place(row, self._position(number, column)), one_line(column, 40)
        where = section.grid.place(row) if section.grid.numbers[0] == 0 else cell
        return localized(f'{self._source}, {where} ("{name}")', f"{self._source} {where}（{name}）")

    def check(self, column: str) -> None:
        """Refuse a column with a cell that cannot be read."""
        self._sound_cells(column)

    def _position(self, number: int, column: str) -> int | None:
        section = self._sections[number]
        if column in self._names[number]:
            return self._names[number][column]
        if column in section.positions:
            return section.positions[column]
        picked = any(name_key(name) == name_key(column) for name, _ in self._options.picks)
        if not (picked or section.header.matches(column)):
            return None
        with naming(self._source):
            return choose_column(section.header, column, (), self._options)

    def _cells(self, column: str) -> list[str]:
        if not self.has(column):
            raise UserError(
                f'{self._source}: There is no column "{column}". Check its name.',
                f"{self._source}: 列「{column}」がありません。列名を確認してください。",
            )
        cells: list[str] = []
        for number, section in enumerate(self._sections):
            position, names = self._position(number, column), section.header.own_names
            if position is None:
                cells += [""] * len(section.indices)
            elif exports.is_moodle_response(names.get(position, ""), names.values()):
                cells += ["" if cell == "-" else cell for cell in section.cells(position)]
            else:
                cells += section.cells(position)
        with naming(self._source):
            check_column_characters(sum(map(len, cells)))
        return cells

    def _sound_cells(self, column: str) -> list[str]:
        cells = self._cells(column)
        if broken := [index for index, cell in enumerate(cells) if type(cell) is Broken]:
            raise _broken(self.place(broken[0], column), cells[broken[0]], len(broken))
        for index in compress(count(), map(is_overlong, cells)):
            place = self.place(index, column)
            raise UserError(
                f"{place}: past the limit of {MAX_CHARACTERS:,} characters. Shorten the text.",
                f"{place}: 上限の {MAX_CHARACTERS:,} 文字を超えています。短くしてください。",
            )
        return cells

    def _parsed(self, column: str, parse: Callable[..., float | None]) -> list[float | None]:
        decimal_comma = self._sections[0].grid.delimiter == ";"
        known: dict[tuple[str, float | None], float | None] = {}
        values = []
        for index, cell in enumerate(self._sound_cells(column)):
            key = cell, getattr(cell, "value", None)
            if key not in known:
                try:
                    known[key] = parse(cell, decimal_comma=decimal_comma)
                except UserError as error:
                    raise UserError(f"{self.place(index, column)}: {error}") from None
            values.append(known[key])
        return values


def _column_names(section: Section) -> dict[str, int]:
    header = section.header
    used: set[int] = set()
    for index in section.indices:
        used.update(compress(count(), header.grid.rows[index]))
    names = {column: f"({column_letters(column)})" for column in used if column in header.span}
    names |= header.names
    wanted = {column: name for name, column in reversed(section.positions.items())}
    taken = set(map(name_key, wanted.values()))
    for column, name in names.items():
        if name_key(name) in taken:
            names[column] = f"{name} ({column_letters(column)})"
    return {str(name): column for column, name in sorted((names | wanted).items())}


def _broken(place: str, cell: str, total: int) -> UserError:
    english = f" The column has {total} such cells." * (total > 1)
    japanese = f"この列には同様のセルが {total} 個あります。" * (total > 1)
    if cell is UNCALCULATED:
        return UserError(
            f"{place}: the formula has no stored value. Recalculate and save the workbook in "
            f"Excel; if it is an answer that starts with =, type an apostrophe before it.{english}",
            f"{place}: 数式の計算結果が保存されていません。Excel で再計算して保存してください。"
            f"= で始まる解答であれば、先頭に ' を付けて入力してください。{japanese}",
        )
    return UserError(
        f"{place}: the cell holds the error {cell}. Enter what it should say.{english}",
        f"{place}: セルがエラー {cell} になっています。正しい内容を入力してください。{japanese}",
    )
