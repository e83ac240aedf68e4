from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.text import bare
from training.augmentation.defects import Reason
from training.augmentation.selection import (
    Candidate,
    quotas,
    select_balanced,
    select_fixed,
    select_similar,
)
from training.augmentation.similarity import usual_similarity

SOURCE = "the air rises and cools"
BAND = (0.8, 0.99)


def candidate(text, similarity=0.9, defect=None, source=0):
    return Candidate(source, "fr", text, similarity, defect)


def balanced(candidates, quota=9, answers=(SOURCE,)):
    return select_balanced(candidates, answers, np.full(len(answers), quota), BAND)


def test_the_papers_selections_keep_copies_and_defects_but_nothing_empty():
    candidates = [
        candidate("the air does not rise", 0.9, Reason.NEGATION),
        candidate("", 0.95, Reason.EMPTY),
        candidate(SOURCE, 1.0),
        candidate("wind", 0.5),
    ]
    assert select_fixed(candidates) == [None, Reason.EMPTY, None, None]
    assert select_similar(candidates, 2) == [None, Reason.EMPTY, None, Reason.RANK]


def test_balanced_gives_each_reason():
    verdicts = {
        candidate("air goes up and gets cold"): None,
        candidate("Air goes up, and gets cold!", 0.89): Reason.COPY,
        candidate("The air rises, and cools."): Reason.COPY,
        candidate("it is windy"): Reason.COPY,
        candidate("a cold wind", 0.79): Reason.TOO_FAR,
        candidate("the air ascends and cools", 0.995): Reason.TOO_NEAR,
        candidate("air never cools", defect=Reason.NEGATION): Reason.NEGATION,
    }
    assert balanced(list(verdicts), answers=(SOURCE, "It is windy.")) == list(verdicts.values())


def test_a_quota_is_filled_with_variants_that_differ_from_each_other():
    texts = [
        "warm gas climbs, getting cold",
        "warm gas climbs, turning cold",
        "air lifts and cools",
    ]
    assert balanced(list(map(candidate, texts)), quota=2) == [None, Reason.QUOTA, None]


def test_rare_scores_get_more():
    scores = np.array([0.0] * 16 + [2.0] * 4)[:, None]
    assert quotas(scores, 72).tolist() == [3] * 16 + [6] * 4


def test_an_unmarked_item_does_not_make_an_answer_rare():
    scores = np.array([[0, 0], [2, 2], [0, 0], [2, 2], [0, np.nan], [2, np.nan]])
    assert quotas(scores, 24).tolist() == [4] * 6


@given(st.lists(st.integers(0, 3), min_size=1, max_size=40), st.integers(1, 200))
def test_quotas_add_up_and_never_favour_the_commoner_score(scores, count):
    shares, sizes = quotas(np.array(scores, float)[:, None], count), Counter(scores)
    assert shares.sum() == count
    for score, share in zip(scores, shares, strict=True):
        assert all(shares[[sizes[other] > sizes[score] for other in scores]] <= share)


@given(
    st.lists(
        st.builds(
            candidate,
            st.text("ab ", min_size=1, max_size=6).filter(bare),
            st.floats(0.7, 1),
            st.sampled_from([None, None, Reason.LOOPING]),
            st.integers(0, 1),
        ),
        max_size=26,
    ),
    st.integers(0, 3),
)
def test_whatever_balanced_keeps_is_sound_new_and_within_the_quota(candidates, quota):
    answers = ("ab", "ba")
    verdicts = balanced(candidates, quota, answers)
    kept = [c for c, verdict in zip(candidates, verdicts, strict=True) if verdict is None]
    texts = [*answers, *(bare(variant.text) for variant in kept)]
    assert len(set(texts)) == len(texts)
    assert all(v.defect is None and BAND[0] <= v.similarity <= BAND[1] for v in kept)
    counts = Counter(variant.source for variant in kept)
    assert max(counts.values(), default=0) <= quota
    for dropped, verdict in zip(candidates, verdicts, strict=True):
        assert verdict != Reason.QUOTA or counts[dropped.source] == quota


def test_usual_similarity_is_the_mean_over_pairs():
    vectors = np.array([[1, 0], [0, 1], [0.6, 0.8]])
    assert usual_similarity(vectors) == pytest.approx((0 + 0.6 + 0.8) / 3)
    assert usual_similarity(vectors[:1]) == 0
