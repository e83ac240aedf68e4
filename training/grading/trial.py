"""What a recipe hands on: held-out results of the real graphs, and a way to export the model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from inference.grading.observe import observe
from inference.grading.routing import ItemMarks, Observations, route
from inference.grading.spec import ItemSpec
from inference.grading.tables import Tables
from inference.model.graphs import EncoderSpec
from inference.statistics.agreement import quadratic_kappa
from training.encoder.loop import Rows
from training.encoder.network import Network
from training.encoder.pretrained import Pretrained
from training.export.exporter import Exporter
from training.grading.examples import Examples
from training.grading.wording import Floats


@dataclass
class Workshop:
    """What all of a run's questions share."""

    pretrained: Pretrained
    folder: Path
    seed: int
    # In place of the default recipe's own choice.
    epochs: int | None = None
    _exporters: dict[str, Exporter] = field(default_factory=dict)

    def exporter(self, network: Network) -> Exporter:
        shape = repr(network.head)
        if shape not in self._exporters:
            self._exporters[shape] = Exporter(network, self.pretrained.tokenizer, self.folder)
        return self._exporters[shape]

    def observe(self, tables: Tables, examples: Examples, rows: Rows) -> Observations:
        answers = [examples.answers[row] for row in rows]
        tokenizer = self.pretrained.tokenizer
        texts = tokenizer.encode(answers)
        return observe(tables, answers, texts, tokenizer.spec, examples.question.prompt)[0]


@dataclass(frozen=True)
class Trial:
    # Calibrated, but with no thresholds yet.
    items: list[ItemSpec]
    encoder_share: float
    tables: Tables
    # The held-out answers, what was seen of them, and each item's outputs.
    rows: Rows
    seen: Observations
    float32: Sequence[Floats]
    int8: Sequence[Floats] | None
    # Takes the files' name and whether to add an 8-bit graph.
    export: Callable[[str, bool], list[EncoderSpec]]

    def marks(self, outputs: Sequence[Floats]) -> list[ItemMarks]:
        return [
            route(item, position, outputs[position], self.seen, self.encoder_share)
            for position, item in enumerate(self.items)
        ]


def mean_kappa(marks: Sequence[ItemMarks], human: Floats) -> float:
    kappas = [
        quadratic_kappa(scores[~np.isnan(scores)], item.scores[~np.isnan(scores)])
        for item, scores in zip(marks, human.T, strict=True)
    ]
    return float(np.nan_to_num(kappas).mean())


def joined(parts: Sequence[Observations]) -> Observations:
    return Observations(
        wording=np.vstack([part.wording for part in parts]),
        concerns=[concern for part in parts for concern in part.concerns],
        negated=np.vstack([part.negated for part in parts]),
    )
