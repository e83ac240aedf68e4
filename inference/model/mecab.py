"""Japanese word splitting as BertJapaneseTokenizer does it, keeping each word's place."""

import shlex
import threading
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

Span = tuple[int, int]

# A tagger reuses one lattice, so only one thread may use it at a time.
_TAGGER_LOCK = threading.Lock()


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    dictionary = Path(unidic_lite.DICDIR)
    settings = dictionary / "mecabrc"
    return fugashi.GenericTagger(
        shlex.join(["-d", dictionary.as_posix(), "-r", settings.as_posix()])
    )


def split_words(text: str) -> str:
    """The NFKC text with a space between its words."""
    with _TAGGER_LOCK:
        words = [word.surface for word in _tagger()(unicodedata.normalize("NFKC", text))]
    return " ".join(" ".join(words).split())


def original_spans(text: str, spaced: str, spans: list[Span]) -> list[Span]:
    """Turn spans of `split_words(text)` into spans of the text as it was typed."""
    origins = [origin for character, origin in _normalised(text) if not character.isspace()]
    # Splitting only adds and removes white space, so the other characters pair off in order.
    places, seen = [], 0
    for character in spaced:
        places.append(origins[min(seen, len(origins) - 1)])
        seen += character != " "
    return [(places[start][0], places[end - 1][1]) if end else (0, 0) for start, end in spans]


def _normalised(text: str) -> list[tuple[str, Span]]:
    """Each NFKC character with the span of the characters that it came from."""
    if unicodedata.is_normalized("NFKC", text):
        return [(character, (i, i + 1)) for i, character in enumerate(text)]

    def nfkc(part: str) -> str:
        return unicodedata.normalize("NFKC", part)

    characters: list[tuple[str, Span]] = []
    start = 0
    for end in range(1, len(text) + 1):
        piece, following = text[start:end], text[end : end + 1]
        joins = following and (
            unicodedata.combining(nfkc(following)[0])
            or nfkc(piece + following) != nfkc(piece) + nfkc(following)
        )
        if not joins:
            characters += [(character, (start, end)) for character in nfkc(piece)]
            start = end
    return characters
