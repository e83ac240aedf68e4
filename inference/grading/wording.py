"""The n-gram model that stands beside the encoder, and each item's focus within an answer."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inference.grading.ngrams import Ngrams, Style

# What a unit still counts for when it speaks of another item's topic.
_ASIDE = 0.2
_TOPIC_SHARPNESS = 10


def unit_vectors(ngrams: Ngrams, projection: NDArray[np.float32]) -> NDArray[np.float64]:
    vectors = np.stack(
        [np.bincount(ngrams.units, direction[ngrams.buckets]) for direction in projection], axis=1
    )
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))


def topic_shares(vectors: NDArray[np.float64], topics: NDArray[np.float64]) -> NDArray[np.float64]:
    # A plain sum, because a matrix product may round differently as the batch changes.
    nearness = np.exp(_TOPIC_SHARPNESS * (vectors[:, None, :] * topics).sum(2))
    return np.asarray(nearness / nearness.sum(1, keepdims=True))


def unit_weights(focus: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.maximum(focus, _ASIDE)


@dataclass(frozen=True)
class Focus:
    """Answers are sorted, unit by unit, into topics; an item may be about one of them."""

    projection: NDArray[np.float32]  # [dimensions, buckets]
    topics: NDArray[np.float64]  # [topics, dimensions]
    topic_of_item: NDArray[np.int64]  # -1 for an item that is about the whole answer

    def of(self, ngrams: Ngrams) -> NDArray[np.float64]:
        """[units, items]: how much each unit is about each item, from 0 to 1."""
        shares = np.ones((len(ngrams.answer_of_unit), 1))
        if len(self.topics):
            vectors = unit_vectors(ngrams, self.projection)
            shares = np.hstack([topic_shares(vectors, self.topics), shares])
        return shares[:, self.topic_of_item]


@dataclass(frozen=True)
class Wording:
    """Linear weights on hashed n-grams. Hashes of n-grams that recur are all that it holds."""

    style: NDArray[np.float64]  # a Style's fields
    known: NDArray[np.bool_]  # [buckets]
    weights: NDArray[np.float32]  # [items, buckets]
    intercepts: NDArray[np.float64]  # [items]

    def score(self, ngrams: Ngrams, focus: NDArray[np.float64]) -> NDArray[np.float64]:
        """[answers, items], in points."""
        longest, damping = self.style.tolist()
        ngrams = ngrams.in_style(Style(int(longest), damping))
        columns = [
            np.bincount(
                ngrams.pair_answers,
                ngrams.features(unit_weights(about), self.known) * weights[ngrams.pair_buckets],
            )
            for about, weights in zip(focus.T, self.weights, strict=True)
        ]
        return np.asarray(np.stack(columns, axis=1) + self.intercepts)
