import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.errors import UserError
from inference.rubric import Item
from inference.sheets.scores import parse_number, parse_score
from tests.sheets.building import HEADER, raw_file, read, workbook

ITEM = Item(name="A", points=2)


@pytest.mark.parametrize(
    ("spellings", "score"),
    [
        (["2", "２", "2点", "２ 点", "2.0", " 2 ", "2.00 / 2", "2/2", "2E+00", "2 pts"], 2),
        (["○", "〇", "◯", "⭕\ufe0f", "1.9999999999999998"], 2),
        (["△", "△1", "1.00 / 2"], 1),
        (["×", "✕", "x", "Ｘ", "0", "0.00 / 2"], 0),
        (["1.5", "１．５", "1,5"], 1.5),
        (["", "　", "-", "－", "NA", "未採点", "-- / 2"], None),
    ],
)
def test_scores_mean_what_they_say(spellings, score):
    assert [parse_score(text, ITEM) for text in spellings] == [score] * len(spellings)


@pytest.mark.parametrize("text", ["3", "-1", "1.00 / 1", "1か2", "inf", "1e999", "1月2日", "50%"])
def test_what_is_no_score_is_refused(text):
    with pytest.raises(UserError):
        parse_score(text, ITEM)


def test_a_triangle_needs_one_partial_score():
    assert parse_score("△", Item(name="A", points=5, scores=(0, 3, 5))) == 3
    assert parse_score("△", Item(name="A", points=1)) == 0.5
    for item in Item(name="A", points=3), Item(name="A", points=2, scores=(0, 2)):
        with pytest.raises(UserError, match="Type the number"):
            parse_score("△", item)


def test_a_deduction_may_carry_its_sign_but_no_symbol():
    deduction = Item(name="誤字", points=2, deduction=True)
    assert parse_score("−1", deduction) == parse_score("1", deduction) == 1
    with pytest.raises(UserError):
        parse_score("○", deduction)


def test_commas_in_numbers(tmp_path):
    assert parse_number("1,234,567") == 1234567
    with pytest.raises(UserError):
        parse_number("1,234")
    assert read(raw_file(tmp_path, "受験番号;解答;SCS\n1;水;3,125\n")).numbers("SCS") == [3.125]


def test_a_rounded_display_does_not_round_the_score(tmp_path):
    def round_display(sheet):
        sheet["C2"].number_format = sheet["C3"].number_format = "0"

    rows = [[*HEADER, "A"], ["1", "水", 1.5], ["2", "氷", 2], ["3", "雲", ""]]
    table = read(workbook(tmp_path, rows, edit=round_display))
    assert table.scores("A", ITEM) == table.numbers("A") == [1.5, 2, None]


def test_a_bad_score_is_named_with_its_cell(sheet):
    table = read(sheet([[*HEADER, "A"], ["1", "水", "2"], [], ["2", "氷", "5"]]))
    with pytest.raises(UserError, match=r'cell C4 \("A"\): 5 is no score of item A'):
        table.scores("A", ITEM)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_number_reads_back(value):
    assert parse_number(repr(value)) == value
