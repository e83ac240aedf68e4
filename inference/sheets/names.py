"""When two column names are the same name."""

import re
import unicodedata
from functools import lru_cache

_GAP = r"[\s_\-‐−\u00ad\u200b-\u200f\u2060\ufeff]"
_GAPS = re.compile(f"{_GAP}+")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_BETWEEN_DIGITS = re.compile(rf"(?<=\d){_GAP}+(?=\d)")
_INNER_GAPS = re.compile(rf"(?<=\S){_GAP}+(?=\S)")
# What headers add to a name without making it another: (2点), (40字以内), a * for "required",
# Moodle's /10.00 and manaba's leading #.
_REMARK = re.compile(
    r"(?:[(\[【][^()]{0,12}?(?:\d(?:点|字|文字|桁|points?|pts?)|必須|required|半角)[^()]{0,12}[)\]】]"
    r"|[*:]|/\d+\.\d\d)$|^[#*]"
)


def squeeze(text: str) -> str:
    """A rough key that can be taken of a whole row at once."""
    return _GAPS.sub("", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Width, case and spacing make no difference, but 問1-1 is not 問11, nor is A- A."""
    folded = _INVISIBLE.sub("", unicodedata.normalize("NFKC", name).casefold()).strip()
    return _INNER_GAPS.sub("", _BETWEEN_DIGITS.sub("~", folded))


def bare_key(name: str) -> str:
    return _REMARK.sub("", name_key(name))


def one_line(name: str, longest: int | None = None) -> str:
    """For a message, where a control character could garble the terminal."""
    line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", name).split())
    return line[: longest - 1] + "…" if longest and len(line) > longest else line
