"""From a model's raw estimate to a score, its confidence, and whether it is settled."""

import numpy as np
from numpy.typing import NDArray

from inference.model.folder import Record


def level_chances(
    estimates: NDArray[np.float64], slope: float, intercepts: NDArray[np.float64]
) -> NDArray[np.float64]:
    """[answers, levels], by an ordinal logistic model."""
    above = 0.5 + 0.5 * np.tanh((slope * estimates[:, None] - intercepts) / 2)
    return np.asarray(-np.diff(above, axis=1, prepend=1, append=0))


class Calibration(Record):
    # The scores that people gave in training, from 0 to full marks.
    levels: list[float]
    # The estimates at which the suggestion steps up a level.
    cuts: list[float]
    slope: float
    intercepts: list[float]
    # The least confidence at which a zero, and a full mark, is settled; None settles nothing.
    zero_threshold: float | None = None
    full_threshold: float | None = None

    def level_of(self, estimates: NDArray[np.float64]) -> NDArray[np.intp]:
        return np.searchsorted(self.cuts, estimates)

    def confidence(
        self, estimates: NDArray[np.float64], levels: NDArray[np.intp]
    ) -> NDArray[np.float64]:
        chances = level_chances(estimates, self.slope, np.array(self.intercepts))
        return chances[np.arange(len(levels)), levels]
