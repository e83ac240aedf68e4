import random

from hypothesis import given
from hypothesis import strategies as st

from inference.exam.cards import make_card, twin_scored_apart
from inference.exam.listing import Show, list_answers
from inference.exam.marking import give_score
from inference.exam.rounds import Round
from inference.exam.similarity import differences, order_by_likeness
from tests.exam.support import A, make_exam, make_model, number

RISES = "空気が上昇して膨張し、温度が下がって露点に達するから。"
TWIN = "空気が上昇して膨張し温度が下がって露点に達するため"
OTHER = "太陽の光で海があたためられるから。"


@given(st.lists(st.text(), max_size=20))
def test_any_texts_are_each_placed_once(texts):
    assert sorted(order_by_likeness(texts)) == list(range(len(texts)))


def test_near_identical_answers_come_together_in_a_large_exam():
    rng = random.Random(0)
    stems = ["".join(chr(0x4E00 + rng.randrange(300)) for _ in range(40)) for _ in range(500)]
    texts = [first + stem for first in "あい" for stem in stems]
    place = {text: position for position, text in enumerate(order_by_likeness(texts))}
    together = sum(abs(place[n] - place[n + 500]) == 1 for n in range(500))
    assert together >= 495


def test_the_card_shows_the_nearest_marked_answers_and_warns_of_a_twin():
    exam = make_exam([RISES, TWIN, OTHER, RISES + "good"], model=make_model())
    give_score(exam, A, [number(exam, TWIN), number(exam, OTHER)], 2)
    card = make_card(exam, A, number(exam, RISES), Round.QUEUE)
    assert [neighbour.text for neighbour in card.neighbours] == [TWIN]
    assert twin_scored_apart(card, 2) is None
    assert twin_scored_apart(card, 1).text == TWIN


def test_the_list_finds_twins_scored_apart_and_searches_in_any_width():
    exam = make_exam([RISES, TWIN, OTHER, "ＧＯＯＤ good", "bad"], model=make_model())
    for text, score in {RISES: 2, TWIN: 1, OTHER: 0}.items():
        give_score(exam, A, [number(exam, text)], score)

    def listed(*arguments):
        return {exam.answers["Q"].texts[n] for n in list_answers(exam, A, *arguments)}

    assert listed(Show.SCORED_APART) == {RISES, TWIN}
    assert listed(Show.AUTOMATIC, "ｇｏ") == {"ＧＯＯＤ good"}
    assert listed(Show.ALL, "", 0) == {OTHER, "bad"}
    assert listed(Show.ALL, "nowhere at all") == set()


@given(st.text(), st.text())
def test_the_differences_spell_the_whole_text(text, other):
    assert "".join(piece for piece, _ in differences(text, other)) == text


def test_a_difference_is_a_whole_word_or_some_characters():
    def lacking(text, other):
        return [piece for piece, differs in differences(text, other) if differs]

    assert lacking("温度が上がるから", "温度が下がるから") == ["上"]
    assert lacking("the air warms up", "the air cools up") == ["warms "]
