"""Pearson's r with its interval. The formulas are in docs/scales.md."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inference.statistics.agreement import Scores, pearson


class Correlation(NamedTuple):
    r: float
    low: float
    high: float
    people: int


def correlate(first: Scores, second: Scores) -> Correlation:
    """Over the people who have both values, with Fisher's 95% interval."""
    both = ~np.isnan(first + second)
    count = int(both.sum())
    return _with_interval(pearson(first[both], second[both]) if count > 2 else math.nan, count, 1)


def correlate_by_fold(first: Scores, second: Scores, folds: NDArray[np.intp]) -> Correlation:
    """The mean of the folds' r. A fold that has none is left out."""
    parts = [correlate(first[folds == k], second[folds == k]) for k in np.unique(folds)]
    parts = [part for part in parts if not math.isnan(part.r)]
    mean = sum(part.r for part in parts) / len(parts) if parts else math.nan
    return _with_interval(mean, sum(part.people for part in parts), len(parts))


def _with_interval(r: float, people: int, folds: int) -> Correlation:
    if people <= 3 * folds or not abs(r) < 1:
        return Correlation(r, math.nan, math.nan, people)
    z, margin = math.atanh(r), 1.959964 / math.sqrt(people - 3 * folds)
    return Correlation(r, math.tanh(z - margin), math.tanh(z + margin), people)
