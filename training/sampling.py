"""A repeatable sample, for checks that need not read everything."""

import math
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def evenly_spaced(things: Sequence[T], most: int) -> Sequence[T]:
    return things[:: math.ceil(len(things) / most)]
