"""The least confidence at which held-out marks prove the error budget."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binom

from inference.grading.calibration import Calibration
from inference.grading.routing import ItemMarks
from training.grading.wording import Floats

# The chance that an item whose marks are wrong more often than the budget gets a threshold.
RISK = 0.2


@cache
def allowed_errors(marks: int, budget: float) -> NDArray[np.int64]:
    """For the 1, 2, … surest marks, how many may be wrong; -1 where so few prove nothing.

    Every length is tried, which gives luck many chances. So the binomial test for each length is
    tightened until the exact chance of passing at any length, at the budget's rate, is RISK.
    """
    lengths = np.arange(1, marks + 1)

    def limits(level: float) -> NDArray[np.int64]:
        return np.asarray(binom.ppf(level, lengths, budget) - 1, np.int64)

    def chance_of_passing(limit: NDArray[np.int64]) -> float:
        failing = np.ones(1)  # by the number of errors so far
        for most in limit:
            failing = np.convolve(failing, [1 - budget, budget])
            failing[: most + 1] = 0
        return float(1 - failing.sum())

    safe, unsafe = 1e-6, RISK
    for _ in range(16):
        level = (safe + unsafe) / 2
        safe, unsafe = (
            (level, unsafe) if chance_of_passing(limits(level)) <= RISK else (safe, level)
        )
    return limits(safe)


def least_confidence(confidence: Floats, wrong: NDArray[np.bool_], budget: float) -> float | None:
    if not len(confidence):
        return None
    order = np.argsort(-confidence, kind="stable")
    confidence = confidence[order]
    # A threshold cannot part marks of equal confidence.
    passes = (np.cumsum(wrong[order]) <= allowed_errors(len(order), budget)) & (
        np.diff(confidence, append=-1) < 0
    )
    return float(confidence[passes][-1]) if passes.any() else None


def with_thresholds(
    calibration: Calibration, graphs: list[ItemMarks], human: Floats, budget: float
) -> Calibration:
    """`graphs` holds the held-out marks of each graph that may grade; the strictest one rules."""
    thresholds = []
    for marks in graphs:
        counted = marks.eligible & ~np.isnan(human)
        wrong = marks.scores != human
        threshold = least_confidence(marks.confidence[counted], wrong[counted], budget)
        if threshold is None:
            return calibration
        thresholds.append(threshold)
    strictest = max(thresholds)

    def threshold_for(score: float) -> float | None:
        # Many right zeros must not vouch for a few doubtful full marks, nor the other way round.
        for marks in graphs:
            reached = marks.eligible & (marks.confidence >= strictest) & (marks.scores == score)
            given = human[reached & ~np.isnan(human)]
            if not len(given) or np.mean(given != score) > budget:
                return None
        return strictest

    return calibration.model_copy(
        update={
            "zero_threshold": threshold_for(0),
            "full_threshold": threshold_for(calibration.levels[-1]),
        }
    )
