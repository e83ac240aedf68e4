import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from inference.statistics import agreement
from inference.statistics.binomial import error_interval


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=40))
def test_qwk_equals_the_textbook_formula(pairs):
    human, other = np.array([(0, 0), (3, 2), *pairs]).T
    observed = agreement.confusion(human, other, range(4))
    expected = np.outer(observed.sum(1), observed.sum(0)) / len(human)
    weights = np.subtract.outer(range(4), range(4)) ** 2
    textbook = 1 - (weights * observed).sum() / (weights * expected).sum()
    assert agreement.quadratic_kappa(human, other) == pytest.approx(textbook)


def test_precision_and_recall_are_means_over_the_scores():
    assert agreement.precision_recall([0, 0, 1, 2], [0, 2, 2, 2]) == pytest.approx((4 / 9, 0.5))


@pytest.mark.parametrize(("wrong", "total"), [(0, 59), (3, 40), (7, 7)])
def test_the_error_interval_is_the_exact_one(wrong, total):
    assert error_interval(wrong, total) == pytest.approx(binomtest(wrong, total).proportion_ci())
