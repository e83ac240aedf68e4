"""What a recipe hands on: its out-of-fold estimates, and the model trained on everyone."""

from collections.abc import Callable
from dataclasses import dataclass

from inference.scales.answers import Pattern
from inference.scales.readout import Readout
from inference.statistics.agreement import Scores
from training.encoder.loop import Rows
from training.encoder.network import Network


@dataclass(frozen=True)
class Trial:
    folds: Rows
    # [people, scales] when only the pattern's answers are read; NaN where that leaves none.
    held_out: Callable[[Pattern], Scores]
    # Likewise for each prompt, from models that were trained on that prompt alone.
    single_prompts: list[Scores]
    network: Network
    readout: Readout
    notes: list[str]
