"""What counts as blank, and as the same answer."""

import unicodedata


def is_blank(answer: str) -> bool:
    """Nothing but white space and invisible formatting characters."""
    return all(c.isspace() or unicodedata.category(c) == "Cf" for c in answer)


def fold(answer: str) -> str:
    """The answer without differences of width, case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", answer).casefold().split())


def bare(answer: str) -> str:
    """The folded answer's letters and digits alone."""
    return "".join(filter(str.isalnum, fold(answer)))
