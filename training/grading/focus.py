"""Finds which part of an answer each item is about, from the scores alone.

Sentences or clauses are clustered into topics, and each item is matched with a different topic:
the one whose wording best explains its scores. Without a decisive gain, no item has a focus.
"""

import warnings
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster.vq import kmeans2
from scipy.optimize import linear_sum_assignment

from inference.grading.ngrams import BUCKETS, Ngrams, Unit
from inference.grading.wording import Focus, topic_shares, unit_vectors
from training.grading.wording import Floats, Ridge, design_matrix, rarity, recurring

_DIMENSIONS = 10
_RESTARTS = 10
_MOST_ANSWERS = 300
# In log likelihood: what the focus must gain over all items, and what one item may lose by it.
_DECISIVE_GAIN = 15.0
_BEARABLE_LOSS = 4.0


def fit_focus(answers: Sequence[str], scores: Floats) -> tuple[Unit, Focus]:
    items = scores.shape[1]
    best: tuple[Unit, Focus] = (
        "sentence",
        Focus(np.zeros((0, BUCKETS), np.float32), np.zeros((0, 0)), np.full(items, -1)),
    )
    if items == 1:
        return best
    rows = np.random.default_rng(0).permutation(len(answers))[:_MOST_ANSWERS]
    answers, targets = [answers[row] for row in rows], _own_parts(scores[rows])
    most = _DECISIVE_GAIN
    for unit in get_args(Unit):
        for gain, focus in _candidates(answers, targets, unit):
            if gain > most:
                most, best = gain, (unit, focus)
    return best


def _own_parts(scores: Floats) -> list[Floats]:
    """Each item's scores less what the others predict: able candidates do well in every topic."""
    scores = np.where(np.isnan(scores), np.nanmean(scores, 0), scores)
    parts = []
    for item, target in enumerate(np.nan_to_num(scores).T):
        others = np.c_[np.ones(len(scores)), np.nan_to_num(np.delete(scores, item, 1))]
        parts.append(target - others @ np.linalg.lstsq(others, target)[0])
    return parts


def _candidates(
    answers: Sequence[str], targets: list[Floats], unit: Unit
) -> Iterator[tuple[float, Focus]]:
    ngrams = Ngrams(answers, unit)
    known = recurring(answers, ngrams)
    if len(ngrams.answer_of_unit) < 1.5 * len(answers) or known.sum() <= _DIMENSIONS:
        return

    def likelihoods(focus: Floats) -> Floats:
        ridge = Ridge(design_matrix(ngrams, focus, known))
        return np.array([ridge.likelihoods(target).max() for target in targets])

    projection = _projection(ngrams, known)
    vectors = unit_vectors(ngrams, projection)
    unfocused = likelihoods(np.ones(len(vectors)))
    items = len(targets)
    random = np.random.default_rng(0)
    for count in range(max(2, items - 1), items + 2):
        topics = max(
            (_cluster(vectors, count, random) for _ in range(_RESTARTS)), key=itemgetter(0)
        )[1]
        gains = np.stack([likelihoods(s) - unfocused for s in topic_shares(vectors, topics).T], 1)
        options = np.hstack([gains, np.full((items, items), -_BEARABLE_LOSS)])
        chosen = linear_sum_assignment(options, maximize=True)[1]
        focus = Focus(projection, topics, np.where(chosen < count, chosen, -1))
        yield float(options[np.arange(items), chosen].sum()), focus


def _projection(ngrams: Ngrams, known: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Latent semantic analysis of the units."""
    units = len(ngrams.answer_of_unit)
    scales = known * rarity(np.bincount(ngrams.buckets, None, BUCKETS), units)
    values = scales[ngrams.buckets]
    values /= np.sqrt(np.maximum(np.bincount(ngrams.units, values**2), 1e-9))[ngrams.units]
    matrix = sparse.csr_array((values, (ngrams.units, ngrams.buckets)), (units, BUCKETS))
    directions = sparse.linalg.svds(matrix, _DIMENSIONS, v0=np.linspace(1, 2, units))[2]
    return np.asarray(directions * scales, np.float32)


def _cluster(vectors: Floats, count: int, random: np.random.Generator) -> tuple[float, Floats]:
    """How tight the topics are, and their directions."""
    with warnings.catch_warnings(action="ignore"):  # an empty cluster is merely a poor candidate
        centres = kmeans2(vectors, count, minit="++", rng=random)[0]
    topics = centres / np.maximum(np.linalg.norm(centres, axis=1, keepdims=True), 1e-9)
    return float((vectors @ topics.T).max(1).mean()), topics
