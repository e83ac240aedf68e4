"""Fits the n-gram model: a ridge regression whose penalty the marginal likelihood chooses."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from inference.grading.ngrams import BUCKETS, Ngrams
from inference.grading.wording import Wording, unit_weights
from training.folds import twin_groups

Floats = NDArray[np.float64]

_PENALTIES = np.array([0.1, 0.2, 0.4, 0.8, 1.6, 3.2])
# The fit is cubic in the rows, and gains little from more than these.
_MOST_ROWS = 3000


def group_counts(
    answers: Sequence[str], owners: NDArray[np.int64], buckets: NDArray[np.int64]
) -> NDArray[np.int64]:
    """For each bucket, in how many different answers it occurs."""
    pairs = np.unique(twin_groups(answers)[owners] * BUCKETS + buckets)
    return np.bincount(pairs % BUCKETS, minlength=BUCKETS)


def recurring(answers: Sequence[str], ngrams: Ngrams) -> NDArray[np.bool_]:
    """What only one candidate wrote is left out: it is of little use, and theirs alone."""
    return np.asarray(group_counts(answers, ngrams.pair_answers, ngrams.pair_buckets) >= 2)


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
    known = recurring(answers, ngrams)
    solutions = []
    for about, target in zip(focus.T, scores.T, strict=True):
        rows = np.flatnonzero(~np.isnan(target))
        rows = np.sort(np.random.default_rng(0).permutation(rows)[:_MOST_ROWS])
        solutions.append(Ridge(design_matrix(ngrams, about, known)[rows]).solve(target[rows]))
    weights, intercepts = zip(*solutions, strict=True)
    return Wording(known, np.array(weights, np.float32), np.array(intercepts))
