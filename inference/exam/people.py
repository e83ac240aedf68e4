"""What people's entries on an item come to."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inference.exam.layers import DECISION, Flags, Layer, Numbers, Scores, is_opinion
from inference.exam.rules import rescale
from inference.rubric import Item


class People(NamedTuple):
    """By distinct answer."""

    # NaN where nobody has marked, where they disagree, or where the points left the score behind.
    score: Scores
    opinions: NDArray[np.int8]
    decided: Flags
    conflict: Flags

    @property
    def marked(self) -> Flags:
        return (self.opinions > 0) | self.decided


def weigh_opinions(layers: Mapping[str, Layer], item: Item, answers: Numbers) -> People:
    size = len(answers)
    score, share = np.full(size, np.nan), np.full(size, np.nan)
    opinions, conflict = np.zeros(size, np.int8), np.zeros(size, bool)
    decided_at = layers[DECISION].origin[answers] if DECISION in layers else np.zeros(size, int)
    for name, layer in layers.items():
        origin = layer.origin[answers]
        if is_opinion(name):
            opinions += origin > 0
            standing = np.flatnonzero(origin > decided_at)
        elif name == DECISION:
            standing = np.flatnonzero(origin)
        else:
            continue
        given, out_of = layer.score[answers[standing]], layer.out_of[answers[standing]]
        conflict[standing] |= np.abs(share[standing] - given / out_of) > 1e-9
        share[standing] = given / out_of
        score[standing] = rescale(given, out_of, item)
    score[conflict] = np.nan
    return People(score, opinions, decided_at > 0, conflict)
