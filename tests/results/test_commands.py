import shutil

import pytest

from gui.launcher import main
from inference.exam.exam import Exam
from inference.exam.marking import give_score
from tests.csv_rows import read_rows


@pytest.fixture
def sheet(tmp_path, sample_sheet):
    return shutil.copy(sample_sheet, tmp_path / "答案 一覧.csv")


def run(*arguments):
    return main([str(argument) for argument in arguments])


def test_grade_writes_a_new_file_beside_the_sheet_each_time(sheet, grading_model, capsys):
    before = sheet.read_bytes()
    assert run("grade", sheet, "--model", grading_model) == 0
    assert run("grade", sheet, "--model", grading_model) == 0
    assert "Graded on: " in capsys.readouterr().out
    written = {path.name for path in sheet.parent.iterdir()} - {sheet.name}
    assert written == {"答案 一覧_results.xlsx", "答案 一覧_results-2.xlsx"}
    assert sheet.read_bytes() == before


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("答案 一覧.csv", "is an input"),
        ("no/out.csv", "does not exist"),
        ("out.txt", "must end in"),
    ],
)
def test_the_output_is_checked_before_the_model_is_read(sheet, capsys, out, message):
    assert run("grade", sheet, "--model", "nowhere", "--out", sheet.parent / out) == 1
    assert message in capsys.readouterr().err


def test_columns_can_be_named(tmp_path, grading_model):
    sheet, out = tmp_path / "in.csv", tmp_path / "out.csv"
    sheet.write_text("no,text\n001,空気が膨張するから\n002,\n", encoding="utf-8")
    options = ("--id", "no", "--column", "text", "--out", out)
    assert run("grade", sheet, "--model", grading_model, *options) == 0
    assert [(row["id"], row["status"]) for row in read_rows(out)][-1] == ("002", "blank")


def test_grading_again_keeps_a_persons_mark(sheet, grading_model, capsys):
    path, plain, out = (sheet.with_name(name) for name in ("e.marutsuke", "plain.csv", "out.csv"))
    grade = ("grade", sheet, "--model", grading_model)
    assert run(*grade, "--out", plain) == run(*grade, "--exam", path, "--out", out) == 0
    assert read_rows(out) == read_rows(plain)
    with Exam.open(path) as exam:
        key = exam.keys[2]
        give_score(exam, key, exam.answers[key.question].of_candidate[:1], 1)
    assert run(*grade, "--exam", path, "--out", out) == 0
    assert (read_rows(out)[2]["score"], read_rows(out)[2]["status"]) == ("1", "human")
    before = path.read_bytes()
    assert run("export", path, "--out", plain) == 0
    assert read_rows(out) == read_rows(plain) and path.read_bytes() == before
    for kind in ([], ["--training"]):
        assert run("export", path, "--out", sheet, *kind) == 1
        assert "is an input" in capsys.readouterr().err
    assert run("export", path, "--out", plain, "--final") == 1
    assert "cannot be finalised" in capsys.readouterr().err
    assert run("export", path, "--out", plain, "--training") == 0
    assert read_rows(plain)[0]["C"] == "1"
