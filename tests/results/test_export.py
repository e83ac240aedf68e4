import csv

import openpyxl
import pytest

from inference.errors import UserError
from inference.exam import marking
from inference.exam.exam import Exam
from inference.language import set_language
from inference.results.disclosure import file_names, records
from inference.results.export import export_results
from inference.results.overview import discrimination, total_spread
from inference.results.training_sheet import export_training_sheet
from inference.rubric import load_rubric
from inference.sheets.reader import read_table
from tests.exam.support import A, B, make_exam, make_model, make_rubric, number


@pytest.fixture
def exam():
    texts = ["good", "half done", "", "=1+1 bad\x07", "away"]
    exam = make_exam(texts, model=make_model(), ids=["007", "2", "3", "4", "5"])
    marking.give_score(exam, A, [number(exam, "half done")], 1)
    marking.write_comment(exam, A, number(exam, "half done"), "like candidate 4")
    marking.set_absent(exam, [4], True)
    return exam


def worksheets(exam, path, **options):
    export_results(exam, path, **options)
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


def csv_rows(exam, path):
    export_results(exam, path)
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def test_the_csv_has_a_row_for_each_answer_and_item(exam, tmp_path):
    rows = [",".join(row) for row in csv_rows(exam, tmp_path / "out.csv")]
    assert rows[0] == "id,question,item,answer,suggested,confidence,score,status,reason"
    assert rows[1] == "007,Q,A,good,2,0.99,2,auto,"
    assert rows[3:6] == [
        "2,Q,A,half done,1,0.6,1,human,partial",
        "2,Q,B,half done,1,0.6,,review,partial",
        "3,Q,A,,,,0,blank,",
    ]
    assert rows[-1] == "5,Q,B,away,,,,absent,"


def test_the_csv_states_the_total_where_it_is_no_plain_sum(tmp_path):
    exam = make_exam(["good"], make_rubric(endings=["から"]), make_model())
    assert [row[-1] for row in csv_rows(exam, tmp_path / "o.csv")] == ["question_total", "3", "3"]


def test_a_draft_shows_open_totals_as_open(exam, tmp_path):
    assert worksheets(exam, tmp_path / "out.xlsx")["Results"][1:] == [
        ("007", 4, 2, 2, "draft"),
        ("2", "open", 1, "open", "draft"),
        ("3", 0, 0, 0, "draft"),
        ("4", 0, 0, 0, "draft"),
        ("5", "Absent", "Absent", "Absent", "draft"),
    ]


def test_the_workbook_says_who_set_each_mark_and_what_changed(exam, tmp_path):
    marking.give_score(exam, A, [number(exam, "half done")], 2)
    book = worksheets(exam, tmp_path / "out.xlsx")
    marks = [dict(zip(book["Marks"][0], row, strict=True)) for row in book["Marks"][1:]]
    assert [row["Q A set by"] for row in marks[:3]] == [
        "Automatic: first",
        "By a person: Aoki",
        "Blank",
    ]
    assert marks[3]["Q answer"].startswith("=1+1")
    last = dict(zip(book["Changes"][0], book["Changes"][-1], strict=True))
    assert [last[name] for name in ("Who", "Candidates", "Before", "After")] == ["Aoki", "2", 1, 2]
    items = dict(zip(book["Items"][0], book["Items"][2], strict=True))
    assert (items["Settled"], items["Open"], items["Mean"]) == (3, 1, 0.667)


def test_the_workbook_speaks_japanese(exam, tmp_path):
    set_language("ja")
    book = worksheets(exam, tmp_path / "out.xlsx")
    assert list(book) == ["結果", "採点の内訳", "項目別の統計", "変更履歴", "概要"]
    assert book["結果"][2][1] == "未確定"


def test_a_final_export_is_refused_while_work_is_left_and_writes_nothing(exam, tmp_path):
    with pytest.raises(UserError, match="Q / B: 1 open"):
        export_results(exam, tmp_path / "out.xlsx", final=True)
    assert not list(tmp_path.iterdir())
    for key in (A, B):
        marking.give_score(exam, key, range(5), 2)
    assert worksheets(exam, tmp_path / "out.xlsx", final=True)["Results"][2] == (
        "2",
        4,
        2,
        2,
        "final",
    )


def test_an_export_never_replaces_the_exam_file(tmp_path):
    path = tmp_path / "exam.xlsx"
    with make_exam(["x"], path=path) as exam, pytest.raises(UserError, match="is an input"):
        export_results(exam, path)
    Exam.open(path).close()


def test_the_training_sheet_holds_only_peoples_marks_and_reads_back(exam, tmp_path):
    path = tmp_path / "training.xlsx"
    rubric = load_rubric(export_training_sheet(exam, path).rubric)
    table = read_table(path, rubric.id_column, ["answer", "A", "B"])
    assert (table.ids, table.texts("answer")) == (["2"], ["half done"])
    assert [table.scores(item.name, item) for item in rubric.questions[0].items] == [[1], [None]]


def test_a_record_holds_nothing_of_anyone_else(exam):
    [record] = records(exam, [1])
    assert (record.candidate, record.total) == ("2", "open")
    assert [line.score for line in record.parts[0].lines] == ["△ 1 / 2", "open"]
    assert not any(word in str(record) for word in ("good", "007", "candidate 4", "Aoki"))


def test_pdf_names_stay_in_their_folder_and_never_collide():
    names = file_names(make_exam(["x"] * 4, ids=["../a", "..\\a", "b", "B"]))
    assert len({name.casefold() for name in names}) == 4
    assert not any(slash in name for name in names for slash in "/\\")


def test_statistics_leave_out_open_marks_and_keep_zeros(exam):
    spread = total_spread(exam)
    assert (spread.size, spread.bars) == (3, [("0", 2), ("1", 0), ("2", 0), ("3", 0), ("4", 1)])
    assert discrimination(exam, A) == pytest.approx(1)


def test_a_wide_range_of_totals_is_binned():
    exam = make_exam(["good", "bad"], make_rubric([{"name": "A", "points": 100}]), make_model())
    bars = total_spread(exam).bars
    assert (len(bars), bars[0], bars[-1]) == (21, ("0–", 1), ("100–", 1))
