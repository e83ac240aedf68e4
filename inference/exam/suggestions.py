"""A model's suggestions for one item, over a question's distinct answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from inference.exam.layers import Numbers
from inference.exam.status import REASON_CODES, REASONS
from inference.grading.suggestion import Reason, Suggestion

_ROW = np.dtype(
    [
        ("score", "<f8"),
        ("out_of", "<f8"),
        ("confidence", "<f8"),
        ("start", "<i4"),
        ("end", "<i4"),
        ("reason", "u1"),
    ]
)


class ModelStamp(BaseModel, frozen=True):
    """All that the exam file keeps of a model: enough to name it, and no path to it."""

    name: str
    model_id: str
    error_budget: float = Field(ge=0, le=1)

    def __str__(self) -> str:
        return f"{self.name} ({self.model_id})"


class _Header(BaseModel):
    model: ModelStamp | None
    reasons: list[str | None]


@dataclass
class Suggestions:
    model: ModelStamp | None
    rows: NDArray[np.void]

    @classmethod
    def none(cls, size: int) -> Self:
        rows = np.zeros(size, _ROW)
        rows[:] = (np.nan, np.nan, np.nan, 0, 0, REASON_CODES[Reason.NO_MODEL])
        return cls(None, rows)

    def padded(self, size: int) -> "Suggestions":
        """A copy, long enough for answers that came later."""
        extra = self.none(size - len(self.rows)).rows
        return Suggestions(self.model, np.concatenate([self.rows, extra]))

    def put(self, answers: Numbers, suggestions: Sequence[Suggestion], out_of: float) -> None:
        self.rows[answers] = np.array(
            [
                (s.score, out_of, s.confidence, *(s.evidence or (0, 0)), REASON_CODES[s.reason])
                for s in suggestions
            ],
            _ROW,
        )

    def to_bytes(self) -> bytes:
        header = _Header(model=self.model, reasons=list(REASONS))
        return header.model_dump_json().encode() + b"\n" + self.rows.tobytes()

    @classmethod
    def from_bytes(cls, body: bytes) -> Self:
        line, _, packed = body.partition(b"\n")
        header = _Header.model_validate_json(line)
        rows = np.frombuffer(packed, _ROW).copy()
        codes = np.array([REASONS.index(name) for name in header.reasons])
        rows["reason"] = codes[rows["reason"]]
        return cls(header.model, rows)
