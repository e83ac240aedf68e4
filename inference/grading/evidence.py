"""The part of an answer that earned an item's score."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.grading.ngrams import Ngrams, Span, split_units
from inference.model.tokenizer import Tokens

# A clause next to the strongest one joins the span when it weighs at least this share of it.
_NEIGHBOUR_SHARE = 0.5


def find_evidence(
    answers: Sequence[str],
    texts: Sequence[Tokens],
    attention: Sequence[NDArray[np.float32]],
    ngrams: Ngrams,
    focus: NDArray[np.float64],
) -> list[list[Span]]:
    """For each answer and item, the clauses that the item's attention and focus rest on."""
    found = []
    first_unit = 0
    for answer, tokens, weights, units in zip(answers, texts, attention, ngrams.spans, strict=True):
        about = focus[first_unit : first_unit + len(units)]
        first_unit += len(units)
        clauses = split_units(answer, "clause")
        if len(clauses) == 1:
            found.append([_trimmed(answer, 0, len(answer))] * focus.shape[1])
            continue
        starts = [start for start, _ in clauses]
        clause_of_token = np.searchsorted(starts, tokens.spans[1:-1, 1] - 1, side="right") - 1
        masses = np.full((len(clauses), focus.shape[1]), 0.02)
        np.add.at(masses, clause_of_token.clip(0), weights[1:-1])
        unit_of_clause = np.searchsorted([end for _, end in units], starts, side="right")
        masses *= about[unit_of_clause]
        sentence_starts = {start for start, _ in split_units(answer, "sentence")}
        found.append(
            [_around_peak(answer, clauses, sentence_starts, mass) for mass in masses.T.tolist()]
        )
    return found


def _around_peak(
    answer: str, clauses: list[Span], sentence_starts: set[int], masses: list[float]
) -> Span:
    first = last = masses.index(max(masses))
    enough = _NEIGHBOUR_SHARE * masses[first]
    while clauses[first][0] not in sentence_starts and masses[first - 1] >= enough:
        first -= 1
    while (
        last + 1 < len(clauses)
        and clauses[last + 1][0] not in sentence_starts
        and masses[last + 1] >= enough
    ):
        last += 1
    return _trimmed(answer, clauses[first][0], clauses[last][1])


def _trimmed(answer: str, start: int, end: int) -> Span:
    text = answer[start:end]
    if not text.strip():
        return start, end
    return start + len(text) - len(text.lstrip()), start + len(text.rstrip())
