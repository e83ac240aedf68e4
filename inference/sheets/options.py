"""What the user can tell the reader, and the questions that the reader asks back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from inference.errors import UserError


@dataclass(frozen=True)
class ReadOptions:
    password: str | None = field(default=None, repr=False)
    worksheet: str | None = None
    encoding: str | None = None
    # As the spreadsheet numbers it, from 1.
    header_row: int | None = None
    # (name, column letters) for each name that fits several columns.
    picks: tuple[tuple[str, str], ...] = ()
    # Read every table that has the same header as one, such as a worksheet for each class.
    combine: bool = False
    # Which row counts where an export holds several attempts by one person.
    attempt: Literal["first", "last"] | None = None


DEFAULTS = ReadOptions()


class Choice(NamedTuple):
    label: str
    options: ReadOptions


class PasswordNeeded(UserError):
    """No password was given, or a wrong one."""


class AmbiguousSheet(UserError):
    """The sheet can be read in several ways. Read it again with the options of one choice."""

    def __init__(self, english: str, japanese: str, choices: Sequence[Choice]) -> None:
        super().__init__(english, japanese)
        self.choices = list(choices)
