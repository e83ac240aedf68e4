"""Which answers are alike, by the short runs of characters that they share. No model is needed."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

from inference.exam.characters import map_characters
from inference.exam.layers import Flags, Numbers, Scores
from inference.progress import Progress, no_progress
from inference.text import fold

NEAR_IDENTICAL = 0.85
_BITS = 1024
_UNCOUNTED = re.compile(r"[\s、。,.・「」『』\"'\x00-\x02]+")
_WORDS = re.compile(r"[A-Za-z0-9]+ ?|.", re.DOTALL)

Sketches = NDArray[np.uint64]


def _core(text: str) -> str:
    return f"\x01{_UNCOUNTED.sub('', fold(text))}\x02"


def _runs(text: str) -> set[str]:
    """Pairs of characters; triples where they are Latin letters, which say less each."""
    core = _core(text)
    return {core[i : i + 2 + ("a" <= core[i] <= "z")] for i in range(len(core) - 1)}


def likeness(first: str, second: str) -> float:
    """Dice's coefficient: 1 for answers that differ only in spaces or punctuation."""
    ours, theirs = _runs(first), _runs(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def differences(text: str, other: str) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether the other lacks it."""
    ours, theirs = _WORDS.findall(text), _WORDS.findall(other)
    for kind, start, end, _, _ in SequenceMatcher(None, ours, theirs).get_opcodes():
        if start < end:
            yield "".join(ours[start:end]), kind != "equal"


def _core_code(character: str) -> int:
    core = _core(character)[1:-1]
    return ord(core[0]) if core else 0


def sketch(texts: Sequence[str]) -> Sketches:
    """Each text's runs, hashed into a row of bits, for comparing thousands at once."""
    sketches = np.empty((len(texts), _BITS // 64), np.uint64)
    for part, first, owners in map_characters(texts, _core_code):
        last = np.diff(owners, append=-1) != 0
        second = np.roll(first, -1) * ~last
        third = np.roll(second, -1) * (~last & (first >= ord("a")) & (first <= ord("z")))
        hashes = ((first * 0x01000193 + second) * 0x01000193 + third) * 0x9E3779B1 >> 22
        bits = np.zeros((part.stop - part.start, _BITS), bool)
        bits.ravel()[owners * _BITS + hashes] = True
        # An answer of punctuation alone has no runs, and is like every other such answer.
        bits[~bits.any(axis=1), 0] = True
        sketches[part] = np.packbits(bits, axis=1).view(np.uint64)
    return sketches


def _sizes(sketches: Sketches) -> NDArray[np.float32]:
    return np.bitwise_count(sketches).astype(np.float32) @ np.ones(_BITS // 64, np.float32)


def _close_pairs(sketches: Sketches, least: float = 0) -> tuple[Numbers, Numbers]:
    """Pairs that are probably alike, most alike first, found without comparing all with all.

    Sorting by a stretch of the bits puts rows that share those bits side by side, and each
    stretch gives two like answers another chance to meet.
    """
    count, words = sketches.shape
    reach = min(max(30_000 // max(count, 1), 1), 16)
    codes, scores = [], []
    for word in range(words):
        order = np.lexsort([sketches[:, (word + later) % words] for later in (2, 1, 0)])
        ranked = sketches[order]
        sizes = _sizes(ranked)
        for gap in range(1, reach + 1):
            alike = 2 * _sizes(ranked[gap:] & ranked[:-gap]) / (sizes[gap:] + sizes[:-gap])
            first, second = order[gap:][alike >= least], order[:-gap][alike >= least]
            codes.append(np.minimum(first, second) * count + np.maximum(first, second))
            scores.append(alike[alike >= least])
    pairs, places = np.unique(np.concatenate(codes), return_index=True)
    return np.divmod(pairs[np.argsort(-np.concatenate(scores)[places], kind="stable")], count or 1)


def order_by_likeness(texts: Sequence[str]) -> list[int]:
    """Link the most alike pairs first, into chains, and lay the chains end to end."""
    links: list[list[int]] = [[] for _ in texts]
    # For the end of a chain, its other end.
    far_end = list(range(len(texts)))
    pairs, full = np.column_stack(_close_pairs(sketch(texts))), np.zeros(len(texts), bool)
    for start in range(0, len(pairs), 10_000):
        block = pairs[start : start + 10_000]
        for a, b in block[~full[block].any(axis=1)].tolist():
            if len(links[a]) < 2 and len(links[b]) < 2 and far_end[a] != b:
                links[a].append(b)
                links[b].append(a)
                full[a], full[b] = len(links[a]) == 2, len(links[b]) == 2
                end_a, end_b = far_end[a], far_end[b]
                far_end[end_a], far_end[end_b] = end_b, end_a
    order: dict[int, None] = {}
    for end in (text for text, linked in enumerate(links) if len(linked) < 2):
        onward = [end] if end not in order else []
        while onward:
            order[onward[0]] = None
            onward = [other for other in links[onward[0]] if other not in order]
    return list(order)


class SimilarityIndex:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        sketches = sketch(texts)
        self._sizes = _sizes(sketches)
        # Word by word, so that comparing one answer with all runs along memory.
        self._sketches = np.asfortranarray(sketches)

    def nearest(self, answer: int, among: Flags, count: int) -> list[tuple[int, float]]:
        """Other answers and their likeness to this one, most alike first."""
        others = np.flatnonzero(among)
        others = others[others != answer]
        if len(others) > 3 * count:
            shared = np.zeros(len(among), np.uint16)
            for word in self._sketches.T:
                shared += np.bitwise_count(word & word[answer])
            rough = (shared / (self._sizes + self._sizes[answer])).take(others)
            others = others[np.argpartition(-rough, 3 * count)[: 3 * count]]
        found = [(int(o), likeness(self._texts[answer], self._texts[o])) for o in others]
        return sorted(found, key=lambda pair: -pair[1])[:count]

    def scored_apart(self, scores: Scores, progress: Progress = no_progress) -> Numbers:
        """Answers with a near-identical one that has another score; such twins side by side."""
        scored = np.flatnonzero(~np.isnan(scores))
        # The sketches' likeness is only near the true one, so their limit is a little lower.
        firsts, seconds = (scored[side] for side in _close_pairs(self._sketches[scored], 0.8))
        apart = scores[firsts] != scores[seconds]
        pairs = list(zip(firsts[apart].tolist(), seconds[apart].tolist(), strict=True))
        found: dict[int, None] = {}
        for done, (a, b) in enumerate(pairs):
            if done % 1000 == 0:
                progress(done, len(pairs))
            news = a not in found or b not in found
            if news and likeness(self._texts[a], self._texts[b]) >= NEAR_IDENTICAL:
                found.update({a: None, b: None})
        return np.fromiter(found, np.intp)
