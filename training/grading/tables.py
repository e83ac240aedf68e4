"""Fits all that stands beside a question's encoder."""

from collections.abc import Sequence

import numpy as np

from inference.grading.familiarity import Familiarity, TokenBuckets, negation_buckets, usualness
from inference.grading.ngrams import BUCKETS, Ngrams
from inference.grading.tables import Tables
from inference.model.tokenizer import Tokenizer
from training.encoder.loop import Rows
from training.grading.examples import Examples
from training.grading.focus import fit_focus
from training.grading.wording import Floats, fit_wording, group_counts

# The share of ordinary answers that each check of familiarity may send to a person.
_FALSE_ALARMS = np.array([0.03, 0.02, 0.005])


def fit_tables(examples: Examples, rows: Rows, tokenizer: Tokenizer) -> Tables:
    """From original answers only: variants would make every n-gram look as if it recurred."""
    answers, scores = examples.without_variants().for_training(rows)
    unit, focus = fit_focus(answers, scores)
    ngrams = Ngrams(answers, unit)
    full_marks = scores == [item.points for item in examples.question.modelled_items]
    return Tables(
        unit=unit,
        focus=focus,
        wording=fit_wording(answers, ngrams, focus.of(ngrams), scores),
        familiarity=fit_familiarity(answers, full_marks, tokenizer, _FALSE_ALARMS),
    )


def fit_familiarity(
    answers: Sequence[str], full_marks: Floats, tokenizer: Tokenizer, false_alarms: Floats
) -> Familiarity:
    buckets = TokenBuckets(tokenizer.encode(answers))
    real = buckets.pair_is_real
    singles = group_counts(answers, buckets.owners, buckets.singles)
    pairs = group_counts(answers, buckets.owners[:-1][real], buckets.pairs[real])
    # In a large sheet, more strays recur by chance.
    often = max(2, len(answers) // 150)
    # Each answer is measured against the others alone, as a new one will be.
    counts = buckets.counts(
        singles[buckets.singles] > often, pairs[buckets.pairs] > often, tokenizer.spec.unknown_id
    )
    usual_shares = counts[:, 0].sum(1) / np.maximum(counts[:, 1].sum(1), 1)
    floors = map(np.quantile, usualness(counts, usual_shares), false_alarms)
    negations = np.zeros((full_marks.shape[1], BUCKETS), bool)
    for answer, full in zip(answers, full_marks, strict=True):
        negations[np.ix_(full, negation_buckets(answer))] = True
    return Familiarity(
        singles=singles >= often,
        pairs=pairs >= often,
        usual_shares=usual_shares,
        floors=np.minimum(list(floors), -0.1),
        negations=negations,
    )
