"""Fits cut points and confidences to held-out estimates."""

import numpy as np
from scipy.optimize import minimize

from inference.grading.calibration import Calibration, level_chances
from inference.rubric import Item
from training.grading.wording import Floats


def observed_levels(item: Item, scores: Floats) -> Floats:
    return np.union1d([0, item.points], scores[~np.isnan(scores)])


def calibrate(levels: Floats, estimates: Floats, scores: Floats) -> Calibration:
    marked = ~np.isnan(scores)
    estimates, scores = estimates[marked], scores[marked]
    slope, intercepts = _ordinal_logistic(levels, estimates, scores)
    return Calibration(
        levels=levels.tolist(),
        cuts=_cuts(levels, estimates, scores).tolist(),
        slope=slope,
        intercepts=intercepts.tolist(),
    )


def _cuts(levels: Floats, estimates: Floats, scores: Floats) -> Floats:
    """Estimates shrink towards the mean; these cuts give back the spread of people's scores."""
    shrinkage = np.clip(estimates.std() / max(scores.std(), 1e-6), 0.05, 1.5)
    midpoints = (levels[1:] + levels[:-1]) / 2
    return np.asarray(estimates.mean() + (midpoints - scores.mean()) * shrinkage)


def _ordinal_logistic(levels: Floats, estimates: Floats, scores: Floats) -> tuple[float, Floats]:
    given = np.searchsorted(levels, scores)
    span = levels[-1]

    def unpack(free: Floats) -> tuple[float, Floats]:
        # Exponentials keep the slope positive and the intercepts in order.
        return float(np.exp(free[0]) / span), free[1] + np.r_[0, np.cumsum(np.exp(free[2:]))]

    def cost(free: Floats) -> float:
        chances = level_chances(estimates, *unpack(free))[np.arange(len(given)), given]
        # The penalty keeps the slope finite where the estimates separate the scores perfectly.
        return float(-np.log(chances + 1e-9).sum() + 0.005 * np.exp(2 * free[0]))

    start = np.r_[1.5, 1, np.zeros(len(levels) - 2)]
    bounds = [(-5, 5), (-100, 100), *[(-8, 5)] * (len(levels) - 2)]
    return unpack(minimize(cost, start, bounds=bounds).x)
