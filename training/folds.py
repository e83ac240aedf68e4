"""Cross-validation folds that keep identical texts together."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.text import bare


def twin_groups(texts: Sequence[str]) -> NDArray[np.intp]:
    """The same number for texts that differ only in width, case, spacing or punctuation."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(bare(text), len(numbers)) for text in texts], np.intp)


def assign_folds(
    texts: Sequence[str], strata: NDArray[np.float64], folds: int, seed: int
) -> NDArray[np.intp]:
    """Each text's fold. Folds get about the same size and the same spread of `strata`."""
    groups = twin_groups(texts)
    sizes = np.bincount(groups)
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    levels = np.bincount(groups, strata) / sizes
    filled = np.zeros(folds, int)
    fold_of_group = np.zeros(len(sizes), np.intp)
    # Large groups go first, so that single texts can even the folds out.
    for group in sorted(shuffled, key=lambda group: (-sizes[group], levels[group])):
        fold_of_group[group] = filled.argmin()
        filled[fold_of_group[group]] += sizes[group]
    return fold_of_group[groups]
