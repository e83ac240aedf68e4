import random

import numpy as np

from inference.grading.evidence import find_evidence
from inference.grading.ngrams import Ngrams
from inference.model.tokenizer import Tokens
from training.grading.focus import fit_focus

TOPICS = ["植物の葉で光合成が", "地震の揺れの伝わり方は", "電流と磁界の向きなら"]
ENDINGS = ["変わらぬ。", "増える。"]


def exam(count):
    """Each item has a sentence of its own, and only its ending tells the score."""
    chance = random.Random(0)
    scores = [chance.choices([0, 1], k=3) for _ in range(count)]
    parts = [[topic + ENDINGS[s] for topic, s in zip(TOPICS, row, strict=True)] for row in scores]
    return ["".join(chance.sample(row, 3)) for row in parts], np.array(scores, float), parts


def test_evidence_is_the_sentence_that_the_item_is_about():
    answers, scores, parts = exam(80)
    unit, focus = fit_focus(answers, scores)
    ngrams = Ngrams(answers, unit)
    texts = [
        Tokens(
            np.zeros(len(a) + 2), np.array([(0, 0), *((i, i + 1) for i in range(len(a))), (0, 0)])
        )
        for a in answers
    ]
    even = [np.full((len(text), 3), 1 / len(text)) for text in texts]
    found = find_evidence(answers, texts, even, ngrams, focus.of(ngrams))
    assert [
        [a[slice(*span)] for span in row] for a, row in zip(answers, found, strict=True)
    ] == parts


def test_scores_that_no_part_explains_get_no_focus():
    answers, scores, _ = exam(80)
    _, focus = fit_focus(answers, np.random.default_rng(0).permutation(scores))
    assert focus.topic_of_item.tolist() == [-1] * 3
