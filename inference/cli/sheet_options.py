"""The options with which every command reads a sheet."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from dataclasses import replace
from getpass import getpass
from pathlib import Path

from inference.errors import UserError
from inference.language import localized
from inference.sheets.reader import AmbiguousSheet, PasswordNeeded, ReadOptions, read_table
from inference.sheets.table import Table

_PASSWORD_TRIES = 3


def add_sheet_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the sheet (needed only when a message asks)")
    group.add_argument("--worksheet", metavar="NAME", help="the worksheet that holds the table")
    group.add_argument("--header-row", type=int, metavar="N", help="the row of the column names")
    group.add_argument(
        "--pick",
        type=_pick,
        action="append",
        default=[],
        metavar="NAME=LETTER",
        help="the column that a name stands for, such as answer=D",
    )
    group.add_argument(
        "--combine", action="store_true", help="read all tables with the same header as one"
    )
    group.add_argument(
        "--attempt", choices=["first", "last"], help="which of a person's attempts counts"
    )
    group.add_argument("--encoding", help="of a text file that is not UTF-8, UTF-16 or cp932")
    group.add_argument(
        "--password-stdin",
        action="store_true",
        help="take the workbook's password from standard input instead of asking",
    )


def read_sheet(
    args: Namespace, path: Path, id_column: str, columns: Sequence[str], *, unique_ids: bool = True
) -> Table:
    """Read a table, asking for its password if need be, and list the rows that were left out."""
    options = ReadOptions(
        password=sys.stdin.readline().rstrip("\r\n") if args.password_stdin else None,
        worksheet=args.worksheet,
        encoding=args.encoding,
        header_row=args.header_row,
        picks=tuple(args.pick),
        combine=args.combine,
        attempt=args.attempt,
    )
    tries = _PASSWORD_TRIES if sys.stdin and sys.stdin.isatty() else 0
    while True:
        try:
            table = read_table(path, id_column, columns, options, unique_ids=unique_ids)
            break
        except PasswordNeeded as error:
            if not tries:
                raise UserError(
                    f"{error} Run the command in a terminal, or use --password-stdin.",
                    f"{error}端末から実行するか、--password-stdin を使ってください。",
                ) from None
            tries -= 1
            print(error, file=sys.stderr)
            options = replace(options, password=_ask_password())
        except AmbiguousSheet as error:
            lines = [f"  {_flags(c.options)}    ({c.label})" for c in error.choices]
            raise UserError("\n".join([str(error), *lines])) from None
    for skipped in table.skipped:
        print(f"{path.name}: {skipped}", file=sys.stderr)
    return table


def _ask_password() -> str:
    try:
        return getpass(localized("Password: ", "パスワード: "))
    except EOFError:
        raise KeyboardInterrupt from None


def _pick(text: str) -> tuple[str, str]:
    name, _, letters = text.rpartition("=")
    if not (name and letters.isascii() and letters.isalpha()):
        raise ArgumentTypeError("give a name and a column letter, such as 解答=D")
    return name, letters.upper()


def _flags(options: ReadOptions) -> str:
    values = [
        ("--worksheet", options.worksheet),
        ("--header-row", options.header_row),
        *(("--pick", f"{name}={letters}") for name, letters in options.picks),
        ("--attempt", options.attempt),
    ]
    flags = [f"{flag} {_quoted(str(value))}" for flag, value in values if value is not None]
    return " ".join(flags + ["--combine"] * options.combine)


def _quoted(value: str) -> str:
    """Double quotes are the only ones that every shell, Windows' included, understands."""
    return value if re.fullmatch(r"[\w=.-]+", value) else f'"{value}"'
