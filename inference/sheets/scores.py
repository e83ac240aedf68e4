"""Scores and numbers as people type them."""

import math
import re
import unicodedata
from typing import TYPE_CHECKING

from inference.errors import UserError
from inference.sheets.grid import Number
from inference.sheets.names import one_line
from inference.text import is_blank

if TYPE_CHECKING:
    from inference.rubric import Item

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_UNIT = r"(?: ?(?:点|points?|pts?\.?))?"
_NUMBER = re.compile(rf"({_DECIMAL}){_UNIT}(?: ?/ ?({_DECIMAL}){_UNIT})?")
_THOUSANDS = re.compile(r"[+-]?\d{1,3}(?:(?:,\d{3}){2,}(?:\.\d+)?|,\d{3}\.\d+)")
_MISSING = re.compile(
    r"(?:[-—―ー‐]+|n/?a|nan|null|未採点|保留|欠席?|not yet graded|requires grading)?"
    r"(?: ?/ ?[\d.]+)?"
)
_CORRECT, _PARTIAL, _INCORRECT = "○〇◯◎⭕", "△▲", "×✕✖✗✘❌☓x"


def parse_number(cell: str, *, decimal_comma: bool = False) -> float | None:
    """None where the cell says that there is no number."""
    if isinstance(cell, Number):
        return cell.value
    text = _plain(cell, decimal_comma)
    if is_blank(text) or _MISSING.fullmatch(text):
        return None
    found = _NUMBER.fullmatch(text)
    # 1/2 could be a half or one out of two, but a form's 1.00 / 2 is the latter.
    if not found or not math.isfinite(float(found[1])) or (found[2] and " /" not in text):
        raise UserError(
            f'"{one_line(cell, 20)}" is not a plain number. Type one such as 2 or 1.5, '
            "or leave the cell empty.",
            f"「{one_line(cell, 20)}」は数値として読めません。2 や 1.5 のように入力するか、"
            "空欄にしてください。",
        )
    return float(found[1])


def parse_score(cell: str, item: "Item", *, decimal_comma: bool = False) -> float | None:
    """None is unmarked."""
    text = _plain(cell, decimal_comma)
    if len(text) == 1 and text in _CORRECT + _PARTIAL + _INCORRECT:
        return _symbol_score(text, item)
    if not isinstance(cell, Number) and (found := _NUMBER.fullmatch(text.lstrip(_PARTIAL + " "))):
        score: float | None = float(found[1])
        if found[2] and float(found[2]) != item.points:
            raise UserError(
                f'"{text}" is out of {float(found[2]):g}, but item {item.name} has '
                f"{item.points:g} points. Correct the score or the rubric.",
                f"「{text}」は {float(found[2]):g} 点満点ですが、項目「{item.name}」の配点は "
                f"{item.points:g} 点です。得点か採点基準を直してください。",
            )
    else:
        score = parse_number(str(cell) if "%" in cell else cell, decimal_comma=decimal_comma)
    if score is None:
        return None
    # A deduction is as often typed -1 as 1. Rounding removes what a formula's arithmetic leaves.
    score = abs(score) if item.deduction else score + 0.0
    score = next((level for level in item.levels if abs(level - score) < 1e-9), score)
    if not item.allows(score):
        allowed = ", ".join(f"{s:g}" for s in item.scores) or f"0–{item.points:g}"
        raise UserError(
            f"{score:g} is no score of item {item.name} ({allowed}). Correct it or the rubric.",
            f"{score:g} は項目「{item.name}」の得点（{allowed}）にありません。"
            "得点か採点基準を直してください。",
        )
    return score


def _plain(cell: str, decimal_comma: bool) -> str:
    text = unicodedata.normalize("NFKC", cell).casefold()
    text = re.sub("[\ufe0e\ufe0f\u200b\ufeff]", "", text).replace("−", "-").strip()
    if _THOUSANDS.fullmatch(text):
        return text.replace(",", "")
    # 1,234 could be either, unless the file's semicolons show that commas are decimal.
    return re.sub(r"(?<=\d),(?=\d)" if decimal_comma else r"(?<=\d),(?=\d\d?\b)", ".", text)


def _symbol_score(symbol: str, item: "Item") -> float:
    between = item.levels[1:-1] or ((item.points / 2,) if not item.scores else ())
    if item.deduction or (symbol in _PARTIAL and len(between) != 1):
        raise UserError(
            f"{symbol} does not say how many points item {item.name} gets. Type the number.",
            f"{symbol} だけでは項目「{item.name}」の点数が決まりません。数値で入力してください。",
        )
    return between[0] if symbol in _PARTIAL else item.points if symbol in _CORRECT else 0.0
