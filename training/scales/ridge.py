"""Ridge regression with a penalty for each group of features, set by the marginal likelihood."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, optimize, sparse
from scipy.sparse.linalg import LinearOperator, cg

from inference.statistics.agreement import Scores
from training.encoder.loop import Rows

# Penalties are set on this many people at most: that step's time grows with the cube.
TUNING_PEOPLE = 1000
# A few hundred people say which narrow group matters, but hardly which of the wide ones does. So
# the wide groups' log variances are tied closely together, and everything else is held loosely.
_WIDE_FEATURES = 50
_TIED, _LOOSE = 3.0, 0.125
_NARROW_SHARE = 0.003
# Hardly any questionnaire is more reliable than 0.9.
_LEAST_NOISE = 0.1


@dataclass(frozen=True)
class Group:
    """The centred features `values - present @ centres`, kept apart so that sparse stays sparse."""

    values: Any
    present: Scores
    centres: Scores

    def __add__(self, other: "Group") -> "Group":
        present, centres = np.c_[self.present, other.present], np.r_[self.centres, other.centres]
        return Group(self.values + other.values, present, centres)

    def take(self, rows: Rows) -> "Group":
        return Group(self.values[rows], self.present[rows], self.centres)

    def gram(self) -> Scores:
        products = self.values @ self.values.T
        across = (self.values @ self.centres.T - self.present @ self._overlap / 2) @ self.present.T
        dense = products.toarray() if sparse.issparse(products) else products
        return np.asarray(dense - across - across.T)

    def times(self, weights: Scores) -> Scores:
        product = self.values @ weights.astype(self.values.dtype)
        return np.asarray(product - self.present @ (self.centres @ weights))

    def transposed_times(self, duals: Scores) -> Scores:
        product = duals.astype(self.values.dtype) @ self.values
        return np.asarray(product - (duals @ self.present) @ self.centres)

    @property
    def _overlap(self) -> Scores:
        return self.centres @ self.centres.T


def fit_ridge(groups: Sequence[Group], scores: Scores) -> list[Scores]:
    """Each group's weights [features, scales]. NaN in `scores` leaves a person out of a scale."""
    weights = [np.zeros((group.centres.shape[1], scores.shape[1])) for group in groups]
    wide = np.array([len(each) >= _WIDE_FEATURES for each in weights])
    tuned_on, grams = None, np.empty(0)
    for scale, column in enumerate(scores.T):
        rows = np.flatnonzero(~np.isnan(column))
        if not len(rows) or not np.ptp(column[rows]):
            continue
        centred, spread = column[rows] - column[rows].mean(), column[rows].std()
        few = np.sort(np.random.default_rng(0).permutation(len(rows))[:TUNING_PEOPLE])
        if tuned_on is None or not np.array_equal(tuned_on, rows[few]):
            tuned_on = rows[few]
            grams = np.array([group.take(rows[few]).gram() for group in groups])
        variances, noise = _likeliest_variances(grams, wide, centred[few] / spread)
        taken = [group.take(rows) for group in groups]
        if len(few) == len(rows):
            duals = linalg.cho_solve(_factor(grams, variances, noise), centred)
        else:
            duals = _solve_iteratively(taken, variances, noise, centred)
        for into, group, variance in zip(weights, taken, variances, strict=True):
            into[:, scale] = variance * group.transposed_times(duals)
    return weights


def _factor(grams: Scores, variances: Scores, noise: float) -> tuple[Scores, bool]:
    covariance = np.tensordot(variances, grams, 1)
    covariance[np.diag_indices(len(covariance))] += noise
    return linalg.cholesky(covariance, lower=True, check_finite=False), True


def _likeliest_variances(
    grams: Scores, wide: NDArray[np.bool_], scores: Scores
) -> tuple[Scores, float]:
    """Of each group's weights and of the noise, for scores of variance 1."""
    sizes = np.trace(grams, axis1=1, axis2=2) / len(scores)
    # A group that is the same for everyone holds only rounding errors.
    units = np.where(sizes > 1e-4, 1 / np.maximum(sizes, 1e-4), 0)
    usual = np.log([*np.where(wide, 0.5 / max(1, wide.sum()), _NARROW_SHARE), 0.3])
    tied = np.r_[wide, False].astype(float)
    together = np.outer(tied, tied) / max(1, wide.sum())
    prior = _TIED * (np.diag(tied) - together) + _LOOSE * (np.diag(1 - tied) + together)

    def cost_and_gradient(logs: Scores) -> tuple[float, Scores]:
        variances, noise = np.exp(logs[:-1]) * units, np.exp(logs[-1])
        factor = _factor(grams, variances, noise)
        duals = linalg.cho_solve(factor, scores, check_finite=False)
        lower = linalg.lapack.dpotri(factor[0], lower=True)[0]
        slack = lower + np.tril(lower, -1).T - np.outer(duals, duals)
        by_group = variances * (grams.reshape(len(grams), -1) @ slack.ravel())
        cost = scores @ duals / 2 + np.log(factor[0].diagonal()).sum()
        gradient = np.r_[by_group, noise * slack.trace()] / 2
        pull = prior @ (logs - usual)
        return cost + pull @ (logs - usual), gradient + 2 * pull

    bounds = [*[(-12.0, 2.0)] * len(grams), (np.log(_LEAST_NOISE), 1.0)]
    options = {"maxiter": 30, "ftol": 1e-4}
    best = optimize.minimize(cost_and_gradient, usual, jac=True, bounds=bounds, options=options).x
    return np.exp(best[:-1]) * units, float(np.exp(best[-1]))


def _solve_iteratively(
    groups: Sequence[Group], variances: Scores, noise: float, scores: Scores
) -> Scores:
    """Needs no people-by-people matrix."""

    def covariance_times(duals: Scores) -> Scores:
        parts = zip(groups, variances, strict=True)
        return noise * duals + sum(v * g.times(g.transposed_times(duals)) for g, v in parts)

    operator = LinearOperator((len(scores),) * 2, covariance_times, dtype=float)
    return np.asarray(cg(operator, scores, rtol=1e-3)[0])
