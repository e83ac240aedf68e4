import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.errors import UserError
from inference.exam.editing import change_rubric
from inference.exam.marking import give_score
from inference.exam.rules import check_form, count_characters
from inference.exam.status import Status
from inference.language import set_language
from tests.exam.support import A, B, make_exam, make_model, make_rubric, number, status, totals


@pytest.mark.parametrize(
    ("text", "counted", "without_punctuation"),
    [
        ("雲が、できる。", 7, 5),
        ("㍿と…", 3, 2),
        ("か\u3099っこう", 4, 4),
        ("𠮟る\nから", 4, 4),
        ("「ｶﾞｽ」 ", 5, 3),
    ],
)
def test_characters_are_counted_as_typed(text, counted, without_punctuation):
    assert count_characters(text, make_rubric().questions[0]) == counted
    bare = make_rubric(count_punctuation=False).questions[0]
    assert count_characters(text, bare) == without_punctuation


@given(st.lists(st.text().map(str.strip), min_size=1, max_size=6), st.booleans())
def test_the_limit_counts_as_the_card_does(texts, punctuation):
    question = make_rubric(max_length=3, count_punctuation=punctuation).questions[0]
    over = check_form(texts, np.zeros(len(texts), bool), question).over_length
    assert over.tolist() == [count_characters(text, question) > 3 for text in texts]


def test_an_answer_outside_the_limits_gets_zero_or_a_deduction():
    texts = ["good", "good 1", "good 12", "good 123"]
    exam = make_exam(texts, make_rubric(min_length=6, max_length=7), make_model())
    assert totals(exam) == [0, 4, 4, 0]
    assert status(exam, A, "good 123") is Status.RULE
    change_rubric(exam, make_rubric(min_length=6, max_length=7, length_deduction=1))
    assert totals(exam) == [3, 4, 4, 3]


def test_a_wrong_ending_is_deducted_down_to_zero_only():
    texts = ["goodから。", "goodため」　", "goodからです。", "badです", ""]
    exam = make_exam(texts, make_rubric(endings=["から", "ため"]), make_model())
    assert totals(exam) == [4, 4, 3, 0, 0]


def test_a_deduction_for_people_only_keeps_the_total_open_until_marked():
    items = [
        {"name": "A", "points": 2},
        {"name": "B", "points": 3, "deduction": True, "people_only": True},
    ]
    rubric = make_rubric(items)
    exam = make_exam(["good 1", "good 2"], rubric, make_model(rubric=rubric))
    assert totals(exam) == [None, None]
    give_score(exam, B, [number(exam, "good 1")], 1)
    give_score(exam, B, [number(exam, "good 2")], 3)
    assert totals(exam) == [1, 0]


def test_a_dependent_item_counts_only_while_its_premise_is_earned():
    rubric = make_rubric([{"name": "A", "points": 2}, {"name": "B", "points": 2, "requires": "A"}])
    exam = make_exam(["x"], rubric)
    give_score(exam, B, [0], 2)
    assert status(exam, B, "x") is Status.WAITING
    give_score(exam, A, [0], 0)
    assert (status(exam, B, "x"), totals(exam)) == (Status.RULE, [0])
    give_score(exam, A, [0], 1)
    assert totals(exam) == [3]


def test_changing_points_recomputes_totals_and_erases_no_mark():
    def worth(points):
        return make_rubric([{"name": "A", "points": points}])

    exam = make_exam(["good", "full", "half", "none"], worth(2), make_model())
    for text, score in {"full": 2, "half": 1, "none": 0}.items():
        give_score(exam, A, [number(exam, text)], score)
    change_rubric(exam, worth(10))
    assert totals(exam) == [10, 10, 5, 0]
    change_rubric(exam, worth(3))
    assert totals(exam) == [3, 3, None, 0]
    assert status(exam, A, "half") is Status.REVIEW
    change_rubric(exam, worth(2))
    assert totals(exam) == [2, 2, 1, 0]


@pytest.mark.parametrize("item", [{"name": "Z"}, {"name": "A", "deduction": True}])
def test_an_item_with_marks_cannot_be_dropped_or_turned_round(item):
    exam = make_exam(["x"])
    give_score(exam, A, [0], 2)
    with pytest.raises(UserError, match="has marks"):
        change_rubric(exam, make_rubric([{"points": 2, **item}]))


def test_a_fault_in_the_rubric_is_told_in_japanese():
    set_language("ja")
    with pytest.raises(UserError, match="0 より大きい数"):
        make_rubric([{"name": "A", "points": 0}])


def test_a_suggestion_is_always_a_score_that_the_rubric_offers():
    exam = make_exam(["so-so"], model=make_model())
    items = [{"name": "A", "points": 2, "scores": [0, 0.5, 2]}, {"name": "B", "points": 2}]
    change_rubric(exam, make_rubric(items))
    assert exam.marks(A).suggested.tolist() == [0.5]
