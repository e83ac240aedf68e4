"""Which fits the nested cross-validation needs, and how it chooses among them."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from inference.scales.answers import Pattern

FOLDS = 5
LEARNING_RATES = (2e-5, 3e-5, 4e-5, 5e-5)
BATCH_SIZES = (8, 16)
EPOCHS = (1, 2, 3, 4, 5)


class Setting(NamedTuple):
    learning_rate: float
    batch_size: int
    epochs: int

    def __str__(self) -> str:
        return (
            f"learning rate {self.learning_rate:g}, batch {self.batch_size}, epochs {self.epochs}"
        )


class Fit(NamedTuple):
    """A fine-tune on the joined answers of `text`, by everyone outside the held-out folds."""

    text: Pattern
    held_out: frozenset[int]
    setting: Setting


def inner_fits(text: Pattern, grid: Sequence[Setting]) -> list[Fit]:
    """Outer fold i with inner fold j is the same fit as outer j with inner i: ten, not twenty."""
    pairs = list(map(frozenset, combinations(range(FOLDS), 2)))
    return [Fit(text, pair, setting) for setting in grid for pair in pairs]


def best_setting(
    text: Pattern, grid: Sequence[Setting], outer: Sequence[int], r: Callable[[Fit, int], float]
) -> Setting:
    """The highest mean r on the inner folds of the given outer folds; the first of equals."""

    def mean_r(setting: Setting) -> float:
        splits = [(i, j) for i in outer for j in range(FOLDS) if j != i]
        values = [r(Fit(text, frozenset(split), setting), split[1]) for split in splits]
        # A fit that gives everyone one score has no r, and has learnt nothing.
        return float(np.nan_to_num(values).mean())

    return max(grid, key=mean_r)
