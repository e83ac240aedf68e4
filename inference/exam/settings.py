"""What an exam keeps besides its answers and marks."""

import hashlib
import os
import secrets
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from inference.rubric import Rubric


def place_digest(path: Path) -> str:
    """Recognises a path again, without telling a reader of the exam file what it is."""
    return hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()


class PassLine(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    score: float
    margin: float = Field(ge=0)


class Settings(BaseModel, frozen=True):
    rubric: Rubric
    title: str
    # Ties a packet to its exam.
    exam_id: str = Field(default_factory=lambda: secrets.token_hex(16))
    # Fixes the audit's draw, so that reopening cannot draw a kinder sample.
    seed: int = Field(default_factory=lambda: secrets.randbits(62), ge=0)
    packet: bool = False
    final: bool = False
    pass_line: PassLine | None = None
    # The `place_digest` of each sheet that answers came from, so that no export replaces one.
    sheets: tuple[str, ...] = ()
    # The sheets' rows that were not read, and why.
    skipped: tuple[str, ...] = ()
