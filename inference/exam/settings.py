"""What an exam keeps besides its answers and marks."""

import secrets

from pydantic import BaseModel, ConfigDict, Field

from inference.rubric import Rubric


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
    # The sheet's rows that were not read, and why.
    skipped: tuple[str, ...] = ()
