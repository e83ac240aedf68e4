"""Exact (Clopper-Pearson) bounds on an error rate."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def error_upper_bound(wrong: ArrayLike, total: ArrayLike, confidence: float) -> NDArray[np.float64]:
    """The one-sided bound: the true rate is at most this, with the given confidence."""
    from scipy.special import betaincinv

    wrong, total = np.asarray(wrong), np.asarray(total)
    return np.where(wrong < total, betaincinv(wrong + 1, total - wrong, confidence), 1.0)


def error_interval(wrong: int, total: int, confidence: float = 0.95) -> tuple[float, float]:
    """The two-sided interval; (0, 1) when nothing was checked."""
    one_sided = (1 + confidence) / 2
    low = 1 - error_upper_bound(total - wrong, total, one_sided)
    return float(low), float(error_upper_bound(wrong, total, one_sided))
