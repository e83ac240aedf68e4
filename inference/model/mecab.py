"""Japanese word splitting as BertJapaneseTokenizer does it, keeping each word's place."""

import shlex
import threading
import unicodedata
from collections.abc import Iterable
from functools import cache, partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

Span = tuple[int, int]

# A tagger reuses one lattice, so only one thread may use it at a time.
_TAGGER_LOCK = threading.Lock()

_nfkc = partial(unicodedata.normalize, "NFKC")


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    dictionary = Path(unidic_lite.DICDIR)
    settings = dictionary / "mecabrc"
    return fugashi.GenericTagger(
        shlex.join(["-Owakati", "-d", dictionary.as_posix(), "-r", settings.as_posix()])
    )


def split_words(text: str) -> str:
    """The NFKC text with a space between its words."""
    with _TAGGER_LOCK:
        spaced = _tagger().parse(_nfkc(text))
    return " ".join(spaced.split())


def original_spans(text: str, spaced: str, spans: list[Span]) -> list[Span]:
    """Turn spans of `split_words(text)` into spans of the text as it was typed."""
    origins = [origin for character, origin in _normalised(text) if not character.isspace()]
    # Splitting only adds and removes white space, so the other characters pair off in order.
    before = list(accumulate(map(" ".__ne__, spaced), initial=0))
    return [
        (origins[before[start]][0], origins[before[end] - 1][1]) if end else (0, 0)
        for start, end in spans
    ]


def _normalised(text: str) -> Iterable[tuple[str, Span]]:
    """Each NFKC character with the span of the characters that it came from."""
    singly = list(map(_nfkc, text))
    if list(_nfkc(text)) == singly:
        return zip(singly, pairwise(range(len(text) + 1)), strict=True)
    characters: list[tuple[str, Span]] = []
    start = 0
    for end in range(1, len(text) + 1):
        piece, following = text[start:end], text[end : end + 1]
        joins = following and (
            unicodedata.combining(_nfkc(following)[0])
            or _nfkc(piece + following) != _nfkc(piece) + _nfkc(following)
        )
        if not joins:
            characters += [(character, (start, end)) for character in _nfkc(piece)]
            start = end
    return characters
