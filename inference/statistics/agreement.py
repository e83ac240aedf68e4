"""How well two columns of scores agree. The formulas are in docs/model-report.md."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Scores = NDArray[np.float64]


def quadratic_kappa(human: ArrayLike, other: ArrayLike) -> float:
    """QWK on the scores' own values, so that uneven levels weigh what they cost in points."""
    a, b = np.asarray(human, float), np.asarray(other, float)
    by_chance = a.var() + b.var() + (a.mean() - b.mean()) ** 2
    return float(1 - np.mean((a - b) ** 2) / by_chance) if by_chance else float("nan")


def pearson(first: ArrayLike, second: ArrayLike) -> float:
    a, b = np.asarray(first, float), np.asarray(second, float)
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) and np.ptp(b) else float("nan")


def accuracy(human: ArrayLike, other: ArrayLike) -> float:
    return float(np.mean(np.asarray(human) == np.asarray(other)))


def standardised_mean_difference(human: ArrayLike, other: ArrayLike) -> float:
    a, b = np.asarray(human, float), np.asarray(other, float)
    return float((b.mean() - a.mean()) / a.std(ddof=1)) if np.ptp(a) else float("nan")


def confusion(human: ArrayLike, other: ArrayLike, levels: Sequence[float]) -> NDArray[np.int64]:
    """Counts with a row for each human score and a column for each other score."""
    counts = np.zeros((len(levels), len(levels)), np.int64)
    np.add.at(counts, (np.searchsorted(levels, human), np.searchsorted(levels, other)), 1)
    return counts


def precision_recall(human: ArrayLike, other: ArrayLike) -> tuple[float, float]:
    """Macro averages over the scores that people gave; a score never suggested has precision 0."""
    counts = confusion(human, other, list(np.union1d(human, other)))
    given = counts.sum(1) > 0
    right = counts.diagonal()[given]
    precision = right / np.maximum(counts.sum(0)[given], 1)
    return float(precision.mean()), float((right / counts.sum(1)[given]).mean())


def bootstrap_interval(
    metric: Callable[[Scores, Scores], float], first: ArrayLike, second: ArrayLike
) -> tuple[float, float]:
    """A seeded 95% percentile interval over 1,000 resamples of the rows."""
    a, b = np.asarray(first, float), np.asarray(second, float)
    random = np.random.default_rng(0)
    resamples = (random.integers(len(a), size=len(a)) for _ in range(1000))
    values = np.array([metric(a[rows], b[rows]) for rows in resamples])
    if np.isnan(values).all():
        return float("nan"), float("nan")
    low, high = np.nanquantile(values, [0.025, 0.975])
    return float(low), float(high)
