"""What people have entered. Each kind of entry is a layer over a question's distinct answers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Numbers = NDArray[np.intp]
Scores = NDArray[np.float64]

# Independent opinions on a mark. Those from packets go to "packet 1", "packet 2" and so on.
FIRST, SECOND, RECHECK, PACKET = "first", "second", "recheck", "packet"
# Settles the opinions that were given before it.
DECISION = "decision"
HOLD, COMMENT, PACKET_COMMENT = "hold", "comment", "remark"
# In a packet, the marks that its grader is asked for.
ASKED = "asked"
# The one layer over candidates, not answers.
ABSENT = "absent"


def is_opinion(layer: str) -> bool:
    return layer in (FIRST, SECOND, RECHECK) or layer.startswith(PACKET)


class ItemKey(NamedTuple):
    question: str
    item: str

    def __str__(self) -> str:
        return f"{self.question} / {self.item}"


CANDIDATES = ItemKey("", "")


class Entry(NamedTuple):
    score: float | None = None
    # The item's points when the score was given, so that a change of points loses nothing.
    out_of: float | None = None
    who: str = ""
    note: str = ""
    # The step that first made this entry; 0 where there is no entry.
    origin: int = 0


NO_ENTRY = Entry()


class Change(NamedTuple):
    key: ItemKey
    layer: str
    subject: int
    # None removes the entry.
    entry: Entry | None


class Layer:
    def __init__(self, size: int) -> None:
        self.score = np.full(size, np.nan)
        self.out_of = np.full(size, np.nan)
        self.who = np.full(size, "", object)
        self.note = np.full(size, "", object)
        self.origin = np.zeros(size, np.int64)

    @property
    def present(self) -> Flags:
        return self.origin > 0

    def get(self, subject: int) -> Entry | None:
        if not self.origin[subject]:
            return None
        score, out_of = float(self.score[subject]), float(self.out_of[subject])
        entry = Entry(None, None, self.who[subject], self.note[subject], int(self.origin[subject]))
        return entry._replace(score=score, out_of=out_of) if score == score else entry

    def put(self, rows: Sequence[tuple[Any, ...]]) -> None:
        """Take rows of (subject, *entry), oldest first."""
        table = np.array(rows, object)
        subjects = table[:, 0].astype(np.intp)
        columns = (self.score, self.out_of, self.who, self.note, self.origin)
        for position, column in enumerate(columns, 1):
            column[subjects] = table[:, position]
