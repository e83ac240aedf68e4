"""Exports a scale model's encoder, in 8 bits too where that changes next to nothing."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from inference.language import localized
from inference.model.graphs import EncoderSpec
from inference.model.tokenizer import Tokenizer, Tokens
from inference.scales.answers import Answers, joined
from inference.scales.readout import raw_estimates
from inference.statistics.agreement import Scores
from training.export.exporter import Exporter
from training.sampling import evenly_spaced
from training.scales.trial import Trial

_CHECKED_PEOPLE = 32
# As a share of the model's own error, which noise of this size raises by half a percent.
_MOST_INT8_CHANGE = 0.1


def export_encoder(
    folder: Path, trial: Trial, people: Sequence[Answers], tokenizer: Tokenizer, errors: Scores
) -> tuple[EncoderSpec, str]:
    """`errors` are the scales' root mean square errors. Also gives a note for the report."""
    exporter = Exporter(trial.network, tokenizer, folder)
    checked = evenly_spaced(people, _CHECKED_PEOPLE)
    whole = tokenizer.encode([joined(answers) for answers in people[-_CHECKED_PEOPLE // 2 :]])
    ordinary = [tokens.head(tokenizer.spec.window) for tokens in whole]

    def estimates(int8_sample: Sequence[Tokens] | None) -> Scores:
        def run(texts: Sequence[Tokens]) -> Scores:
            return exporter.read(trial.network, texts, int8_sample).outputs

        return raw_estimates(trial.readout, checked, tokenizer, run)

    moved = np.sqrt(np.square(estimates(ordinary) - estimates(None)).mean(0))
    change = float((moved / np.maximum(errors, 1e-12)).max())
    spec = exporter.export(
        trial.network, "encoder", ordinary if change <= _MOST_INT8_CHANGE else None
    )
    precision = "int8" if spec.int8 else "float32"
    return _with_fitting_tolerance(spec), localized(
        f"On a CPU the model runs in {precision}: 8 bits moved the estimates by {change:.1%} of "
        "their error.",
        f"CPU では {precision} で計算します（8 ビット化による変化は推定誤差の {change:.1%}）。",
    )


def _with_fitting_tolerance(spec: EncoderSpec) -> EncoderSpec:
    """Another CPU may stray about as far as quantising does, and pooled states can be large."""
    if spec.int8 is None:
        return spec
    moved = np.abs(np.subtract(spec.int8.known_outputs, spec.float32.known_outputs)).max()
    tolerance = max(spec.int8.tolerance, 2 * float(moved))
    return spec.model_copy(update={"int8": spec.int8.model_copy(update={"tolerance": tolerance})})
