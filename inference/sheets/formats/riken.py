"""Read the RIKEN short-answer data set: a JSON array with an object for each answer."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from inference.errors import UserError
from inference.sheets import limits
from inference.sheets.escapes import encodable
from inference.sheets.grid import Grid
from inference.sheets.names import name_key

_TOKENS = ("mecab", "Char")
_SEPARATOR = re.compile("[ \xa0]")
_SCORE = "_Score"


def read_riken(path: Path, wanted: Sequence[str]) -> Grid:
    """`wanted` is the ID column and the other columns, as the rubric calls them."""
    records = _records(path)
    keys = list(dict.fromkeys(key for record in records for key in record))
    # Beside A_Score stands A, which marks the tokens that earned it.
    keys = [key for key in keys if key + _SCORE not in keys[: limits.MAX_COLUMNS]]
    limits.check_cells(len(keys) * len(records))
    tokens = next((key for key in _TOKENS if key in keys), None)
    keys = [key for key in keys if key == tokens or key not in _TOKENS]
    grid = Grid()
    grid.add_row(0, _header(keys, tokens, wanted))
    for number, record in enumerate(records, start=1):
        cells = [_shown(record.get(key)) for key in keys]
        if tokens:
            cells[keys.index(tokens)] = _SEPARATOR.sub("", cells[keys.index(tokens)])
        grid.add_row(number, cells)
    return grid


def _records(path: Path) -> list[dict[str, object]]:
    limits.check_bytes(path.stat().st_size, limits.MAX_JSON_BYTES)
    data = path.read_bytes()
    limits.check_cells(sum(map(data.count, (b'":', b"{", b"["))))
    try:
        records = json.loads(data)
    except json.JSONDecodeError as error:
        raise UserError(
            f"The JSON is damaged at line {error.lineno}, column {error.colno}. Get a new copy.",
            f"JSON の {error.lineno} 行 {error.colno} 文字目が壊れています。入手し直してください。",
        ) from None
    if not (isinstance(records, list) and all(isinstance(record, dict) for record in records)):
        raise UserError(
            "The JSON must be an array with an object for each answer, as in the RIKEN data set.",
            "JSON は、理研データセットのように解答ごとのオブジェクトの配列にしてください。",
        )
    limits.check_rows(len(records) + 1)
    return records


def _header(keys: Sequence[str], tokens: str | None, wanted: Sequence[str]) -> list[str]:
    """A file holds one question, so its ID and its answer take whatever names the rubric uses."""
    asked = {name_key(name) for name in wanted}
    names = {key: key if name_key(key) in asked else key.removesuffix(_SCORE) for key in keys}
    if tokens:
        known = {name_key(name) for key, name in names.items() if key != tokens}
        unknown = [name for name in wanted[1:] if name_key(name) not in known]
        names[tokens] = unknown[0] if unknown else "answer"
        if wanted and "id" in names and name_key(wanted[0]) not in known:
            names["id"] = wanted[0]
    return [encodable(name) for name in names.values()]


def _shown(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_shown, value))
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else encodable(str(value))
