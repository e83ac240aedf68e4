import re

import pytest

from inference import sample
from inference.grading.grader import Grader
from inference.grading.suggestion import Reason
from inference.model.folder import REPORT
from tests.csv_rows import read_rows, write_rows
from training import environment, evaluate, finetune

ONE_ITEM = """id_column = "受験番号"
[[questions]]
name = "問1"
column = "解答"
items = [{ name = "C", points = 2 }, { name = "字", points = 1, people_only = true }]
"""


@pytest.fixture
def rows():
    return read_rows(sample.MARKED)


def write(path, rows):
    return str(write_rows(path, rows, "utf-8-sig"))


def train(folder, rows, encoder, *options, rubric=sample.RUBRIC):
    sheet, out = write(folder / "採点済み.csv", rows), str(folder / "model")
    return finetune.main(
        [sheet, "--rubric", str(rubric), "--out", out, "--encoder", str(encoder), *options]
    )


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda rows: [{k: v for k, v in row.items() if k != "C"} for row in rows], "C"),
        (lambda rows: [rows[0] | {"D": "3"}, *rows[1:]], "F2"),
        (lambda rows: [rows[0] | {"A": "1"}, *rows[1:]], "C2"),
        (lambda rows: [*rows, rows[0]], "duplicate ID 01001"),
        (lambda rows: rows[:10], "too few examples"),
        (lambda rows: [row | {"B": "0"} for row in rows], "item B has too few examples of the"),
        (lambda rows: rows, "no/such-encoder could not be downloaded"),
    ],
    ids=["column", "high score", "odd score", "duplicate", "few", "class", "encoder"],
)
def test_bad_input_gets_one_message_and_leaves_nothing(tmp_path, rows, capsys, spoil, message):
    assert train(tmp_path, spoil(rows), "no/such-encoder") == 1
    said = capsys.readouterr().err
    assert re.search(message, said.splitlines()[-1])
    assert "Traceback" not in said
    assert [path.name for path in tmp_path.iterdir()] == ["採点済み.csv"]


def test_a_missing_train_extra_is_named(tmp_path, rows, tiny_encoder, capsys, monkeypatch):
    monkeypatch.setattr(environment, "_TRAIN_EXTRA", ("not_installed",))
    assert train(tmp_path, rows, tiny_encoder) == 1
    assert '".[train]"' in capsys.readouterr().err


def test_an_earlier_model_is_never_replaced(tmp_path, rows, tiny_encoder, capsys):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "model.json").write_text("{}")
    assert train(tmp_path, rows, tiny_encoder) == 1
    assert "already exists" in capsys.readouterr().err
    assert (tmp_path / "model" / "model.json").read_text() == "{}"


def small_model(folder, rows, encoder, *options):
    folder.mkdir(exist_ok=True)
    (folder / "rubric.toml").write_text(ONE_ITEM, encoding="utf-8")
    assert train(folder, rows[:25], encoder, *options, rubric=folder / "rubric.toml") == 0
    return Grader(folder / "model")


def test_a_seed_repeats_a_model_and_little_evidence_settles_nothing(
    tmp_path, rows, tiny_encoder, capsys
):
    first, second = (small_model(tmp_path / n, rows, tiny_encoder, "--epochs=2") for n in "12")
    assert first.info.model_id == second.info.model_id
    assert "item C: mark all by hand" in capsys.readouterr().out
    reasons = {row["C"].reason for row in first.suggest("問1", [row["解答"] for row in rows])}
    assert Reason.NO_EVIDENCE in reasons
    assert None not in reasons


def test_the_papers_recipe_gives_a_classifier_that_grades(tmp_path, rows, tiny_encoder):
    grader = small_model(tmp_path, rows, tiny_encoder, "--recipe=paper")
    assert grader.info.spec.questions[0].items[0].class_scores == [0, 1, 2]
    (suggestion,) = grader.suggest("問1", [rows[0]["解答"]])
    assert list(suggestion) == ["C"]
    assert suggestion["C"].score in (0, 1, 2)


def test_the_report_opens_with_verdicts_and_stands_alone(grading_model):
    page = (grading_model / REPORT).read_text(encoding="utf-8")
    assert page.index("settled automatically") < page.index("Accuracy")
    assert page.count('src="data:image') == 4
    assert not re.search(r'(src|href)="(?!data:)', page)


def test_evaluating_lists_wrong_labels_without_names(grading_model, rows, tmp_path):
    rows = [row | {"B_second_rater": row["B"]} for row in rows]
    right = [row for row in rows if row["解答"].count("膨張") == 1 and row["B"] == "2"]
    for row, name in zip(right, ["X-77", "山田 花子", "hanako@example.org"], strict=False):
        row.update({"受験番号": name, "B": "0"})
    assert evaluate.main([write(tmp_path / "new.csv", rows), "--model", str(grading_model)]) == 0
    page = (tmp_path / "new-report.html").read_text(encoding="utf-8")
    assert "<td>X-77</td>" in page
    assert f"<td>entry {rows.index(right[1]) + 1}</td>" in page
    assert not re.search("山田|hanako", page)
    assert page.count("Two people") == 1


@pytest.mark.parametrize("option", ["--error-budget=0.05", "--epochs=2", "--augment"])
def test_an_exam_option_is_refused_without_a_rubric(tmp_path, rows, capsys, option):
    sheet = write(tmp_path / "people.csv", rows)
    assert finetune.main([sheet, "--out", str(tmp_path / "model"), option]) == 1
    assert f"{option.partition('=')[0]} is for exam answers" in capsys.readouterr().err
