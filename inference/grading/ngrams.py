"""Hashed character n-grams of answers, kept apart by sentence or clause."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from inference.text import fold

BUCKETS = 1 << 16
_MIXER = np.uint64(0x9E3779B97F4A7C15)

Unit = Literal["sentence", "clause"]
Span = tuple[int, int]

_SENTENCE_END = r"[。｡！？!?\n]|[.．](?!\d)"
_ENDS: dict[Unit, re.Pattern[str]] = {
    "sentence": re.compile(rf"(?:{_SENTENCE_END})+[」』）)\"”’\s]*"),
    "clause": re.compile(rf"(?:{_SENTENCE_END}|[、､;；]|[,，](?!\d))+[」』）)\"”’\s]*"),
}


class Style(NamedTuple):
    """How an answer's n-grams are counted."""

    longest: int
    # Values are divided by their norm to this power; at 0.5 a longer answer counts for more,
    # but not in full.
    damping: float


SHORT = Style(longest=4, damping=0.5)


def split_units(answer: str, unit: Unit) -> list[Span]:
    """Spans that cover the answer from end to end; there is always at least one."""
    ends = [found.end() for found in _ENDS[unit].finditer(answer)]
    if not ends or ends[-1] < len(answer):
        ends.append(len(answer))
    return list(zip([0, *ends], ends, strict=False))


def bucket_of(values: NDArray[np.uint64]) -> NDArray[np.int64]:
    return ((values * _MIXER) >> np.uint64(48)).astype(np.int64)


def chained(first: NDArray[np.uint64], second: NDArray[np.uint64]) -> NDArray[np.uint64]:
    return (first ^ (first >> np.uint64(29))) * _MIXER + second


class Ngrams:
    """Which buckets occur in which unit of which answer."""

    def __init__(self, answers: Sequence[str], unit: Unit, style: Style = SHORT) -> None:
        self._source, self._style = (answers, unit), style
        self.spans = [split_units(answer, unit) for answer in answers]
        self.answer_of_unit = np.repeat(np.arange(len(answers)), list(map(len, self.spans)))
        parts = [
            f" {fold(answer[start:end])} "
            for answer, spans in zip(answers, self.spans, strict=True)
            for start, end in spans
        ]
        points = np.frombuffer("".join(parts).encode("utf-32-le", "replace"), np.uint32)
        unit_of_point = np.repeat(np.arange(len(parts)), list(map(len, parts)))
        keys, hashes = [], np.ones(len(points), np.uint64)
        for extra in range(style.longest):
            hashes = chained(
                hashes[: max(0, len(points) - extra)], points[extra:].astype(np.uint64)
            )
            units = unit_of_point[: len(hashes)]
            inside = units == unit_of_point[extra:]
            keys.append(units[inside] * BUCKETS + bucket_of(hashes[inside]))
        ordered = np.sort(np.concatenate(keys))
        # Each (unit, bucket) once.
        self.units, self.buckets = np.divmod(ordered[np.diff(ordered, prepend=-1) > 0], BUCKETS)
        pairs = self.answer_of_unit[self.units] * BUCKETS + self.buckets
        order = np.argsort(pairs, kind="stable")
        self._units_by_pair = self.units[order]
        self._pair_starts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
        # Each (answer, bucket) once.
        self.pair_answers, self.pair_buckets = np.divmod(pairs[order][self._pair_starts], BUCKETS)

    def in_style(self, style: Style) -> "Ngrams":
        return self if style == self._style else Ngrams(*self._source, style)

    def features(
        self, unit_weights: NDArray[np.float64], known: NDArray[np.bool_]
    ) -> NDArray[np.float64]:
        """A value for each (answer, bucket): the weight of the heaviest unit that has it."""
        values = np.maximum.reduceat(unit_weights[self._units_by_pair], self._pair_starts)
        values *= known[self.pair_buckets]
        norms = np.sqrt(np.maximum(np.bincount(self.pair_answers, values**2), 1e-6))
        return np.asarray(values / (norms**self._style.damping)[self.pair_answers])
