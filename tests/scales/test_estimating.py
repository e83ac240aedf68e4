import shutil

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inference.language import set_language
from inference.scales.info import read_scale_model
from inference.scales.notes import Note
from inference.scales.preset import load_preset
from tests.confidentiality.tracing import traced
from tests.csv_rows import read_rows, write_rows
from tests.scales.support import HARSH, KIND, as_demonstration, estimate, people_sheet
from training.scales.demo import TEXTS

OFF_TOPIC = (
    "玉ねぎを薄く切って弱火で炒め、鶏肉と香辛料を加えて三十分ほど煮込むとカレーが完成します。"
)


def true_totals(rows):
    scs = load_preset("scs")
    responses = np.array([[row[f"SCS{n}"] for n in range(1, 27)] for row in rows], float)
    return scs.score(scs.scales[0], responses)


def test_new_people_are_estimated_with_intervals_that_hold(model, new_sheet, tmp_path, capsys):
    assert estimate(new_sheet, model, tmp_path / "out.csv") == 0
    rows, people = read_rows(tmp_path / "out.csv"), read_rows(new_sheet)
    assert list(rows[0]) == ["id", "scale", "estimate", "low", "high", "note"]
    assert [row["id"] for row in rows[::7]] == [person["ID"] for person in people]
    totals = [row for row in rows if row["scale"] == "SCS"]
    value, low, high = np.array([[r["estimate"], r["low"], r["high"]] for r in totals], float).T
    truth = true_totals(people)
    assert np.corrcoef(value, truth)[0, 1] > 0.55
    assert 0.83 < np.mean((low <= truth) & (truth <= high)) < 0.97
    assert low.min() >= 1 and high.max() <= 5
    assert np.mean([bool(row["note"]) for row in totals]) < 0.15
    assert "no diagnosis" in capsys.readouterr().out


def test_a_missing_answer_widens_an_interval_that_still_holds(estimator, new_sheet):
    people = read_rows(new_sheet)
    truth = true_totals(people)
    whole = estimator.estimate([[person[name] for name in TEXTS] for person in people])
    partial = estimator.estimate([["", person[TEXTS[1]], "　"] for person in people])
    _, low, high = partial.values[:, 0].T
    assert 0.83 < np.mean((low <= truth) & (truth <= high)) < 0.97
    assert np.mean(high - low) > np.mean(np.diff(whole.values[:, 0, 1:]))
    assert partial.notes[0] == [Note("missing", 1), Note("missing", 3)]


def test_each_kind_of_odd_answer_gets_its_note(model, tmp_path):
    people = {
        "=1+1": [KIND, KIND, KIND],
        "blank": ["", "　", "\u200b"],
        "short": [KIND, "自分を責めます。" + " " * 50 + "。", KIND],
        "missing": [KIND, KIND, ""],
        "recipe": [OFF_TOPIC, KIND, KIND],
        "repeats": [KIND, "自分を" * 30, KIND],
        "copied": [KIND, KIND, load_preset("scs").prompts[2] * 2],
    }
    assert estimate(people_sheet(tmp_path / "in.csv", people), model, tmp_path / "out.csv") == 0
    rows = {row["id"]: row for row in read_rows(tmp_path / "out.csv") if row["scale"] == "SCS"}
    assert rows["'=1+1"]["note"] == ""
    assert [rows["blank"][name] for name in ("estimate", "low", "high")] == ["", "", ""]
    assert rows["blank"]["note"] == "blank"
    assert "short answer 2" in rows["short"]["note"]
    assert rows["missing"]["note"] == "missing answer 3" and rows["missing"]["estimate"]
    for id_, number in (("recipe", 1), ("repeats", 2), ("copied", 3)):
        assert rows[id_]["note"] == f"unfamiliar answer {number}"


def test_text_past_the_window_counts(estimator):
    filler = "少し落ち込みますが、時間がたてば普段どおりに戻ります。" * 12
    people = [[filler + ending * 8] * 3 for ending in (HARSH, KIND)]
    harsh, kind = estimator.estimate(people).values[:, 0, 0]
    assert kind > harsh + 0.5


@settings(max_examples=20)
@given(st.lists(st.tuples(*[st.sampled_from([KIND, HARSH, ""]) | st.text()] * 3), max_size=5))
def test_an_estimate_depends_on_that_person_alone(estimator, others):
    person = (HARSH, KIND, "")
    alone, among = estimator.estimate([person]), estimator.estimate([*others, person, *others])
    assert np.allclose(alone.values[0], among.values[len(others)], atol=1e-5)
    assert alone.notes[0] == among.notes[len(others)]
    value, low, high = among.values[[notes != [Note("blank")] for notes in among.notes]].T
    assert ((low >= 1) & (low <= value) & (value <= high) & (high <= 5)).all()


