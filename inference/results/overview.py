"""The exam in figures: who settled what, and how the scores fall."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from inference.exam.exam import Exam
from inference.exam.layers import ItemKey, Scores
from inference.exam.rules import full_marks
from inference.exam.status import Status

OPEN = (Status.REVIEW, Status.HELD, Status.CONFLICT, Status.WAITING)
_MOST_BARS = 21


class Spread(NamedTuple):
    """Of the scores that are settled."""

    size: int
    mean: float | None
    deviation: float | None
    # A label, and how many candidates fall under it.
    bars: list[tuple[str, int]]


def _spread(scores: Scores, levels: tuple[float, ...], top: float) -> Spread:
    settled = scores[~np.isnan(scores)]
    found = dict(zip(*np.unique(settled, return_counts=True), strict=True))
    values = sorted({*levels, *found})
    if len(values) <= _MOST_BARS:
        bars = [(f"{value:g}", int(found.get(value, 0))) for value in values]
    else:
        width = next(w for w in (0.5, 1, 2, 5, 10, 20, 50, 100, top / 20) if top / w < _MOST_BARS)
        counts = np.bincount((settled / width).astype(int), minlength=int(top / width) + 1)
        bars = [(f"{bar * width:g}–", int(count)) for bar, count in enumerate(counts)]
    if not len(settled):
        return Spread(0, None, None, bars)
    return Spread(len(settled), float(settled.mean()), float(settled.std()), bars)


def exam_full_marks(exam: Exam) -> float:
    return round(sum(map(full_marks, exam.rubric.questions)), 6)


def total_spread(exam: Exam) -> Spread:
    top = exam_full_marks(exam)
    return _spread(exam.totals(), (*range(int(top) + 1), top), top)


def item_scores(exam: Exam, key: ItemKey) -> Scores:
    return exam.by_candidate(key.question, exam.marks(key).score)


def item_spread(exam: Exam, key: ItemKey) -> Spread:
    item = exam.item(key)
    return _spread(item_scores(exam, key), item.levels, item.points)


def discrimination(exam: Exam, key: ItemKey) -> float | None:
    """The item's correlation with the rest of the total, among candidates with both settled."""
    scores, totals = item_scores(exam, key), exam.totals()
    known = ~np.isnan(totals)
    own = -scores[known] if exam.item(key).deduction else scores[known]
    rest = totals[known] - own
    if len(own) < 3 or np.ptp(own) < 1e-9 or np.ptp(rest) < 1e-9:
        return None
    return float(np.corrcoef(own, rest)[0, 1])


def status_counts(exam: Exam, *keys: ItemKey) -> Counter[Status]:
    """Marks by status, counted by candidate; over all items unless some are named."""
    counts: Counter[Status] = Counter()
    for key in keys or exam.keys:
        writers = exam.setting(key.question).writers
        found = np.bincount(exam.marks(key).status, writers, len(Status))
        counts.update({status: int(found[status]) for status in Status})
    return counts


def automatic_share(exam: Exam) -> float:
    counts = status_counts(exam)
    return counts[Status.AUTO] / max(counts.total(), 1)
