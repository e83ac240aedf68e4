"""Intervals from out-of-fold errors, for each way of leaving prompts unanswered."""

import math

import numpy as np
from numpy.typing import NDArray

from inference.scales.answers import Pattern, pattern_of, patterns
from inference.scales.spec import COVERAGE, Calibration, pattern_key
from inference.statistics.agreement import Scores
from training.scales.sample import FEWEST_PEOPLE, Sample
from training.scales.trial import Trial

_STEEPEST_SLOPE = 4


def conformal_margin(errors: Scores) -> float:
    """The error that a new person's stays within, with probability at least `COVERAGE`."""
    rank = min(len(errors), math.ceil(COVERAGE * (len(errors) + 1)))
    return float(np.sort(np.abs(errors))[rank - 1])


class Calibrator:
    def __init__(self, sample: Sample, trial: Trial) -> None:
        self._sample, self._trial = sample, trial
        self._answered = np.array([pattern_of(answers) for answers in sample.people])

    def calibrations(self, scale: int) -> dict[str, Calibration]:
        everyone = np.ones(len(self._answered), bool)
        every = patterns(self._answered.shape[1])
        return {pattern_key(pattern): self._fit(pattern, scale, everyone) for pattern in every}

    def out_of_fold(self, scale: int) -> Scores:
        """[people, 3]. Each fold is calibrated on the others, so coverage can be checked on it."""
        values = np.full((len(self._answered), 3), np.nan)
        for pattern in set(map(tuple, self._answered.tolist())):
            raw = self._trial.held_out(pattern)[:, scale]
            for fold in np.unique(self._trial.folds):
                unseen = self._trial.folds == fold
                rows = unseen & (self._answered == pattern).all(1)
                calibration = self._fit(pattern, scale, ~unseen)
                values[rows] = calibration.interval(raw[rows], self._sample.limits[scale])
        return values

    def _fit(self, pattern: Pattern, scale: int, allowed: NDArray[np.bool_]) -> Calibration:
        raw, scores = self._trial.held_out(pattern)[:, scale], self._sample.scores[:, scale]
        usable = allowed & ~np.isnan(raw + scores)
        alike = usable & (self._answered >= pattern).all(1)
        # Those who answered less than the pattern are estimated worse, which widens the margin.
        rows = alike if alike.sum() >= FEWEST_PEOPLE else usable
        raw, scores = raw[rows], scores[rows]
        line = Calibration(0, 1, 0)
        if not all(pattern):
            slope = np.cov(raw, scores)[0, 1] / max(raw.var(ddof=1), 1e-12)
            slope = float(np.clip(slope, 0, _STEEPEST_SLOPE))
            line = Calibration(float(scores.mean() - slope * raw.mean()), slope, 0)
        estimates = line.interval(raw, self._sample.limits[scale])[:, 0]
        return line._replace(margin=conformal_margin(scores - estimates))
