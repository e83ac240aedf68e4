import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference import sample
from inference.grading.grader import Grader
from inference.grading.suggestion import Reason
from inference.rubric import load_rubric
from inference.sheets.reader import read_table

QUESTION = load_rubric(sample.RUBRIC).questions[0]


@pytest.fixture(scope="module")
def grader(grading_model):
    return Grader(grading_model)


@pytest.fixture(scope="module")
def answers():
    return list(filter(str.strip, read_table(sample.ANSWERS, "受験番号", ["解答"]).texts("解答")))


def suggest(grader, answer):
    return grader.suggest("問1", [answer])[0]


def test_a_good_answer_outscores_a_poor_one(grader):
    assert [mark.score for mark in suggest(grader, QUESTION.model_answer).values()] == [2] * 4
    assert [mark.score for mark in suggest(grader, "雲ができるから。").values()] == [0] * 4


def test_some_marks_are_settled_and_never_a_partial_one(grader, answers):
    marks = [mark for row in grader.suggest("問1", answers) for mark in row.values()]
    assert {mark.score for mark in marks} == {0, 1, 2}
    assert {mark.score for mark in marks if mark.reason is None} == {0, 2}


def test_a_mark_depends_on_neither_order_nor_company(grader, answers):
    shuffled = random.Random(0).sample(answers, 40)
    together = dict(zip(answers, grader.suggest("問1", answers), strict=True))
    assert grader.suggest("問1", shuffled) == [together[answer] for answer in shuffled]
    assert [suggest(grader, answer) for answer in shuffled] == [together[a] for a in shuffled]


@pytest.mark.parametrize(
    ("answer", "reasons"),
    [
        (QUESTION.model_answer * 5, {Reason.TOO_LONG}),
        (QUESTION.prompt[:50], {Reason.PROMPT_COPIED}),
        ("공기가 팽창하여 온도가 내려간다", {Reason.UNREADABLE}),
        ("ぬへもゆろぽずぎゃむねほわぴ", {Reason.UNREADABLE, Reason.UNFAMILIAR}),
        ("The air expands and cools, so vapour condenses.", {Reason.UNREADABLE, Reason.UNFAMILIAR}),
        (
            "主人公は母の手紙を読んで、故郷を懐かしく思ったから。",
            {Reason.UNREADABLE, Reason.UNFAMILIAR},
        ),
        ("気圧　膨張　温度　露点　水蒸気　凝結　水滴", {Reason.KEYWORDS}),
        ("気圧、膨張、温度、露点、水蒸気、凝結、水滴", {Reason.KEYWORDS}),
    ],
    ids=range(8),
)
def test_an_unfamiliar_answer_goes_to_a_person(grader, answer, reasons):
    assert {mark.reason for mark in suggest(grader, answer).values()} <= reasons


def test_a_negated_answer_gets_no_automatic_full_mark(grader):
    marks = suggest(grader, QUESTION.model_answer.replace("膨張して", "膨張せず"))
    assert marks["B"].score == 0 or marks["B"].reason is not None


@given(answer=st.text(min_size=1, max_size=60))
def test_any_text_gets_a_mark_on_the_scale_and_a_span_of_itself(grader, answer):
    for mark in suggest(grader, answer).values():
        assert mark.score in (0, 1, 2)
        assert 0 <= mark.confidence <= 1
        assert 0 <= mark.evidence[0] < mark.evidence[1] <= len(answer)
