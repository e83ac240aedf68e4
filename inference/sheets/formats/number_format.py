"""Show a stored number as Excel does, so that 101 under the format 00000 is the ID 00101."""

import math
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from inference.sheets.formats.date_format import DATE_TOKEN, show_date
from inference.sheets.grid import Broken, Number

# The formats that a file names by number alone, as Japanese Excel shows them.
BUILT_IN = {
    **dict(enumerate(["General", "0", "0.00", "#,##0", "#,##0.00"])),
    **dict(enumerate(["0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", "yyyy/m/d"], start=9)),
    **dict(enumerate(["d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM"], start=15)),
    **dict(enumerate(["h:mm", "h:mm:ss", "yyyy/m/d h:mm"], start=20)),
    **dict.fromkeys([27, 28, 29, 31, 36, 50, 51, 54, 57, 58], "yyyy年m月d日"),
    **dict.fromkeys([34, 52, 55], "yyyy年m月"),
    **dict.fromkeys([35, 53, 56], "m月d日"),
    **{30: "m/d/yy", 32: "h時mm分", 33: "h時mm分ss秒", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss"},
    **{37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00"},
}

_TOKEN = re.compile(
    rf'"[^"]*"|[\\_*].|\[[^\]]*\]|General|G/標準|E[+-]0+|{DATE_TOKEN}|.', re.IGNORECASE
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
_LONGEST_CODE = 255
_ROUNDING = Context(prec=1200, rounding=ROUND_HALF_UP)


def show_number(value: float, code: str = "General", *, from_1904: bool = False) -> str:
    if not math.isfinite(value):
        return Broken("#NUM!")
    plain = _general(value)
    if code == "General":
        return plain
    tokens, signed = _section(_sections(code), value)
    if any(re.fullmatch(DATE_TOKEN, token, re.IGNORECASE) for token in tokens):
        parts = [(token, _literal(token)) for token in tokens]
        return show_date(value + 1462 * from_1904, parts) or plain
    shown = ("-" * signed + _show_magnitude(abs(value), tokens)).strip()
    if "[dbnum3]" in code.lower():
        shown = shown.translate(_FULL_WIDTH)
    # A format that hides a value must not turn an answer into a blank.
    return Number(shown, value) if shown != plain and re.search(r"\d", shown) else plain


def show_text(text: str, code: str) -> str:
    if (
        not text
        or code == "@"
        or "@" not in code
        or (tokens := _sections(code)[-1]).count("@") != 1
    ):
        return text
    return "".join(text if token == "@" else _literal(token) for token in tokens)


def _general(value: float) -> str:
    return str(int(value)) if value == int(value) and abs(value) < 1e21 else f"{value:.15g}"


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _section(sections: list[list[str]], value: float) -> tuple[list[str], bool]:
    """The part of a format that applies, and whether a minus sign goes before it."""
    conditions = [_CONDITION.search("".join(tokens)) for tokens in sections]
    if any(conditions):
        for tokens, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARISONS[condition[1]](value, float(condition[2])):
                return tokens, value < 0
    position = 1 if value < 0 else 2 if value == 0 else 0
    if 0 < position < len(sections) and "@" not in sections[position]:
        return sections[position], False
    return sections[0], value < 0


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in "[_*":
        return ""
    return token[1:-1] if token[0] == '"' else token.removeprefix("\\")


def _show_magnitude(value: float, tokens: list[str]) -> str:
    if not any(token in _DIGITS for token in tokens):
        general = ("general", "g/標準", "@")
        return "".join(_general(value) if t.lower() in general else _literal(t) for t in tokens)
    if "/" in tokens and "?" in tokens:
        return _show_fraction(value, "".join(tokens))
    point = tokens.index(".") if "." in tokens else len(tokens)
    before, after = tokens[:point], tokens[point + 1 :]
    places = sum(token in _DIGITS for token in after)
    if any(token.upper().startswith(("E+", "E-")) for token in tokens):
        return f"{value:.{places}E}"
    exact = Decimal(f"{value:.15g}").scaleb(2 * tokens.count("%"))
    rounded = _ROUNDING.quantize(exact, Decimal(1).scaleb(-places))
    whole, _, decimals = f"{rounded:f}".partition(".")
    return _fill_whole(whole.lstrip("0"), before) + _fill_decimals(decimals.rstrip("0"), after)


def _fill_whole(digits: str, tokens: list[str]) -> str:
    """Digits take their places from the right, and the first place takes all that are left."""
    first = next((at for at, token in enumerate(tokens) if token in _DIGITS), None)
    if first is None:
        return "".join(map(_literal, tokens)) + digits
    remaining = list(f"{int(digits):,}" if digits and "," in tokens else digits)
    shown = []
    for at, token in reversed(list(enumerate(tokens))):
        if token in _DIGITS:
            shown.append(remaining.pop() if remaining else "0" * (token == "0"))
            while remaining and (at == first or remaining[-1] == ","):
                shown.append(remaining.pop())
        elif token != ",":
            shown.append(_literal(token))
    return "".join(reversed(shown))


def _fill_decimals(digits: str, tokens: list[str]) -> str:
    remaining = iter(digits)
    shown = [next(remaining, "0" * (t == "0")) if t in _DIGITS else _literal(t) for t in tokens]
    return "." * bool(digits or "0" in tokens) + "".join(shown)


def _show_fraction(value: float, code: str) -> str:
    above, _, below = code.partition("/")
    whole = int(value) if re.search(r"[#0]\\? ", above) else 0
    if fixed := re.match(r"[1-9]\d*", below):
        denominator = int(fixed[0])
        numerator = round((value - whole) * denominator)
    else:
        nearest = Fraction(value - whole).limit_denominator(10 ** max(below.count("?"), 1) - 1)
        numerator, denominator = nearest.as_integer_ratio()
    return f"{whole or ''} {numerator}/{denominator}" if numerator else str(whole)
