"""Runs a question's tables over answers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.grading.ngrams import Ngrams
from inference.grading.routing import Observations
from inference.grading.tables import Tables
from inference.model.tokenizer import TokenizerSpec, Tokens


def observe(
    tables: Tables,
    answers: Sequence[str],
    texts: Sequence[Tokens],
    spec: TokenizerSpec,
    prompt: str,
) -> tuple[Observations, Ngrams, NDArray[np.float64]]:
    """Also gives the n-grams and the focus, from which evidence is found."""
    ngrams = Ngrams(answers, tables.unit)
    focus = tables.focus.of(ngrams)
    seen = Observations(
        wording=tables.wording.score(ngrams, focus),
        concerns=tables.familiarity.concerns(answers, texts, spec, prompt),
        negated=tables.familiarity.newly_negated(answers),
    )
    return seen, ngrams, focus
