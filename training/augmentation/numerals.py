"""Whether two sentences state the same numbers, in digits, English words or kanji."""

import re
from collections import Counter
from decimal import Decimal

from inference.text import fold

_UNITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_TEENS = [
    "eleven",
    "twelve",
    *(f"{stem}teen" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")),
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")
_VALUES = {word: value for value, word in enumerate(_UNITS + _TEENS)}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS, 2)}
_FACTORS = {"十": 10, "百": 100, "千": 1000, "hundred": 100}
_GROUP_FACTORS = {"万": 10**4, "億": 10**8, "thousand": 10**3, "million": 10**6, "billion": 10**9}

_DIGITS = r"(?:[0-9]+(?:,[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?|(?<![0-9a-z.])\.[0-9]+)"
_SCALE = r"(?:hundred|thousand|million|billion)\b"
_WORDS = rf"(?:(?:{'|'.join(_TENS)})[ -])?(?:{'|'.join(_VALUES)})\b"
_NUMBER = re.compile(
    rf"""
    (?P<minus> (?<![0-9a-z)])[-−](?=[0-9]) | \bminus[ ] | マイナス )?
    (?P<size>
        (?: {_DIGITS} | \b{_WORDS} | \b{_SCALE} ) (?: [ ]{_SCALE} (?:[ ]{_WORDS})? )*
        (?![0-9.,]*[十百千万億])
      | (?: {_DIGITS} | [〇一二三四五六七八九十百千万億] )+
    )
    """,
    re.VERBOSE,
)
_PART = re.compile(rf"{_DIGITS}|[a-z]+|[十百千万億]")
# "The one that", 一方 and 十分 are no numbers, but they may be how a translator spells one.
_DOUBTFUL = ("one", "一", "十")


def same_numbers(first: str, second: str) -> bool:
    (stated, doubtful), (other_stated, other_doubtful) = _numbers(first), _numbers(second)
    return stated <= other_stated + other_doubtful and other_stated <= stated + doubtful


def _numbers(sentence: str) -> tuple[Counter[Decimal], Counter[Decimal]]:
    stated: Counter[Decimal] = Counter()
    doubtful: Counter[Decimal] = Counter()
    for found in _NUMBER.finditer(fold(sentence)):
        value = _value(found["size"]) * (-1 if found["minus"] else 1)
        (doubtful if found[0] in _DOUBTFUL else stated)[value] += 1
    return stated, doubtful


def _value(size: str) -> Decimal:
    total = group = pending = Decimal(0)
    for part in _PART.findall(size.translate(_KANJI_DIGITS)):
        if part in _FACTORS:
            group, pending = group + (pending or 1) * _FACTORS[part], Decimal(0)
        elif part in _GROUP_FACTORS:
            total += (group + pending or 1) * _GROUP_FACTORS[part]
            group = pending = Decimal(0)
        else:
            pending += _VALUES[part] if part in _VALUES else Decimal(part.replace(",", ""))
    return total + group + pending
