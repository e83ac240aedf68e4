"""Fits the default recipe's linear model. Everything is learnt from the given rows alone."""

from collections.abc import Sequence
from functools import reduce
from operator import add

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from inference.scales.regression import Features, Measures, Norms, Regression
from inference.statistics.agreement import Scores
from training.encoder.loop import Rows
from training.scales.ridge import Group, fit_ridge


def fit_regression(
    measures: Measures, scores: Scores, rows: Rows, only: int | None = None
) -> Regression:
    """With `only`, the model reads that prompt's answer and no other."""
    if only is not None:
        rows = rows[measures.answered[rows, only]]
    norms = _norms(measures, rows)
    features = measures.features(norms)
    used = [n for n, feature in enumerate(features) if only is None or feature.prompts == (only,)]
    scaled = {n: _scaled(features[n], rows) for n in used}
    memberships = [[n] for n in used] + _shared(features, used)
    groups = [reduce(add, (scaled[n][0] for n in members)) for members in memberships]
    weights = [np.zeros((feature.values.shape[1], scores.shape[1])) for feature in features]
    offsets = np.zeros((len(features), scores.shape[1]))
    for members, found in zip(memberships, fit_ridge(groups, scores[rows]), strict=True):
        for n in members:
            group, factors = scaled[n]
            weights[n] += factors[:, None] * found
            offsets[n] += group.centres[0] @ found
    return Regression(norms, np.nanmean(scores[rows], 0), weights, offsets)


def _norms(measures: Measures, rows: Rows) -> Norms:
    by_prompt = zip(measures.meanings, measures.answered.T, strict=True)
    meanings = [values[rows[present[rows]]] for values, present in by_prompt]
    return Norms(
        rarity=np.array([_rarity(ngrams[rows]) for ngrams in measures.ngrams]),
        centres=np.array([values.sum(0) / max(1, len(values)) for values in meanings]),
        factors=np.array([_factors(values) for values in meanings]),
    )


def _factors(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """What gives each column a spread of 1."""
    if not len(values):
        return np.zeros(values.shape[1], np.float32)
    spreads = values.std(0)
    # The encoder's arithmetic is not exact enough to trust a feature that hardly varies.
    floor = 0.1 * spreads.mean() + 1e-3 * np.abs(values).mean() + 1e-9
    return np.asarray(1 / np.maximum(spreads, floor))


def _rarity(ngrams: sparse.csr_array) -> NDArray[np.float32]:
    """What only one person wrote is left out: it is of little use, and theirs alone."""
    writers = ngrams.sum(0)
    rarity = 1 + np.log(ngrams.shape[0] / np.maximum(writers, 1))
    return np.where(writers > 1, rarity, 0).astype(np.float32)


def _scaled(features: Features, rows: Rows) -> tuple[Group, NDArray[np.float32]]:
    """The rows' features, and the factors that they were multiplied by."""
    values, present = features.values[rows], features.present[rows]
    factors = np.ones(values.shape[1], np.float32)
    if features.kind == "likeness":
        factors = _factors(values[present])
        values *= factors
    centres = values.astype(float).sum(0)[None] / max(1, present.sum())
    return Group(values, present[:, None].astype(float), centres), factors


def _shared(features: Sequence[Features], used: Sequence[int]) -> list[list[int]]:
    """Groups whose weights serve every prompt: "I blame myself" tells as much under each."""
    kinds = ([n for n in used if features[n].kind == kind] for kind in ("meaning", "wording"))
    return [members for members in kinds if len(members) > 1]
