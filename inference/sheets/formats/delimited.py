"""Read text with commas, tabs or semicolons between its fields."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import IO

from inference.errors import UserError
from inference.sheets import limits
from inference.sheets.escapes import ERROR_VALUE, unguard_csv
from inference.sheets.grid import Broken, Grid
from inference.sheets.names import name_key

_SAMPLE = 1 << 17
_SAMPLE_ROWS = 100
_MOST_LINES_PER_ROW = 3
_DELIMITERS = ",\t;"
# ="00101" is how some systems keep Excel from dropping leading zeros.
_QUOTED_FORMULA = re.compile(r'="([\w .-]*)"')
_ERROR = re.compile(ERROR_VALUE)
_SPECIAL_START = re.compile("\0(?:['#]|=\"|Err:)")


def read_delimited(path: Path, start: bytes, encoding: str | None, wanted: Sequence[str]) -> Grid:
    if encoding:
        encodings = ["utf-8-sig" if _codec(encoding) == "utf-8" else encoding]
    elif start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    else:
        encodings = ["utf-8-sig"] if start.startswith(codecs.BOM_UTF8) else ["utf-8", "cp932"]
    for name in encodings:
        try:
            with path.open(encoding=name, newline="") as stream:
                return _read(stream, wanted)
        except UnicodeError:
            continue
    tried = ", ".join(encodings).replace("-sig", "")
    raise UserError(
        f"This is no workbook, and its text is not in the encoding {tried}. "
        'Save it again as xlsx or "CSV UTF-8", or name its encoding.',
        f"ブックではなく、文字コード {tried} のテキストとしても読めません。"
        "xlsx か「CSV UTF-8」で保存し直してください。",
    )


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, UnicodeError):
        raise UserError(
            f"There is no encoding called {encoding}. Use a name such as cp932 or euc-jp.",
            f"文字コード {encoding} はありません。cp932 や euc-jp のように指定してください。",
        ) from None
    return codecs.lookup(encoding).name


def _read(stream: IO[str], wanted: Sequence[str]) -> Grid:
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_ROW_BYTES))
    delimiter = _delimiter(stream.read(_SAMPLE), wanted)
    stream.seek(0)
    grid = Grid(delimiter=delimiter)
    number = row_size = 0

    def lines() -> Iterator[str]:
        nonlocal row_size
        while line := stream.readline(limits.MAX_ROW_BYTES + 1):
            row_size += len(line)
            limits.check_row_bytes(row_size)
            yield line

    rows = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for number, row in enumerate(rows, start=1):
            row_size = 0
            if not row:
                limits.check_rows(number // _MOST_LINES_PER_ROW)
                continue
            special = _SPECIAL_START.search("\0" + "\0".join(row))
            grid.add_row(number, list(map(_shown, row)) if special else row)
    except csv.Error:
        raise UserError(
            f'Row {number + 1} has a quotation mark (") that is not closed where its field ends, '
            "so answers would run together. Correct it, or export the file again.",
            f'{number + 1} 行目の引用符（"）が正しく閉じられておらず、解答の区切りが分かりません。'
            "修正するか、ファイルを書き出し直してください。",
        ) from None
    return grid


def _delimiter(sample: str, wanted: Sequence[str]) -> str:
    """The one that sets the wanted names apart, and then the one that gives the evenest rows."""
    keys = set(map(name_key, wanted))

    def merit(delimiter: str) -> tuple[int, float, int]:
        reader = csv.reader(
            StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        rows = list(islice(filter(None, reader), _SAMPLE_ROWS))
        split = [row for row in rows if len(row) > 1]
        named = keys & {name_key(field) for row in split for field in row if len(field) < 200}
        width, count = (Counter(map(len, split)).most_common(1) or [(0, 0)])[0]
        return len(named), count / max(len(rows), 1), width

    declared = re.match(r'"?sep=([,;|\t])', sample, re.IGNORECASE)
    return declared[1] if declared else max(_DELIMITERS, key=merit)


def _shown(field: str) -> str:
    if _ERROR.fullmatch(field):
        return Broken(field)
    formula = _QUOTED_FORMULA.fullmatch(field)
    return formula[1] if formula else unguard_csv(field)
