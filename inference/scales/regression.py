"""The default recipe's linear model on a frozen encoder."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from inference.grading.ngrams import BUCKETS, Ngrams
from inference.model.tokenizer import Tokenizer
from inference.scales.answers import Answers, pattern_of
from inference.scales.reading import LAYERS, POOLS, Run, pool_whole
from inference.statistics.agreement import Scores


class Features(NamedTuple):
    kind: Literal["meaning", "wording", "likeness"]
    # The prompts that it is about, and who answered all of those. Others' rows are zeros.
    prompts: tuple[int, ...]
    present: NDArray[np.bool_]
    # [people, features], sparse for the wording.
    values: Any


class Norms(NamedTuple):
    """What is usual in the training answers to each prompt."""

    rarity: NDArray[np.float32]  # [prompts, buckets]
    centres: NDArray[np.float32]  # [prompts, outputs]
    factors: NDArray[np.float32]  # [prompts, outputs]


@dataclass(frozen=True)
class Measures:
    """What is read off each answer alone, before anything is learnt."""

    answered: NDArray[np.bool_]  # [people, prompts]
    meanings: NDArray[np.float32]  # [prompts, people, outputs]
    ngrams: list[sparse.csr_array]  # for each prompt, [people, buckets]

    def features(self, norms: Norms) -> list[Features]:
        """Each answer gets one size, so that an odd one cannot swing the estimate far."""
        found = []
        for prompt, present in enumerate(self.answered.T):
            wording = self.ngrams[prompt] @ sparse.diags_array(norms.rarity[prompt])
            sizes = np.sqrt(wording.power(2).sum(1)) + np.float32(1e-9)
            meaning = (self.meanings[prompt] - norms.centres[prompt]) * norms.factors[prompt]
            meaning *= present[:, None] / (np.sqrt(np.square(meaning).mean(1))[:, None] + 1e-3)
            found += [
                Features("meaning", (prompt,), present, meaning),
                Features("wording", (prompt,), present, sparse.diags_array(1 / sizes) @ wording),
            ]
        vectors = self.meanings.reshape(*self.meanings.shape[:2], POOLS * LAYERS, -1)
        lengths = np.linalg.norm(vectors, axis=-1) + np.float32(1e-9)
        for a, b in combinations(range(len(vectors)), 2):
            cosines = (vectors[a] * vectors[b]).sum(-1) / (lengths[a] * lengths[b])
            both = self.answered[:, a] & self.answered[:, b]
            found.append(Features("likeness", (a, b), both, cosines))
        return found


def measure(people: Sequence[Answers], tokenizer: Tokenizer, run: Run) -> Measures:
    """Everyone must have answered something."""
    answered = np.array([pattern_of(answers) for answers in people])
    cells = [people[person][prompt] for prompt, person in np.argwhere(answered.T)]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(cells))}
    pooled = pool_whole(tokenizer.encode(list(numbers)), tokenizer.spec.window, run)
    meanings = np.zeros((*answered.T.shape, pooled.shape[1]), np.float32)
    meanings[answered.T] = pooled[[numbers[text] for text in cells]]
    ngrams = []
    for texts, present in zip(zip(*people, strict=True), answered.T, strict=True):
        found = Ngrams(texts, "sentence")
        entries = present[found.pair_answers].astype(np.float32)
        places = (found.pair_answers, found.pair_buckets)
        ngrams.append(sparse.csr_array((entries, places), (len(people), BUCKETS)))
    return Measures(answered, meanings, ngrams)


@dataclass(frozen=True)
class Regression:
    norms: Norms
    means: Scores  # [scales]
    # For each of `Measures.features`: [features, scales], and the mean of what those give.
    weights: list[Scores]
    offsets: Scores

    def contributions(self, measures: Measures) -> Scores:
        """[features, people, scales]. A missing answer adds nothing, as an average one would."""
        parts = zip(measures.features(self.norms), self.weights, self.offsets, strict=True)
        return np.array([(f.values @ w - offset) * f.present[:, None] for f, w, offset in parts])

    def estimate(self, measures: Measures) -> Scores:
        return np.asarray(self.means + self.contributions(measures).sum(0))

    def save(self, path: Path) -> None:
        named = self.norms._asdict() | {"means": self.means, "offsets": self.offsets}
        np.savez_compressed(path, *self.weights, allow_pickle=False, **named)

    @classmethod
    def load(cls, path: Path) -> "Regression":
        with np.load(path, allow_pickle=False) as arrays:
            weights = [arrays[f"arr_{number}"] for number in range(len(arrays["offsets"]))]
            norms = Norms(*(arrays[name] for name in Norms._fields))
            return cls(norms, arrays["means"], weights, arrays["offsets"])
