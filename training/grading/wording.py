"""Fits the n-gram model: a ridge regression tuned by its marginal likelihood."""

from collections.abc import Sequence
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from inference.grading.ngrams import BUCKETS, SHORT, Ngrams, Style
from inference.grading.wording import Wording, unit_weights
from training.folds import twin_groups

Floats = NDArray[np.float64]

_PENALTIES = np.array([0.1, 0.2, 0.4, 0.8, 1.6, 3.2])
# The fit is cubic in the rows, and gains little from more than these.
_MOST_ROWS = 3000
# What only one candidate wrote is left out: it is of little use, and theirs alone.
_FEWEST_WRITERS = 2
# Each with whether rare n-grams count for more.
_STYLES = (
    (SHORT, False),
    (Style(longest=4, damping=0.0), False),  # for scores that add up the points made
    (Style(longest=6, damping=0.0), True),  # for technical terms in an alphabet
)


def group_counts(
    answers: Sequence[str], owners: NDArray[np.int64], buckets: NDArray[np.int64]
) -> NDArray[np.int64]:
    """For each bucket, in how many different answers it occurs."""
    pairs = np.unique(twin_groups(answers)[owners] * BUCKETS + buckets)
    return np.bincount(pairs % BUCKETS, minlength=BUCKETS)


def recurring(answers: Sequence[str], ngrams: Ngrams) -> NDArray[np.bool_]:
    counts = group_counts(answers, ngrams.pair_answers, ngrams.pair_buckets)
    return np.asarray(counts >= _FEWEST_WRITERS)


def rarity(counts: NDArray[np.int64], texts: int) -> Floats:
    """Each bucket's inverse document frequency."""
    return np.asarray(1 + np.log((1 + texts) / (1 + counts)))


def design_matrix(ngrams: Ngrams, focus: Floats, known: NDArray[np.bool_]) -> sparse.csr_array:
    values = ngrams.features(unit_weights(focus), known)
    matrix = sparse.csr_array(
        (values, (ngrams.pair_answers, ngrams.pair_buckets)), (len(ngrams.spans), BUCKETS)
    )
    matrix.eliminate_zeros()
    return matrix


class Ridge:
    def __init__(self, matrix: sparse.csr_array) -> None:
        self._matrix = matrix
        kernel = (matrix @ matrix.T).toarray()
        kernel += kernel.mean() - kernel.mean(0) - kernel.mean(1)[:, None]
        self._scale = max(float(np.trace(kernel)) / len(kernel), 1e-9)
        self._values, self._vectors = np.linalg.eigh(kernel / self._scale)

    def likelihoods(self, target: Floats) -> Floats:
        """The log marginal likelihood for each penalty, up to a constant."""
        variances = self._values + _PENALTIES[:, None]
        misfit = ((self._vectors.T @ (target - target.mean())) ** 2 / variances).sum(1)
        return np.asarray(-(len(target) * np.log(misfit + 1e-9) + np.log(variances).sum(1)) / 2)

    def solve(self, target: Floats) -> tuple[Floats, float]:
        penalty = _PENALTIES[self.likelihoods(target).argmax()]
        rotated = self._vectors.T @ (target - target.mean()) / (self._values + penalty)
        weights = self._matrix.T @ (self._vectors @ rotated) / self._scale
        return weights, float(target.mean() - (self._matrix @ weights).mean())


def fit_wording(answers: Sequence[str], ngrams: Ngrams, focus: Floats, scores: Floats) -> Wording:
    """In the style that best explains the scores."""
    fits = (_fit_style(answers, ngrams, focus, scores, *option) for option in _STYLES)
    return max(fits, key=itemgetter(0))[1]


def _fit_style(
    answers: Sequence[str],
    ngrams: Ngrams,
    focus: Floats,
    scores: Floats,
    style: Style,
    favours_rare: bool,
) -> tuple[float, Wording]:
    """Also gives the log marginal likelihood."""
    ngrams = ngrams.in_style(style)
    counts = group_counts(answers, ngrams.pair_answers, ngrams.pair_buckets)
    known = counts >= _FEWEST_WRITERS
    scales = rarity(counts, len(answers)) ** favours_rare
    likelihood, weights, intercepts = 0.0, [], []
    for about, target in zip(focus.T, scores.T, strict=True):
        rows = np.flatnonzero(~np.isnan(target))
        rows = np.sort(np.random.default_rng(0).permutation(rows)[:_MOST_ROWS])
        ridge = Ridge(design_matrix(ngrams, about, known)[rows] @ sparse.diags_array(scales))
        scaled_weights, intercept = ridge.solve(target[rows])
        likelihood += ridge.likelihoods(target[rows]).max()
        weights.append(scaled_weights * scales)
        intercepts.append(intercept)
    return likelihood, Wording(
        np.array(style), known, np.array(weights, np.float32), np.array(intercepts)
    )
