"""Who settles a mark. Grading and validation both go through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from inference.grading.spec import ItemSpec
from inference.grading.suggestion import Reason

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Observations:
    """All that is known of some answers besides the encoder's outputs."""

    wording: Floats  # [answers, items]: the n-gram model's estimates
    concerns: Sequence[Reason | None]
    negated: NDArray[np.bool_]  # [answers, items]


@dataclass(frozen=True)
class ItemMarks:
    scores: Floats
    confidence: Floats
    reasons: list[Reason | None]

    def subset(self, kept: NDArray[np.bool_]) -> "ItemMarks":
        reasons = list(compress(self.reasons, kept))
        return ItemMarks(self.scores[kept], self.confidence[kept], reasons)

    @property
    def settled(self) -> NDArray[np.bool_]:
        return np.array([reason is None for reason in self.reasons], bool)

    @property
    def eligible(self) -> NDArray[np.bool_]:
        """Marks that only a threshold keeps from being settled."""
        open_to_it = (None, Reason.UNSURE, Reason.NO_EVIDENCE)
        return np.array([reason in open_to_it for reason in self.reasons], bool)


def class_estimates(logits: Floats, class_scores: Sequence[float]) -> Floats:
    """The score that a classifier expects."""
    weights = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray((weights * class_scores).sum(1) / weights.sum(1))


def _blended(item: ItemSpec, outputs: Floats, wording: Floats, encoder_share: float) -> Floats:
    return encoder_share * (item.mean + item.spread * outputs[:, 0]) + (1 - encoder_share) * wording


def close_calls(
    items: Sequence[ItemSpec], outputs: Sequence[Floats], seen: Observations, encoder_share: float
) -> NDArray[np.bool_]:
    """The answers with a suggestion that the 8-bit graph's rounding could have tipped."""
    close = np.zeros(len(seen.wording), bool)
    for item, output, wording in zip(items, outputs, seen.wording.T, strict=True):
        distances = _blended(item, output, wording, encoder_share)[:, None] - item.calibration.cuts
        close |= np.abs(distances).min(1) < item.close_call_margin
    return close


def route(
    item: ItemSpec, position: int, outputs: Floats, seen: Observations, encoder_share: float
) -> ItemMarks:
    """The marks for the item at `position` among its question's modelled items.

    `outputs` is [answers, 1] from a regression, or [answers, classes] from a classifier.
    """
    calibration = item.calibration
    if item.class_scores:
        estimates = class_estimates(outputs, item.class_scores)
        levels = np.searchsorted(calibration.levels, item.class_scores)[outputs.argmax(1)]
    else:
        estimates = _blended(item, outputs, seen.wording[:, position], encoder_share)
        levels = calibration.level_of(estimates)
    confidence = calibration.confidence(estimates, levels)
    top = len(calibration.levels) - 1

    def reason(level: int, sure: float, concern: Reason | None, negated: bool) -> Reason | None:
        if concern is not None:
            return concern
        if 0 < level < top:
            return Reason.PARTIAL
        if level == top and negated:
            return Reason.NEGATED
        threshold = calibration.full_threshold if level else calibration.zero_threshold
        if threshold is None:
            return Reason.NO_EVIDENCE
        return None if sure >= threshold else Reason.UNSURE

    negated = seen.negated[:, position].tolist()
    reasons = list(map(reason, levels.tolist(), confidence.tolist(), seen.concerns, negated))
    return ItemMarks(np.array(calibration.levels)[levels], confidence, reasons)
