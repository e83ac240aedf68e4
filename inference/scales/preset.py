"""A questionnaire's prompts, range and item key."""

import tomllib
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import Field, FiniteFloat, PositiveInt, ValidationError, model_validator

from inference.errors import UserError
from inference.model.folder import Record
from inference.statistics.agreement import Scores

SCS = Path(__file__).with_name("scs.toml")


class ScaleKey(Record):
    name: str = Field(min_length=1)
    japanese: str = ""
    # Items are numbered from 1.
    items: list[PositiveInt] = Field(min_length=1)
    reverse: list[PositiveInt] = Field(default_factory=list)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len(set(self.items)) < len(self.items) or not set(self.reverse) <= set(self.items):
            raise ValueError("`items` must name each item once, and `reverse` only some of those")
        return self


class Preset(Record):
    format: Literal[1] = 1
    prompts: list[str] = Field(default_factory=list)
    translations: list[str] = Field(default_factory=list)
    min_characters: PositiveInt | None = None
    criteria: list[str] = Field(default_factory=list)
    range: tuple[FiniteFloat, FiniteFloat]
    total: Literal["mean", "sum"] = "mean"
    least_answered: float = Field(0.8, gt=0, le=1)
    scales: list[ScaleKey] = Field(min_length=1)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.range[0] >= self.range[1]:
            raise ValueError("`range` must be the lowest response and then the highest")
        if self.translations and len(self.translations) != len(self.prompts):
            raise ValueError("`translations` needs one line for each of `prompts`")
        if len({key.name for key in self.scales}) < len(self.scales):
            raise ValueError("each scale needs a name of its own")
        return self

    @property
    def item_count(self) -> int:
        return max(max(key.items) for key in self.scales)

    def key(self, name: str) -> ScaleKey:
        """A column of any other name is taken for the first scale."""
        return next((key for key in self.scales if key.name == name), self.scales[0])

    def limits(self, key: ScaleKey) -> tuple[float, float]:
        return self.range[0] * self._factor(key), self.range[1] * self._factor(key)

    def score(self, key: ScaleKey, responses: Scores) -> Scores:
        """From [people, items], with NaN where an item was skipped."""
        given = responses[:, np.array(key.items) - 1]
        given = np.where(np.isin(key.items, key.reverse), sum(self.range) - given, given)
        answered = (~np.isnan(given)).sum(1)
        means = np.nansum(given, 1) / np.maximum(answered, 1)
        enough = answered / len(key.items) >= self.least_answered
        return np.where(enough, means * self._factor(key), np.nan)

    def _factor(self, key: ScaleKey) -> int:
        return len(key.items) if self.total == "sum" else 1


def load_preset(name: str) -> Preset:
    """`scs`, or the path of a file like it."""
    path = SCS if name.casefold() == "scs" else Path(name)
    try:
        return Preset.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        cause = error.strerror
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(p + 1 if isinstance(p, int) else p) for p in first["loc"])
        cause = f"{place}: {first['msg']}".removeprefix(": ").replace("Value error, ", "")
    except ValueError as error:
        cause = f"it is not TOML in UTF-8: {error}"
    raise UserError(f"The preset {name} cannot be used ({cause}). Give `scs`, or a file like {SCS}")