@pytest.mark.parametrize(
    ("language", "total", "notice"),
    [
        ("en", "SCS estimate", "no diagnosis"),
        ("ja", "セルフ・コンパッション 推定値", "診断ではありません"),
    ],
)
def test_the_workbook_has_a_row_for_each_person(model, tmp_path, language, total, notice):
    set_language(language)
    sheet = people_sheet(
        tmp_path / "in.csv", {"007": [KIND] * 3, "003": [HARSH] * 3, "9": [""] * 3}
    )
    assert estimate(sheet, model, tmp_path / "out.xlsx") == 0
    results, about = openpyxl.load_workbook(tmp_path / "out.xlsx")
    header, kind, harsh, blank = results.values
    assert header[:2] == ("ID", total) and len(header) == 2 + 4 * 7
    assert (kind[0], harsh[0]) == ("007", "003")
    assert kind[1] > harsh[1] and kind[4] > 80 and harsh[4] < 20
    assert set(blank[1:-1]) == {None} and blank[-1]
    assert notice in about["A2"].value


def test_every_export_of_a_demonstration_says_so(model, tmp_path, capsys):
    demo = as_demonstration(model, tmp_path / "demo")
    sheet = people_sheet(tmp_path / "in.csv", {"1": [KIND] * 3, "2": [""] * 3})
    for name in ("out.csv", "out.xlsx"):
        assert estimate(sheet, demo, tmp_path / name) == 0
        assert "no validity" in capsys.readouterr().out
    assert all("no validity" in row["note"] for row in read_rows(tmp_path / "out.csv"))
    results, about = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert all("no validity" in row[-1] for row in list(results.values)[1:])
    assert "no validity" in about["A2"].value


def test_other_column_names_and_refusals(model, tmp_path, capsys):
    sheet = write_rows(tmp_path / "in.csv", [{"番号": "1", "a": KIND, "b": KIND, "c": KIND}])
    before, out = sheet.read_bytes(), tmp_path / "out.csv"
    named = ["--id", "番号", "--texts", "a", "b", "c"]
    for path, options, cause in [
        (out, [], "ID"),
        (out, named[:-1], "reads 3 answers"),
        (out, [*named[:-1], "a"], "a different column"),
        (sheet, named, "is an input"),
        (tmp_path / "out.txt", named, "must end in"),
    ]:
        assert estimate(sheet, model, path, *options) == 1
        assert cause in capsys.readouterr().err
    assert sheet.read_bytes() == before and not out.exists()
    assert estimate(sheet, model, out, *named) == 0
    assert len(read_rows(out)) == 7


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_estimating_opens_no_network_socket_and_needs_no_torch(model, tmp_path):
    sheet = people_sheet(tmp_path / "in.csv", {"1": [KIND] * 3})
    trace = traced(tmp_path, "-m", "gui", "estimate", sheet, "--model", model, "--out", "out.csv")
    assert trace.network_sockets == set() and "libtorch" not in trace.calls
    assert len(read_rows(tmp_path / "work/out.csv")) == 7


def test_a_changed_model_is_refused(model, new_sheet, tmp_path, capsys):
    copy = as_demonstration(model, tmp_path / "copy")
    (copy / "regression.npz").write_bytes(b"")
    assert estimate(new_sheet, copy, tmp_path / "out.csv") == 1
    assert "regression.npz" in capsys.readouterr().err


def test_the_place_in_the_sample_rises_with_the_estimate(model):
    scale = read_scale_model(model).spec.scales[0]
    places = scale.percentile(np.array([1, np.median(scale.percentiles), 5, np.nan]))
    assert places[:3].tolist() == [1, 50, 99] and np.isnan(places[3])
    assert sum(scale.bin_counts) == 120


def test_damage_to_any_graph_is_refused_whichever_one_this_pc_runs(
    model, new_sheet, tmp_path, capsys
):
    for number, weights in enumerate(model.glob("*.weights")):
        copy = shutil.copytree(model, tmp_path / str(number))
        (copy / weights.name).write_bytes(b"cut short")
        assert estimate(new_sheet, copy, tmp_path / "out.csv") == 1
        assert f"damaged: {weights.name}" in capsys.readouterr().err
    assert number >= 1
