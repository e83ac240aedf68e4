"""Estimates with their intervals and notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from inference.statistics.agreement import Scores

if TYPE_CHECKING:
    from inference.scales.notes import Note


@dataclass(frozen=True)
class Estimates:
    # [people, scales, 3]: the estimate, and its interval's low and high end. NaN for a blank.
    values: Scores
    notes: Sequence[Sequence["Note"]]
