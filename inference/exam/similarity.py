"""Which answers are alike, by the short runs of characters that they share.

Texts come already folded (inference.text.fold). No model is needed.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.exam.layers import Flags, Numbers, Scores
from inference.progress import Progress, no_progress

NEAR_IDENTICAL = 0.85
_BITS = 1024
_BLOCK = 256
_UNCOUNTED = re.compile(r"[\s、。,.・「」『』\"'\x00-\x02]+")

Sketches = NDArray[np.uint64]


def _core(text: str) -> str:
    return f"\x01{_UNCOUNTED.sub('', text)}\x02"


def _runs(text: str) -> set[str]:
    """Pairs of characters; triples where they are Latin letters, which say less each."""
    core = _core(text)
    return {core[i : i + 2 + ("a" <= core[i] <= "z")] for i in range(len(core) - 1)}


def likeness(first: str, second: str) -> float:
    """Dice's coefficient: 1 for answers that differ only in spaces or punctuation."""
    ours, theirs = _runs(first), _runs(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def sketch(texts: Sequence[str]) -> Sketches:
    """Each text's runs, hashed into a row of bits, for comparing thousands at once."""
    sketches = np.empty((len(texts), _BITS // 64), np.uint64)
    for start in range(0, len(texts), 1024):
        cores = [_core(text) for text in texts[start : start + 1024]]
        joined = ("".join(cores) + "\0\0").encode("utf-32-le", "surrogatepass")
        codes = np.frombuffer(joined, "<u4")
        first, second, third = codes[:-2], codes[1:-1], codes[2:]
        third = third * ((first >= ord("a")) & (first <= ord("z")))
        hashes = ((first * 0x01000193 + second) * 0x01000193 + third) * 0x9E3779B1 >> 22
        rows = np.repeat(np.arange(len(cores)), [len(core) for core in cores])
        within = first != 2
        bits = np.zeros((len(cores), _BITS), bool)
        bits[rows[within], hashes[within]] = True
        sketches[start : start + 1024] = np.packbits(bits, axis=1).view(np.uint64)
    return sketches


def _sizes(sketches: Sketches) -> NDArray[np.float32]:
    return np.bitwise_count(sketches).astype(np.float32) @ np.ones(_BITS // 64, np.float32)


def _pairwise(rows: Sketches, columns: Sketches) -> NDArray[np.float32]:
    ours, theirs = (
        np.unpackbits(side.view(np.uint8), axis=1).astype(np.float32) for side in (rows, columns)
    )
    return np.asarray(2 * (ours @ theirs.T) / (_sizes(rows)[:, None] + _sizes(columns)))


def order_by_likeness(texts: Sequence[str]) -> list[int]:
    """Split in two around far-apart answers, then walk each small part by nearest neighbour."""
    sketches = sketch(texts)
    sizes = _sizes(sketches)

    def arrange(members: Numbers) -> list[int]:
        part = sketches[members]
        if len(members) <= _BLOCK:
            return [int(members[step]) for step in _walk(_pairwise(part, part))]

        def like(pole: np.intp) -> NDArray[np.float32]:
            return _sizes(part & part[pole]) / (sizes[members] + sizes[members[pole]])

        north = like(like(np.intp(len(members) // 2)).argmin())
        leaning = north - like(north.argmin())
        ranked = np.argsort(leaning, kind="stable")
        # Cutting at the widest gap near the middle seldom parts near-identical answers.
        third = len(members) // 3
        cut = third + 1 + int(np.diff(leaning[ranked][third:-third]).argmax())
        return arrange(members[ranked[:cut]]) + arrange(members[ranked[cut:]])

    return arrange(np.arange(len(texts))) if texts else []


def _walk(alike: NDArray[np.float32]) -> list[int]:
    path = [0]
    for _ in range(len(alike) - 1):
        alike[:, path[-1]] = -1
        path.append(int(alike[path[-1]].argmax()))
    return path


class SimilarityIndex:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._sketches = sketch(texts)
        self._sizes = _sizes(self._sketches)

    def nearest(self, answer: int, among: Flags, count: int) -> list[tuple[int, float]]:
        """Other answers and their likeness to this one, most alike first."""
        others = np.flatnonzero(among)
        others = others[others != answer]
        if len(others) > 3 * count:
            shared = _sizes(self._sketches.take(others, axis=0) & self._sketches[answer])
            rough = shared / (self._sizes[others] + self._sizes[answer])
            others = others[np.argpartition(-rough, 3 * count)[: 3 * count]]
        found = [(int(o), likeness(self._texts[answer], self._texts[o])) for o in others]
        return sorted(found, key=lambda pair: -pair[1])[:count]

    def scored_apart(self, scores: Scores, progress: Progress = no_progress) -> Numbers:
        """Answers with a near-identical one that has another score; such twins side by side."""
        scored = np.flatnonzero(~np.isnan(scores))
        # Answers are numbered in order of likeness, so a large exam looks only nearby.
        reach = len(scored) if len(scored) <= 5000 else _BLOCK
        found: dict[int, None] = {}
        for start in range(0, len(scored), _BLOCK):
            progress(start, len(scored))
            rows = scored[start : start + _BLOCK]
            columns = scored[max(0, start - reach) : start + _BLOCK + reach]
            alike = _pairwise(self._sketches[rows], self._sketches[columns])
            alike[scores[rows][:, None] == scores[columns]] = 0
            for row in np.flatnonzero(alike.max(axis=1) >= NEAR_IDENTICAL - 0.02):
                answer, twin = int(rows[row]), int(columns[alike[row].argmax()])
                if likeness(self._texts[answer], self._texts[twin]) >= NEAR_IDENTICAL:
                    found.update({answer: None, twin: None})
        return np.fromiter(found, np.intp)
