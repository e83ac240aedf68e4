"""Why a round trip is dropped, and the checks that need only its text."""

import re
from enum import StrEnum

from inference.grading.negation import negations
from inference.text import bare, fold
from training.augmentation.languages import KANA
from training.augmentation.numerals import same_numbers
from training.augmentation.round_trips import RoundTrip


class Reason(StrEnum):
    """In the order of checking: a round trip is dropped for the first that applies."""

    EMPTY = "empty"
    LOOPING = "looping"
    WRONG_LANGUAGE = "wrong language"
    NUMBERS = "numbers changed"
    NEGATION = "negation changed"
    SHORTENED = "cut short"
    COPY = "copy"
    TOO_FAR = "below the band"
    TOO_NEAR = "above the band"
    QUOTA = "over the quota"
    RANK = "outside the top N"


_JAPANESE = re.compile(r"[ぁ-ヿ々〆一-鿿]")
_WORD = re.compile(r"[^\W\d_]{2,}")
# Two English words or four Japanese characters.
_WINDOW_BYTES = 12


def defect(trip: RoundTrip) -> Reason | None:
    """One broken sentence is enough: it may be the one that earned the mark."""
    sentences = zip(trip.written, trip.abroad, trip.returned, strict=True)
    found = {_sentence_defect(*sentence, trip.language) for sentence in sentences}
    return next((reason for reason in Reason if reason in found), None)


def _sentence_defect(written: str, abroad: str, returned: str, language: str) -> Reason | None:
    if returned == written:
        return None
    if not bare(returned):
        return Reason.EMPTY
    if _loops(written, returned):
        return Reason.LOOPING
    if _is_foreign(written, abroad, returned, language):
        return Reason.WRONG_LANGUAGE
    if not same_numbers(written, returned):
        return Reason.NUMBERS
    if len(negations(written)) != len(negations(returned)):
        return Reason.NEGATION
    return Reason.SHORTENED if len(bare(returned)) < 0.5 * len(bare(written)) else None


def _loops(written: str, returned: str) -> bool:
    def repeated_bytes(sentence: str) -> int:
        text = fold(sentence).encode(errors="replace")
        windows = [text[k : k + _WINDOW_BYTES] for k in range(len(text) - _WINDOW_BYTES + 1)]
        return len(windows) - len(set(windows))

    added = repeated_bytes(returned) - repeated_bytes(written)
    return added > 0.2 * len(returned.encode(errors="replace"))


def _is_foreign(written: str, abroad: str, returned: str, language: str) -> bool:
    written, abroad, returned = fold(written), fold(abroad), fold(returned)
    new_letters = {c for c in set(returned) - set(written) if c.isalpha() and not c.isascii()}
    if language == "ja":
        return (
            not all(map(_JAPANESE.match, new_letters))
            or _japanese_share(returned) < 0.6 * _japanese_share(written)
            # Chinese
            or (len(KANA.findall(written)) >= 3 and not KANA.search(returned))
        )
    words = _WORD.findall(returned)
    untranslated = set(_WORD.findall(abroad)) - set(_WORD.findall(written))
    return bool(new_letters) or sum(word in untranslated for word in words) > 0.25 * len(words)


def _japanese_share(sentence: str) -> float:
    return len(_JAPANESE.findall(sentence)) / max(1, sum(map(str.isalpha, sentence)))
