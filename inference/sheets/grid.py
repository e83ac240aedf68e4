"""A worksheet's cells as they are displayed, whatever the file format."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from inference.language import localized
from inference.sheets import limits


class Number(str):
    """A number as displayed, where that is not its plain spelling: 00101, 1,200 or 2点."""

    __slots__ = ("value",)
    value: float

    def __new__(cls, shown: str, value: float) -> Self:
        number = super().__new__(cls, shown)
        number.value = value
        return number


class Broken(str):
    """An error value such as #N/A, or a formula that was never calculated."""

    __slots__ = ()


UNCALCULATED = Broken("=?")


class Merge(NamedTuple):
    """Kept under the number of its first row."""

    left: int
    right: int
    last_row: int


@dataclass
class Budget:
    """Counts cells over a whole workbook."""

    cells: int = 0

    def spend(self, cells: int) -> None:
        self.cells += cells
        limits.check_cells(self.cells)


@dataclass(eq=False)
class Grid:
    name: str = ""
    hidden: bool = False
    delimiter: str | None = None
    budget: Budget = field(default_factory=Budget)
    # Only rows that hold something, each beside its number. A row may stop short.
    rows: list[list[str]] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    merges: dict[int, list[Merge]] = field(default_factory=dict)

    def add_row(self, number: int, cells: list[str]) -> None:
        self.budget.spend(len(cells) or 1)
        if any(map(str.strip, cells)):
            self.rows.append(cells)
            self.numbers.append(number)
            limits.check_rows(len(self.rows))
            limits.check_columns(len(cells))

    def add_merge(self, first_row: int, merge: Merge) -> None:
        self.budget.spend(max(merge.right - merge.left, 0) + 10)
        self.merges.setdefault(first_row, []).append(merge)

    def cell(self, index: int, column: int) -> str:
        row = self.rows[index]
        return row[column] if column < len(row) else ""

    def filled(self, index: int) -> list[int]:
        return [column for column, cell in enumerate(self.rows[index]) if cell.strip()]

    def follows_directly(self, index: int) -> bool:
        """No empty row lies between this row and the one before."""
        return 0 < index < len(self.rows) and self.numbers[index] == self.numbers[index - 1] + 1

    def place(self, index: int, column: int | None = None) -> str:
        number = self.numbers[index]
        if column is None:
            return row_place(self.name, number)
        cell = f"{column_letters(column)}{number}"
        return _worksheet(self.name) + localized(f"cell {cell}", f"セル {cell}")


def row_place(worksheet: str, number: int) -> str:
    return _worksheet(worksheet) + localized(f"row {number}", f"{number} 行目")


def _worksheet(name: str) -> str:
    return name and localized(f'worksheet "{name}", ', f"シート「{name}」の ")


def column_letters(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
