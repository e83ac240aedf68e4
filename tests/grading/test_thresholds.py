import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.grading.calibration import Calibration
from inference.grading.routing import ItemMarks
from inference.grading.suggestion import Reason
from training.folds import assign_folds
from training.grading.calibrate import calibrate
from training.grading.thresholds import RISK, allowed_errors, least_confidence, with_thresholds

UNPROVEN = Calibration(levels=[0, 2], cuts=[1], slope=1, intercepts=[1])


def falling(count):
    return np.linspace(0.99, 0.5, count)


def test_an_item_at_the_budget_passes_no_more_often_than_the_stated_risk():
    wrong = np.random.default_rng(0).random((4000, 200)) < 0.05
    passed = (wrong.cumsum(1) <= allowed_errors(200, 0.05)).any(1).mean()
    assert RISK - 0.05 < passed < RISK + 0.015


def test_a_few_right_marks_prove_nothing():
    assert least_confidence(falling(25), np.zeros(25, bool), 0.05) is None
    assert least_confidence(falling(0), np.zeros(0, bool), 0.05) is None


def test_an_observed_rate_just_under_the_budget_is_not_enough():
    assert least_confidence(falling(200), np.arange(200) % 22 == 0, 0.05) is None


def test_the_threshold_stops_before_the_errors_mount():
    confidence = falling(200)
    threshold = least_confidence(confidence, np.arange(200) >= 100, 0.05)
    assert 100 <= (confidence >= threshold).sum() <= 102


def test_marks_of_equal_confidence_stand_or_fall_together():
    assert least_confidence(np.full(200, 0.9), np.arange(200) >= 100, 0.05) is None


@given(st.lists(st.sampled_from([False] * 30 + [True]), min_size=60, max_size=200))
def test_the_marks_over_a_threshold_are_within_the_budget(wrong):
    confidence, wrong = falling(len(wrong)), np.array(wrong)
    if (threshold := least_confidence(confidence, wrong, 0.05)) is not None:
        assert wrong[confidence >= threshold].mean() < 0.05


def test_each_graph_and_each_score_needs_its_own_evidence():
    zeros = ItemMarks(np.zeros(100), falling(100), [Reason.NO_EVIDENCE] * 100)
    wrong = ItemMarks(np.full(100, 2.0), falling(100), [Reason.NO_EVIDENCE] * 100)
    proven = with_thresholds(UNPROVEN, [zeros], np.zeros(100), 0.05)
    assert (proven.zero_threshold, proven.full_threshold) == (0.5, None)
    assert with_thresholds(UNPROVEN, [zeros, wrong], np.zeros(100), 0.05) == UNPROVEN


@pytest.mark.parametrize(("common", "rare"), [(0, 2), (2, 0)])
def test_many_right_marks_do_not_vouch_for_a_few_doubtful_ones_of_the_other_score(common, rare):
    human = np.array([1, 1, *[rare] * 6, *[common] * 292], float)
    marks = ItemMarks(np.where(human == 1, rare, human), falling(300), [Reason.NO_EVIDENCE] * 300)
    proven = with_thresholds(UNPROVEN, [marks], human, 0.05)
    assert {0: proven.zero_threshold, 2: proven.full_threshold} == {common: 0.5, rare: None}


def test_confidence_is_the_chance_of_being_right():
    random = np.random.default_rng(0)
    scores = random.integers(3, size=3000).astype(float)
    estimates = 0.6 * scores + random.normal(0.4, 0.3, 3000)
    calibration = calibrate(np.arange(3.0), estimates, scores)
    levels = calibration.level_of(estimates)
    assert calibration.confidence(estimates, levels).mean() == pytest.approx(
        (levels == scores).mean(), abs=0.02
    )
    assert levels.std() == pytest.approx(scores.std(), abs=0.1)


@given(st.lists(st.integers(0, 30), min_size=20, max_size=80), st.integers(0, 99))
def test_identical_answers_share_a_fold(numbers, seed):
    forms = ["雲 {}", "雲　{}。", " 雲{}"]
    texts = [forms[row % 3].format(number) for row, number in enumerate(numbers)]
    folds = assign_folds(texts, np.arange(len(texts)) % 3.0, 5, seed)
    assert len(set(zip(numbers, folds, strict=True))) == len(set(numbers))
