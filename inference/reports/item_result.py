"""One item's marks beside people's, and every figure that the report gives for it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from inference.grading.routing import Floats, ItemMarks
from inference.grading.suggestion import Reason
from inference.language import localized
from inference.rubric import Item
from inference.statistics import agreement
from inference.statistics.binomial import error_interval

# RSMTool's conventions.
_LEAST_AGREEMENT = 0.70
_MOST_MEAN_DIFFERENCE = 0.15
_MOST_DEGRADATION = 0.10
# A label looks wrong when the model is at least this sure of another score.
_SURE = 0.85


@dataclass(frozen=True)
class ItemResult:
    item: Item
    ids: NDArray[np.str_]
    twins: NDArray[np.intp]  # equal for identical answers
    human: Floats
    second: Floats  # NaN where there is no second rater
    marks: ItemMarks

    @cached_property
    def metrics(self) -> dict[str, float]:
        pair = self.human, self.marks.scores
        precision, recall = agreement.precision_recall(*pair)
        low, high = agreement.bootstrap_interval(agreement.quadratic_kappa, *pair)
        return {
            "accuracy": agreement.accuracy(*pair),
            "precision": precision,
            "recall": recall,
            "qwk": agreement.quadratic_kappa(*pair),
            "qwk_low": low,
            "qwk_high": high,
            "r": agreement.pearson(*pair),
            "smd": agreement.standardised_mean_difference(*pair),
        }

    @cached_property
    def people(self) -> dict[str, float] | None:
        """How well the two raters agree."""
        both = ~np.isnan(self.second)
        if both.sum() < 2:
            return None
        pair = self.human[both], self.second[both]
        return {
            "answers": both.sum(),
            "accuracy": agreement.accuracy(*pair),
            "qwk": agreement.quadratic_kappa(*pair),
        }

    @property
    def levels(self) -> list[float]:
        return [float(level) for level in np.union1d(self.human, self.marks.scores)]

    @property
    def confusion(self) -> NDArray[np.int64]:
        return agreement.confusion(self.human, self.marks.scores, self.levels)

    @property
    def settled(self) -> int:
        return int(self.marks.settled.sum())

    @property
    def settled_share(self) -> float:
        return self.settled / len(self.human)

    @property
    def settled_wrong(self) -> int:
        return int((self.marks.scores != self.human)[self.marks.settled].sum())

    @property
    def settled_error_interval(self) -> tuple[float, float]:
        return error_interval(self.settled_wrong, self.settled)

    @property
    def queue(self) -> list[tuple[Reason, int]]:
        return Counter(filter(None, self.marks.reasons)).most_common()

    @property
    def trade_off(self) -> tuple[Floats, Floats]:
        """The share settled and the share of those that are wrong, as the threshold falls."""
        eligible = self.marks.eligible
        order = np.argsort(-self.marks.confidence[eligible], kind="stable")
        wrong = np.cumsum((self.marks.scores != self.human)[eligible][order])
        taken = np.arange(1, len(order) + 1)
        return taken / len(self.human), wrong / taken

    @property
    def flags(self) -> list[str]:
        qwk, r, smd = (self.metrics[name] for name in ("qwk", "r", "smd"))
        raised = {
            localized("QWK is under 0.70.", "QWK が 0.70 未満です。"): not qwk >= _LEAST_AGREEMENT,
            localized("r is under 0.70.", "相関 r が 0.70 未満です。"): not r >= _LEAST_AGREEMENT,
            localized(
                "The standardised mean difference is beyond ±0.15.",
                "標準化平均差が ±0.15 を超えています。",
            ): abs(smd) > _MOST_MEAN_DIFFERENCE,
            localized(
                "QWK is more than 0.10 under that of two people.",
                "QWK が採点者どうしの値を 0.10 より大きく下回ります。",
            ): bool(self.people and self.people["qwk"] - qwk > _MOST_DEGRADATION),
        }
        return [flag for flag, is_raised in raised.items() if is_raised]

    @property
    def doubtful_labels(self) -> list[tuple[str, float, float, bool]]:
        """(ID, score given, score suggested, whether an identical answer got another score)."""
        suggested = self.marks.scores
        scores_of_twins = Counter(twin for twin, _ in set(zip(self.twins, self.human, strict=True)))
        split = np.array([scores_of_twins[twin] > 1 for twin in self.twins])
        opposite = np.abs(suggested - self.human) == self.item.points
        sure = (self.marks.confidence >= _SURE) | (opposite & (self.marks.confidence >= 0.5))
        rows = np.flatnonzero((suggested != self.human) & (sure | split))
        return [
            (str(self.ids[row]), self.human[row], suggested[row], bool(split[row]))
            for row in sorted(rows, key=lambda row: -self.marks.confidence[row])
        ]
