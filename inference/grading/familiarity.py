"""Tells answers that are unlike the training answers, and in what way."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inference.grading.negation import negations
from inference.grading.ngrams import BUCKETS, bucket_of, chained
from inference.grading.suggestion import Reason
from inference.model.tokenizer import TokenizerSpec, Tokens
from inference.text import bare

# An answer copies the prompt when this share of its characters lies in runs taken from it.
_COPIED_SHARE = 0.8
_COPIED_RUN = 6
_UNREADABLE_SHARE = 0.5


class TokenBuckets:
    """The hashed tokens and token pairs of many answers, in flat arrays."""

    def __init__(self, texts: Sequence[Tokens]) -> None:
        self.count = len(texts)
        self.ids = np.concatenate([tokens.ids[1:-1] for tokens in texts])
        self.owners = np.repeat(np.arange(len(texts)), [len(tokens) - 2 for tokens in texts])
        ids = self.ids.astype(np.uint64) + np.uint64(1)
        self.singles = bucket_of(chained(ids, ids))
        self.pairs = bucket_of(chained(ids[:-1], ids[1:]))
        self.pair_is_real = self.owners[:-1] == self.owners[1:]

    def per_answer(self, values: NDArray[np.bool_]) -> NDArray[np.float64]:
        return np.bincount(self.owners[: len(values)], values, self.count).astype(np.float64)

    def counts(
        self, single_known: NDArray[np.bool_], pair_known: NDArray[np.bool_], unknown_id: int | None
    ) -> NDArray[np.float64]:
        """[3, 2, answers]: hits and tries for known tokens, known pairs, and fresh pairs."""
        single_known = single_known & (self.ids != unknown_id)
        # Only the joints between known tokens say anything about word order.
        joints = self.pair_is_real & single_known[:-1] & single_known[1:]
        fresh = np.zeros(len(self.pairs), bool)
        fresh[np.unique(self.owners[:-1] * BUCKETS + self.pairs, return_index=True)[1]] = True
        measures = (
            (single_known, np.ones_like(single_known)),
            (pair_known & joints, joints),
            (fresh & self.pair_is_real, self.pair_is_real),
        )
        return np.array([[self.per_answer(hits), self.per_answer(n)] for hits, n in measures])


def usualness(
    counts: NDArray[np.float64], usual_shares: NDArray[np.float64]
) -> NDArray[np.float64]:
    """[3, answers]: how far each share lies from the usual one; short answers vary more."""
    hits, tries = counts[:, 0], np.maximum(counts[:, 1], 1e-9)
    return np.asarray((hits / tries - usual_shares[:, None]) * np.sqrt(tries / (tries + 12)))


def negation_buckets(answer: str) -> list[int]:
    return [zlib.crc32(found.encode()) % BUCKETS for found in negations(answer)]


@dataclass(frozen=True)
class Familiarity:
    singles: NDArray[np.bool_]  # [buckets]: tokens that recur in the training answers
    pairs: NDArray[np.bool_]  # [buckets]: likewise for neighbouring tokens
    usual_shares: NDArray[np.float64]  # [3]
    floors: NDArray[np.float64]  # [3]: the least `usualness` that passes
    negations: NDArray[np.bool_]  # [items, buckets]: those seen in answers with full marks

    def concerns(
        self, answers: Sequence[str], texts: Sequence[Tokens], spec: TokenizerSpec, prompt: str
    ) -> list[Reason | None]:
        """For each answer, why none of its marks may be settled."""
        buckets = TokenBuckets(texts)
        counts = buckets.counts(
            self.singles[buckets.singles], self.pairs[buckets.pairs], spec.unknown_id
        )
        strange_words, strange_order, repeats = (
            usualness(counts, self.usual_shares) < self.floors[:, None]
        )
        lengths = counts[0, 1]
        unread = buckets.per_answer(buckets.ids == spec.unknown_id)
        checks = {
            Reason.TOO_LONG: lengths + 2 > spec.window,
            Reason.PROMPT_COPIED: _copies_prompt(answers, prompt),
            Reason.UNREADABLE: unread >= _UNREADABLE_SHARE * lengths,
            Reason.UNFAMILIAR: strange_words,
            Reason.KEYWORDS: strange_order | repeats,
        }
        reasons: list[Reason | None] = [*checks, None]
        failed = np.vstack([*checks.values(), np.ones(len(answers), bool)])
        return [reasons[first] for first in failed.argmax(0)]

    def newly_negated(self, answers: Sequence[str]) -> NDArray[np.bool_]:
        """[answers, items]: has a negation that no full-mark training answer had."""
        negated = np.zeros((len(answers), len(self.negations)), bool)
        for row, answer in enumerate(answers):
            if found := negation_buckets(answer):
                negated[row] = ~self.negations[:, found].all(1)
        return negated


def _copies_prompt(answers: Sequence[str], prompt: str) -> NDArray[np.bool_]:
    source = bare(prompt)
    runs = {source[i : i + _COPIED_RUN] for i in range(len(source) - _COPIED_RUN + 1)}

    def copies(answer: str) -> bool:
        text = bare(answer)
        starts = [i for i in range(len(text)) if text[i : i + _COPIED_RUN] in runs]
        covered = {place for i in starts for place in range(i, i + _COPIED_RUN)}
        return len(covered) >= max(1, _COPIED_SHARE * len(text))

    return np.array([bool(runs) and copies(answer) for answer in answers], bool)
