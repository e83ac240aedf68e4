"""The language of a question's answers, and the pivots to take them through."""

import re
from collections.abc import Collection, Sequence

from inference.text import fold

SOURCE_LANGUAGES = {"ja": "Japanese", "en": "English"}
FIXED_PIVOTS = ("fr", "it", "de", "es")
# The paper does not name its 13. Without the source's own language, these are 13.
_MANY_PIVOTS = (*FIXED_PIVOTS, "en", "ja", "pt", "nl", "pl", "ru", "ro", "cs", "zh", "ko")

KANA = re.compile(r"[ぁ-ゖァ-ヺ]")
_HAN = re.compile(r"[一-鿿]")
_LATIN = re.compile(r"[a-z]")
_ENGLISH = re.compile(
    r"\b(?:the|and|of|to|is|it|that|are|they|this|with|be|you|have|not|would|because|from|she)\b"
)


def language_of(answers: Sequence[str]) -> str | None:
    """By script, and English by its commonest words."""
    text = fold(" ".join(answers))
    letters = sum(map(str.isalpha, text))
    kana, han, latin = (len(script.findall(text)) for script in (KANA, _HAN, _LATIN))
    # Chinese has no kana, and Japanese answers in science may be largely formulas.
    if kana > 0.1 * han and kana + han > 0.15 * letters:
        return "ja"
    english = len(_ENGLISH.findall(text)) > 0.08 * len(text.split())
    return "en" if latin > 0.8 * letters and english else None


def default_pivots(selection: str, language: str, known: Collection[str]) -> tuple[str, ...]:
    wanted = FIXED_PIVOTS if selection == "fixed" else _MANY_PIVOTS
    return tuple(pivot for pivot in wanted if pivot != language and pivot in known)
