"""Cuts answers into sentences: given several at once, translators tend to leave some out."""

import re
from collections.abc import Iterator

from inference.text import is_blank

# About 60 English words or 120 Japanese characters.
_LONGEST_BYTES = 360
_BOUNDARY = re.compile(
    r"""
      \n
    | (?<=[。｡！？!?]) (?![。｡！？!?」』）)"'”’])
    | (?<=．) (?!(?<=\d．)\d) (?![．」』）])
    # Candidates often leave out the space after a full stop.
    | (?<=\.) (?: (?<!\b[A-Za-z]\.) | (?<=\d[ ][A-Za-z]\.) )  # a unit, but no initial
      (?<!\b(?:Mr|Ms|Dr|vs)\.) (?<!\bMrs\.)
      (?= \s | [A-Z] | [^\x00-\u2e7f] | (?<=[^\W\d]\.)\d )
    """,
    re.VERBOSE,
)
_PAUSES = (re.compile(r"[、，；;]|[,:]\s"), re.compile(r"\s"), re.compile(r"."))


def split_sentences(answer: str) -> list[str]:
    pieces = (piece for part in _BOUNDARY.split(answer) for piece in _short_pieces(part))
    return [" ".join(piece.split()) for piece in pieces if not is_blank(piece)]


def join_sentences(sentences: list[str], language: str) -> str:
    return ("" if language == "ja" else " ").join(filter(None, sentences))


def has_words(sentence: str) -> bool:
    """A list's `1.` or a lone arrow has nothing to translate."""
    return any(map(str.isalpha, sentence))


def _short_pieces(sentence: str) -> Iterator[str]:
    """A run-on sentence is halved at the best pause near its middle."""
    size = len(sentence)
    if len(sentence.encode(errors="replace")) <= _LONGEST_BYTES:
        yield sentence
        return
    found = (
        [m.end() for m in pause.finditer(sentence, size // 4, size * 3 // 4)] for pause in _PAUSES
    )
    cut = min(next(filter(None, found)), key=lambda end: abs(end - size // 2))
    yield from _short_pieces(sentence[:cut])
    yield from _short_pieces(sentence[cut:])
