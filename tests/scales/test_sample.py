import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.errors import UserError
from inference.scales.preset import SCS, load_preset
from tests.csv_rows import read_rows, write_rows
from tests.scales.support import COLUMNS, PLAIN, sample_of, train
from training.scales.demo import TEXTS

NEGATIVE = [1, 8, 11, 16, 21, 4, 13, 18, 25, 2, 6, 20, 24]


def scored(responses):
    scs = load_preset("scs")
    return {key.name: scs.score(key, np.array([responses], float))[0] for key in scs.scales}


def test_the_kindest_responses_score_five():
    assert scored([1 if n in NEGATIVE else 5 for n in range(1, 27)]) == {
        "SCS": 5,
        "self_kindness": 5,
        "self_judgment": 1,
        "common_humanity": 5,
        "isolation": 1,
        "mindfulness": 5,
        "over_identification": 1,
    }


@given(st.lists(st.integers(1, 5), min_size=26, max_size=26))
def test_the_total_is_the_mean_of_the_items_and_not_of_the_subscales(responses):
    total, kind, judging, common, isolated, mindful, absorbed = scored(responses).values()
    points = 5 * (kind + 6 - judging) + 4 * (common + 6 - isolated + mindful + 6 - absorbed)
    assert total == pytest.approx(points / 26)


def test_a_scale_needs_most_of_its_items():
    scores = scored([np.nan if n in (5, 3) else 3 for n in range(1, 27)])
    assert scores["SCS"] == scores["self_kindness"] == 3 and np.isnan(scores["common_humanity"])


def test_a_forms_labelled_choices_are_their_numbers(sheet, tmp_path):
    labels = {"1": "1. ほとんど全くない", "2": "２", "5": "５：ほとんどいつも"}
    rows = [
        {k: labels.get(v, v) if "SCS" in k else v for k, v in r.items()} for r in read_rows(sheet)
    ]
    labelled = sample_of(write_rows(tmp_path / "form.csv", rows), *COLUMNS)
    assert np.array_equal(labelled.scores, sample_of(sheet, *COLUMNS).scores)


def test_rows_without_text_or_score_are_listed(sheet, tmp_path):
    rows = read_rows(sheet)
    rows[0] |= dict.fromkeys(TEXTS, "　")
    rows[1]["SWLS"] = "NA"
    rows[2]["SWLS"] = "0"
    sample = sample_of(write_rows(tmp_path / "gaps.csv", rows), *PLAIN, "--targets", "SWLS")
    assert sample.left_out == {"demo001": "no text", "demo002": "no score"}
    assert sample.ids[0] == "demo003" and sample.limits[0][0] == 0


def test_another_questionnaire_with_a_key_of_its_own(sheet, tmp_path):
    key = 'range = [1, 5]\ntotal = "sum"\n[[scales]]\nname = "short"\nitems = [1, 2]\nreverse = [2]'
    (tmp_path / "key.toml").write_text(key, encoding="utf-8-sig")
    options = ["--preset", tmp_path / "key.toml", "--items", "SCS3", "SCS1"]
    sample = sample_of(sheet, *PLAIN, *options)
    expected = [int(row["SCS3"]) + 6 - int(row["SCS1"]) for row in read_rows(sheet)]
    assert sample.scores[:, 0].tolist() == expected and sample.limits == [(2, 10)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[1, 5]", "[5, 1]", "lowest response"),
        ("[3, 7, 10, 15]", "[3, 3]", "scales 4"),
        ("[3, 7, 10, 15]", "[0]", "scales 4 items 1"),
        ("total =", "totl =", "totl"),
        ("total =", "total", "not TOML"),
        ("format = 1", "format = 2", "format"),
    ],
)
def test_a_faulty_preset_is_refused(tmp_path, old, new, cause):
    path = tmp_path / "key.toml"
    path.write_text(SCS.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(UserError, match=cause):
        load_preset(str(path))


@pytest.mark.parametrize(
    ("options", "change", "cause"),
    [
        ([], {}, "Give --rubric"),
        (PLAIN, {}, "--targets"),
        ([*PLAIN, "--items", "SCS#"], {}, "needs an item key"),
        ([*COLUMNS[:-1], "SCS1", "SCS2"], {}, "has 26 items"),
        ([*COLUMNS[:-1], "SCS##"], {}, "SCS01"),
        ([*COLUMNS, "--targets", "joy"], {}, "joy is none"),
        ([*PLAIN, "--targets", TEXTS[0]], {}, "named twice"),
        ([*COLUMNS, "--texts", *TEXTS[:2]], {}, "has 3 prompts"),
        ([*COLUMNS, "--scheduler", "tcp://127.0.0.1:1"], {}, "--scheduler does not go"),
        ([*COLUMNS, "--rubric", "r.toml"], {}, "--id is for questionnaire"),
        ([*COLUMNS, "--augment"], {}, "--augment is for exam"),
        (COLUMNS, {"SCS7": "99"}, 'K2 ("SCS7"): 99 is outside'),
        (COLUMNS, {"SCS7": "often"}, 'K2 ("SCS7"): "often" is not'),
        ([*PLAIN, "--preset", "scs", "--targets", "SWLS"], {"SWLS": "78"}, "78 is outside"),
        ([*PLAIN, "--targets", "SWLS"], {"SWLS": "4"}, "same SWLS"),
        (COLUMNS, {TEXTS[2]: ""}, "Only 0 people"),
        (COLUMNS, dict.fromkeys(TEXTS, "同じ"), "Only 1 people"),
    ],
)
def test_bad_input_gets_one_message_and_no_files(sheet, tmp_path, capsys, options, change, cause):
    changed = write_rows(tmp_path / "in.csv", [row | change for row in read_rows(sheet)])
    assert train(changed, tmp_path / "model", *options, "--encoder", tmp_path) == 1
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [changed]
