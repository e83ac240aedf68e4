"""From people's answers, through the encoder, to scores that are not yet calibrated."""

from collections.abc import Sequence

import numpy as np

from inference.model.tokenizer import Tokenizer
from inference.scales.answers import Answers, joined
from inference.scales.reading import Run, read_whole
from inference.scales.regression import Regression, measure
from inference.scales.spec import Standardisation
from inference.statistics.agreement import Scores

Readout = Regression | Standardisation


def raw_estimates(
    readout: Readout, people: Sequence[Answers], tokenizer: Tokenizer, run: Run
) -> Scores:
    """[people, scales], for people who answered something."""
    if isinstance(readout, Regression):
        return readout.estimate(measure(people, tokenizer, run))
    texts = tokenizer.encode([joined(answers) for answers in people])
    outputs = read_whole(texts, tokenizer.spec.window, run)
    return np.asarray(outputs * readout.spreads + readout.means)
