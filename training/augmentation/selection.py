"""The three ways to choose among round trips. Each says why a candidate goes, or None."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inference.text import bare
from training.augmentation.defects import Reason

# Measured from the usual cosine of two different answers (0) to identical ones (1), because
# each encoder crowds its cosines into a range of its own.
_BAND = (0.5, 0.995)
# The share of common character trigrams from which two texts count as one.
_COPY_OVERLAP = 0.9
_LARGEST_QUOTA = 3  # times the mean


@dataclass(frozen=True)
class Candidate:
    source: int  # the row among the originals
    pivot: str
    text: str
    similarity: float
    defect: Reason | None


Verdicts = list[Reason | None]


def select_fixed(candidates: Sequence[Candidate]) -> Verdicts:
    """The paper checks nothing, but an empty text cannot be trained on."""
    return [None if bare(candidate.text) else Reason.EMPTY for candidate in candidates]


def select_similar(candidates: Sequence[Candidate], count: int) -> Verdicts:
    verdicts = select_fixed(candidates)
    usable = [k for k, verdict in enumerate(verdicts) if verdict is None]
    for k in sorted(usable, key=lambda k: -candidates[k].similarity)[count:]:
        verdicts[k] = Reason.RANK
    return verdicts


def default_band(usual: float) -> tuple[float, float]:
    return usual + _BAND[0] * (1 - usual), usual + _BAND[1] * (1 - usual)


def quotas(scores: NDArray[np.float64], count: int) -> NDArray[np.int64]:
    """Shares out `count` variants, in proportion to 1 / sqrt(how common an answer's score is)."""
    rarities = np.full(scores.shape, np.nan)
    for rarity, column in zip(rarities.T, scores.T, strict=True):
        marked = ~np.isnan(column)
        _, classes, sizes = np.unique(column[marked], return_inverse=True, return_counts=True)
        rarity[marked] = np.sqrt(marked.sum() / sizes[classes] / len(sizes))
    weights = np.nanmean(rarities, 1)
    # Each further variant goes to the answer with the most weight for those that it has.
    largest = -(-_LARGEST_QUOTA * count // len(scores))
    claims = weights[:, None] / (np.arange(largest) + 0.5)
    granted = np.argsort(-claims.ravel(), kind="stable")[:count]
    return np.bincount(granted // largest, minlength=len(scores))


def select_balanced(
    candidates: Sequence[Candidate],
    answers: Sequence[str],
    quota_of_answer: NDArray[np.int64],
    band: tuple[float, float],
) -> Verdicts:
    low, high = band
    verdicts = [candidate.defect for candidate in candidates]
    of_source = defaultdict(list)
    for k, candidate in enumerate(candidates):
        if candidate.defect is None:
            of_source[candidate.source].append(k)
    taken = set(map(bare, answers))

    for source, waiting in of_source.items():
        trigrams = {k: _trigrams(candidates[k].text) for k in waiting}
        # With the source, or the nearest of the variants chosen so far.
        overlap = dict.fromkeys(waiting, 0.0)
        latest, room = _trigrams(answers[source]), quota_of_answer[source]
        while waiting:
            for k in waiting:
                overlap[k] = max(overlap[k], len(trigrams[k] & latest) / len(trigrams[k] | latest))
                if overlap[k] >= _COPY_OVERLAP or bare(candidates[k].text) in taken:
                    verdicts[k] = Reason.COPY
                elif not low <= candidates[k].similarity <= high:
                    verdicts[k] = (
                        Reason.TOO_FAR if candidates[k].similarity < low else Reason.TOO_NEAR
                    )
                elif not room:
                    verdicts[k] = Reason.QUOTA
            waiting = [k for k in waiting if verdicts[k] is None]
            if waiting:
                # The most of the source's meaning, in the newest words.
                best = max(
                    waiting, key=lambda k: candidates[k].similarity / (high - low) / 2 - overlap[k]
                )
                waiting.remove(best)
                taken.add(bare(candidates[best].text))
                latest, room = trigrams[best], room - 1
    return verdicts


def _trigrams(text: str) -> set[str]:
    letters = f"  {bare(text)}  "
    return {letters[k : k + 3] for k in range(len(letters) - 2)}
