import random

import numpy as np
import pytest

from inference.grading.ngrams import SHORT, Ngrams, Style
from training.grading.wording import fit_wording

TERMS = ["光合成", "葉緑体", "酸素", "養分", "気孔", "蒸散", "道管", "呼吸"]
FILLER = "あいうえおかきくけこさしすせそたちつてと"


def fitted(answers, scores):
    def seen(texts):
        ngrams = Ngrams(texts, "sentence")
        return ngrams, np.ones((len(ngrams.answer_of_unit), 1))

    wording = fit_wording(answers, *seen(answers), np.array(scores, float)[:, None])
    return wording, lambda texts: wording.score(*seen(texts))[:, 0]


def test_points_that_add_up_are_counted_in_full_however_long_the_answer():
    chance = random.Random(0)
    named = [chance.sample(TERMS, chance.randint(1, 8)) for _ in range(150)]
    _, score = fitted(["、".join(terms) for terms in named], list(map(len, named)))
    assert score([TERMS[0], "、".join(TERMS)]) == pytest.approx([1, 8], abs=0.3)


def test_a_term_that_only_long_ngrams_tell_apart_is_learnt():
    chance = random.Random(0)
    scores = chance.choices([0, 1], k=100)
    # Both kinds hold the same runs of up to four letters.
    kinds = [["aoooob", "cooood"], ["aooood", "coooob"]]
    answers = [" x ".join([*kinds[s], "".join(chance.sample(FILLER, 4))]) for s in scores]
    wording, score = fitted(answers, scores)
    assert wording.style[0] == 6
    assert score([" x ".join(kind) for kind in kinds]) == pytest.approx([0, 1], abs=0.2)


@pytest.mark.parametrize("style", [SHORT, Style(6, 0.0)])
@pytest.mark.parametrize("answer", ["", "a", "光合", "葉で光合成をする。酸素が出る。"])
def test_an_answer_has_the_same_ngrams_alone_as_among_others(answer, style):
    alone, among = (Ngrams([answer, *others], "sentence", style) for others in ([], TERMS))
    assert alone.pair_buckets.tolist() == among.pair_buckets[among.pair_answers == 0].tolist()
