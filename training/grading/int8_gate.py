"""Decides, on held-out answers, whether a question's 8-bit graph may grade."""

from dataclasses import replace

import numpy as np

from inference.grading.routing import close_calls
from training.grading.trial import Trial, mean_kappa
from training.grading.wording import Floats

_LEAST_AGREEMENT = 0.99
_MOST_QWK_LOSS = 0.005
# A close call lies within this many typical 8-bit errors of a cut point.
_CLOSE_CALL_ERRORS = 3
# Beyond this share of answers, running both graphs is no faster than float32 alone.
_MOST_CLOSE_CALLS = 0.3


def gated(trial: Trial, human: Floats) -> tuple[Trial, str]:
    """The trial, with 8-bit outputs only if they passed, and a sentence for the report."""
    if trial.int8 is None:
        return trial, "Grading uses the float32 graph."
    passed, finding = _compare(trial, human)
    if passed:
        return trial, f"Grading on a CPU uses the 8-bit graph: it {finding}."
    careful, share = _with_close_calls_in_float32(trial, np.array(trial.int8))
    passed, careful_finding = _compare(careful, human)
    if passed and share <= _MOST_CLOSE_CALLS:
        return careful, (
            "Grading on a CPU uses the 8-bit graph, and float32 for close calls "
            f"({share:.0%} of answers): that {careful_finding}."
        )
    return replace(trial, int8=None), f"Grading uses the float32 graph: 8 bits {finding}."


def _compare(trial: Trial, human: Floats) -> tuple[bool, str]:
    assert trial.int8 is not None
    exact, fast = trial.marks(trial.float32), trial.marks(trial.int8)
    agreement = np.mean([a.scores == b.scores for a, b in zip(exact, fast, strict=True)])
    change = mean_kappa(fast, human) - mean_kappa(exact, human)
    return bool(agreement >= _LEAST_AGREEMENT and change >= -_MOST_QWK_LOSS), (
        f"gave the float32 suggestion on {agreement:.1%} of held-out marks, "
        f"and changed QWK by {change:+.3f}"
    )


def _with_close_calls_in_float32(trial: Trial, int8: Floats) -> tuple[Trial, float]:
    errors = np.sqrt(np.square(int8 - trial.float32).mean((1, 2))) * trial.encoder_share
    items = [
        item.model_copy(update={"close_call_margin": _CLOSE_CALL_ERRORS * error * item.spread})
        for item, error in zip(trial.items, errors.tolist(), strict=True)
    ]
    close = close_calls(items, list(int8), trial.seen, trial.encoder_share)
    outputs = list(np.where(close[:, None], trial.float32, int8))
    return replace(trial, items=items, int8=outputs), float(close.mean())
