"""Sentences, languages and defects. The examples are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from training.augmentation.defects import Reason, defect
from training.augmentation.languages import language_of
from training.augmentation.numerals import same_numbers
from training.augmentation.round_trips import RoundTrip
from training.augmentation.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["気圧が下がる。", "膨張する！", "冷える"],
        ["彼は「寒い。」と言った。", "次の文．", "値は１．５になる．"],
        ["It weighs 1.5 g. ", "Mr. Lee said so, e.g. in class.", "Then he left? ", "Yes"],
        ["first line\n", "second line"],
    ],
)
def test_sentences(sentences):
    assert split_sentences("".join(sentences)) == [sentence.strip() for sentence in sentences]


@given(st.text("あ気a B1.。、,!」\n ", max_size=60), st.integers(1, 40))
def test_splitting_loses_nothing_and_leaves_no_long_piece(text, times):
    pieces = split_sentences(text * times)
    assert "".join("".join(pieces).split()) == "".join(text.split()) * times
    assert all(0 < len(piece.encode()) <= 360 for piece in pieces)


@pytest.mark.parametrize(
    ("answer", "language"),
    [
        ("空気が膨張するから", "ja"),
        ("ｸｳｷ ｶﾞ ﾌｸﾗﾑ", "ja"),
        ("NaClとH2Oになる", "ja"),
        ("The air expands.", "en"),
        ("空气上升后体积膨胀", None),
        ("Die Luft dehnt sich aus und wird kalt.", None),
        ("El aire sube y se expande.", None),
        ("12345", None),
    ],
)
def test_language(answer, language):
    assert language_of([answer]) == language


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("3 cups", "three cups", True),
        ("twenty-five", "25", True),
        ("two hundred", "200", True),
        ("1,000 g", "1000 g", True),
        ("２５℃", "二十五度", True),
        ("3万人", "30000人", True),
        ("1.50", "1.5", True),
        ("the one that melts", "that which melts", True),
        ("一方で十分だ", "他方で足りる", True),
        ("1.5 g", "15 g", False),
        ("0.5 g", ".5 g", True),
        ("5 g", ".5 g", False),
        ("-5 degrees", "5 degrees", False),
        ("マイナス5度", "−5度", True),
        ("from 2 to 2", "from 2", False),
        ("it took 4 days", "it took days", False),
        ("三倍", "二倍", False),
    ],
)
def test_numbers(first, second, same):
    assert same_numbers(first, second) == same_numbers(second, first) == same


@given(st.text("0159.,-−十万億一 one hundred", max_size=30))
def test_any_text_states_its_own_numbers(text):
    assert same_numbers(text, text)


@pytest.mark.parametrize(
    ("language", "written", "returned", "reason"),
    [
        ("en", "The air cools.", "The air gets colder.", None),
        ("en", "It doesnt melt.", "It does not melt.", None),
        ("en", "The air cools.", " ... ", Reason.EMPTY),
        ("en", "The air cools.", "The air of the air of the air of the air of", Reason.LOOPING),
        ("en", "The air cools.", "Die Luft wird kalt.", Reason.WRONG_LANGUAGE),
        ("en", "The air cools.", "L'air est réfrigéré.", Reason.WRONG_LANGUAGE),
        ("en", "It cools by 5 degrees.", "It cools by 6 degrees.", Reason.NUMBERS),
        ("en", "It does not melt.", "It does melt.", Reason.NEGATION),
        ("en", "The air rises and then it cools down.", "The air.", Reason.SHORTENED),
        ("ja", "空気が冷えるから。", "空気が冷たくなるため。", None),
        ("ja", "水はとけない。", "水は溶けません。", None),
        ("ja", "空気が冷える。", "空気の空気の空気の空気の空気の空気の", Reason.LOOPING),
        ("ja", "空気が冷えるから。", "因为空气变冷了。", Reason.WRONG_LANGUAGE),
        ("ja", "空気が冷えるから。", "空気が cools down から", Reason.WRONG_LANGUAGE),
        ("ja", "空気が冷えるから。", "空気が식는から。", Reason.WRONG_LANGUAGE),
        ("ja", "空気が冷える。", "空気は冷えない。", Reason.NEGATION),
    ],
)
def test_one_broken_sentence_spoils_the_round_trip(language, written, returned, reason):
    sound = "1."
    trip = RoundTrip(
        language, "de", [sound, written], [sound, "Die Luft wird kalt."], [sound, returned]
    )
    assert defect(trip) == reason
