"""IDs as they are displayed, and what spreadsheets do to them."""

import re
import unicodedata
from decimal import Decimal

from inference.sheets.escapes import composed

_EDGES = re.compile(r"^[\s\u200b-\u200f\u2060\ufeff]+|[\s\u200b-\u200f\u2060\ufeff]+$")
_CODE = re.compile(r"(?=[^\d@]*[\d@])[\dA-Za-zＡ-Ｚａ-ｚ_.@+－-]+")
_EXPONENT = re.compile(r"\d(?:\.\d+)?[Ee]\+\d\d")
_WHOLE = re.compile(r"(\d+)\.0+")
# Excel turns to an exponent, and drops digits, from twelve digits on.
_SHORTENED_FROM = 10**11


def trim(cell: str) -> str:
    """A lone dash is no ID."""
    if cell.isalnum():
        return cell
    trimmed = composed(_EDGES.sub("", cell.strip()))
    return trimmed if trimmed.strip("-－—―ー") else ""


def is_code(identifier: str) -> bool:
    """Digits, perhaps with Latin letters, or an address: what no total or note is labelled with."""
    return identifier.isdigit() or bool(_CODE.fullmatch(identifier))


def shape(identifier: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "9", identifier.strip()))


def same_person_key(identifier: str) -> str:
    return unicodedata.normalize("NFKC", identifier)


def without_float_spelling(ids: list[str]) -> list[str]:
    """Programs that took IDs for numbers write 101 as 101.0 or 1.01E+02."""
    if all(map(_WHOLE.fullmatch, ids)):
        return [identifier.partition(".")[0] for identifier in ids]
    return [_spelled_out(identifier) if "+" in identifier else identifier for identifier in ids]


def has_lost_digits(identifier: str) -> bool:
    return "+" in identifier and bool(_EXPONENT.fullmatch(identifier))


def _spelled_out(identifier: str) -> str:
    if _EXPONENT.fullmatch(identifier):
        number = Decimal(identifier)
        whole = str(int(number))
        if number == int(number) and (
            number < _SHORTENED_FROM or len(number.as_tuple().digits) >= len(whole)
        ):
            return whole
    return identifier
