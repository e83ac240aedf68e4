"""A question's models beside its encoder, stored as plain arrays."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from inference.grading.familiarity import Familiarity
from inference.grading.ngrams import Unit
from inference.grading.wording import Focus, Wording

_PARTS = {"focus": Focus, "wording": Wording, "familiarity": Familiarity}


@dataclass(frozen=True)
class Tables:
    unit: Unit
    focus: Focus
    wording: Wording
    familiarity: Familiarity

    def save(self, path: Path) -> None:
        arrays = {
            f"{part}.{name}": array
            for part in _PARTS
            for name, array in vars(getattr(self, part)).items()
        }
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path, unit: Unit) -> "Tables":
        with np.load(path, allow_pickle=False) as arrays:
            parts = {
                part: kind(**{field.name: arrays[f"{part}.{field.name}"] for field in fields(kind)})
                for part, kind in _PARTS.items()
            }
        return cls(unit, **parts)
