"""What a model folder says about its prompts and scales."""

from typing import NamedTuple

import numpy as np

from inference.language import localized
from inference.model.folder import Record
from inference.model.graphs import EncoderSpec
from inference.model.tokenizer import TokenizerSpec
from inference.scales.answers import Pattern
from inference.statistics.agreement import Scores

SCALES_FILE = "scales.json"
REGRESSION_FILE = "regression.npz"
FAMILIARITY_FILE = "familiarity.npz"
COVERAGE = 0.9


class Prompt(Record):
    column: str
    question: str = ""
    translation: str = ""
    min_characters: int


class Calibration(NamedTuple):
    """For one pattern of answered prompts. With all answered, the line is the identity."""

    offset: float
    slope: float
    margin: float

    def interval(self, raw: Scores, limits: tuple[float, float]) -> Scores:
        """[people, 3]: the estimate, and its interval's low and high end."""
        estimates = np.clip(self.offset + self.slope * raw, *limits)
        return np.clip(estimates[:, None] + [0, -self.margin, self.margin], *limits)


class Scale(Record):
    name: str
    japanese: str = ""
    limits: tuple[float, float]
    # By `pattern_key`.
    calibrations: dict[str, Calibration]
    r: float | None
    # The training sample: its scores counted in bins, and its out-of-fold estimates' percentiles.
    bin_edges: list[float]
    bin_counts: list[int]
    percentiles: list[float]

    @property
    def label(self) -> str:
        return localized(self.name, self.japanese or self.name)

    def percentile(self, estimates: Scores) -> Scores:
        """Among estimates, which spread less widely than questionnaire scores do."""
        below = np.searchsorted(self.percentiles, estimates, "left")
        not_above = np.searchsorted(self.percentiles, estimates, "right")
        return np.where(np.isnan(estimates), np.nan, np.clip((below + not_above) // 2, 1, 99))

    def text(self, value: float) -> str:
        return f"{value:.{self.decimals}f}"

    @property
    def decimals(self) -> int:
        """About a hundredth of the range can be told apart."""
        return max(0, 2 - int(np.floor(np.log10(self.limits[1] - self.limits[0]))))


class Standardisation(Record):
    """Turns a fine-tuned encoder's outputs into scores."""

    means: list[float]
    spreads: list[float]


class ScalesSpec(Record):
    id_column: str
    prompts: list[Prompt]
    scales: list[Scale]
    demonstration: bool
    tokenizer: TokenizerSpec
    encoder: EncoderSpec
    # None where the encoder is frozen, and the regression file turns its outputs into scores.
    fine_tuned: Standardisation | None


def count_in_bins(values: Scores, edges: list[float]) -> list[int]:
    """NaN is in none of them."""
    counts: list[int] = np.histogram(values.clip(edges[0], edges[-1]), edges)[0].tolist()
    return counts


def pattern_key(pattern: Pattern) -> str:
    return "".join("01"[answered] for answered in pattern)
