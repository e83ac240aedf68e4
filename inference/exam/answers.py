"""A question's answers. Identical ones are held once, so they can only get the same mark."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from inference.exam.layers import Flags, Numbers
from inference.exam.similarity import SimilarityIndex, order_by_likeness
from inference.text import fold, is_blank


def _distinct_form(typed: str) -> str:
    # Width and case stay: CO is not Co, and 10² is not 102.
    return "" if is_blank(typed) else typed.strip()


@dataclass
class Answers:
    # The distinct answers. An answer's number is its place here, and says nothing of who wrote it.
    texts: list[str] = field(default_factory=list)
    of_candidate: Numbers = field(default_factory=lambda: np.empty(0, np.intp))
    # By candidate, what was typed where it has white space around the distinct answer.
    padded: dict[int, str] = field(default_factory=dict)

    @cached_property
    def blank(self) -> Flags:
        return np.array([not text for text in self.texts], bool)

    @cached_property
    def folded(self) -> list[str]:
        return [fold(text) for text in self.texts]

    @cached_property
    def similarity(self) -> SimilarityIndex:
        return SimilarityIndex(self.texts)

    def typed(self) -> list[str]:
        """Each candidate's answer as it stood in the sheet."""
        numbers = enumerate(self.of_candidate.tolist())
        return [self.padded.get(candidate, self.texts[answer]) for candidate, answer in numbers]

    def same(self, candidate: int, typed: str) -> bool:
        return bool(self.texts[self.of_candidate[candidate]] == _distinct_form(typed))

    def extended(self, typed: Sequence[str], *, arrange: bool) -> "Answers":
        """With more candidates' answers; `arrange` numbers new ones so that like follows like."""
        distinct = [_distinct_form(text) for text in typed]
        new = sorted(set(distinct).difference(self.texts))
        if arrange:
            new = [new[position] for position in order_by_likeness(new)]
        texts = self.texts + new
        number = {text: position for position, text in enumerate(texts)}
        added = np.array([number[text] for text in distinct], np.intp)
        pairs = enumerate(zip(typed, distinct, strict=True), len(self.of_candidate))
        padded = {candidate: text for candidate, (text, bare) in pairs if text != bare}
        return Answers(texts, np.concatenate([self.of_candidate, added]), self.padded | padded)
