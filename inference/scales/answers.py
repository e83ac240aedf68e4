"""One person's answers, a text for each prompt."""

import unicodedata
from collections.abc import Sequence
from itertools import product

from inference.text import is_blank

Answers = Sequence[str]
# Which prompts were answered.
Pattern = tuple[bool, ...]

MOST_PROMPTS = 8


def pattern_of(answers: Answers) -> Pattern:
    return tuple(not is_blank(answer) for answer in answers)


def patterns(prompts: int) -> list[Pattern]:
    """Every way to answer at least one prompt, beginning with all of them."""
    return list(product((True, False), repeat=prompts))[:-1]


def joined(answers: Answers, pattern: Pattern | None = None) -> str:
    """The paper's joined text; `pattern` leaves answers out as if they had not been given."""
    kept = zip(answers, pattern_of(answers), pattern or pattern_of(answers), strict=True)
    return "/".join(answer.strip() for answer, given, wanted in kept if given and wanted)


def length_of(answer: str) -> int:
    """In characters. Pressing the space bar does not make an answer long."""
    return len(" ".join(unicodedata.normalize("NFC", answer).split()))
