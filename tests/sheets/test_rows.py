import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.errors import UserError
from inference.language import set_language
from inference.sheets.reader import read_table
from tests.sheets.building import ANSWERS, HEADER, ROWS, answers, read, text_file, workbook


@pytest.mark.parametrize(
    ("closing", "reason"),
    [
        ([["合 計", "2"]], "total"),
        ([["Total", ""], ["平均点", "1.5"]], "total"),
        ([["#end"]], "note"),
        ([["以上"]], "note"),
        ([[], ["※ 欠席者は含まない"], ["出力日 2027/1/2"]], "note"),
        ([[], ["点数", "人数"], ["0", "5"], ["1", "7"]], "another table"),
        ([[], ["受験番号", "備考"], ["00101", "遅刻"]], "another table"),
    ],
)
def test_closing_rows_are_listed_and_not_read(sheet, closing, reason):
    table = read(sheet([HEADER, *ROWS, *closing]))
    assert table.ids == list(ANSWERS)
    assert [row.row for row in table.skipped] == [n for n, row in enumerate(closing, 4) if row]
    assert all(reason in row.reason for row in table.skipped)


def test_a_total_with_a_count_in_the_id_column(sheet):
    path = sheet([["組", *HEADER], *(["1組", *row] for row in ROWS), ["合計", "2", ""]])
    assert answers(path) == ANSWERS


def test_an_example_row_is_not_a_candidate(sheet):
    assert answers(sheet([HEADER, ["（例）", "気温が下がるから。"], *ROWS])) == ANSWERS


def test_an_answer_without_an_id_is_listed_with_its_remedy(sheet):
    header = [*HEADER, "判定"]
    path = sheet([header, ROWS[0], ["", "凝結した", "正解"], ["-", "水", ""], ROWS[1]])
    assert [row.row for row in read(path).skipped if "answer but no ID" in row.reason] == [3, 4]
    set_language("ja")
    assert "3 行目は読み込んでいません: 解答がありますが" in str(read(path).skipped[0])


def test_a_first_answer_without_an_id_is_listed_too(sheet):
    table = read(sheet([HEADER, ["", "露点", "遅刻"], *ROWS]))
    assert table.ids == list(ANSWERS)
    assert [row.row for row in table.skipped] == [2]


@pytest.mark.parametrize(
    "ids",
    [
        ["00101", "00102", "00103"],
        ["101", "A-7", "102"],
        ["特1", "特2", "特3"],
        ["山田 太郎", "Max", "佐藤"],
        ["a@example.org", "b@example.org", "c@example.org"],
        ["R_1aB", "R_xYz", "R_2cD"],
    ],
)
def test_a_blank_answer_is_an_entry_whatever_its_id(sheet, ids):
    rows = [[ids[0], "露点"], [ids[1], ""], [], [ids[2], ""]]
    assert answers(sheet([HEADER, *rows])) == {ids[0]: "露点", ids[1]: "", ids[2]: ""}


def test_a_repeated_id_is_refused_with_both_places(sheet):
    path = sheet([HEADER, *ROWS, ["００１０２", "水"]])
    with pytest.raises(UserError, match=r"00102 stands in .*row 3 and again in .*row 4"):
        read(path)
    assert len(read_table(path, "受験番号", ["解答"], unique_ids=False).ids) == 3


def test_ids_come_as_displayed(tmp_path):
    def pad(sheet):
        sheet["A2"].number_format = "00000"
        sheet["A3"].number_format = '"理"000'

    path = workbook(tmp_path, [HEADER, [101, "水"], [101, ""], [202700000001, 2.5]], edit=pad)
    assert answers(path) == {"00101": "水", "理101": "", "202700000001": "2.5"}


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        (["101.0", "102.0"], ["101", "102"]),
        (["1.0", "1.1"], ["1.0", "1.1"]),
        (["1.01E+02", "1E5"], ["101", "1E5"]),
    ],
)
def test_ids_that_a_program_took_for_floats(sheet, typed, ids):
    assert read(sheet([HEADER, *([one, "水"] for one in typed)])).ids == ids


def test_ids_that_lost_digits_are_refused(sheet):
    with pytest.raises(UserError, match=r"cell A2.*lost digits"):
        read(sheet([HEADER, ["2.027E+11", "水"], ["2.027E+11", "氷"]]))


def test_an_entry_set_out_over_two_rows(tmp_path):
    def merge(sheet):
        sheet.merge_cells("A2:A3")

    tall = [[*HEADER, "氏名"], [*ROWS[0], "やまだ"], ["", "", "山田"], ROWS[1]]
    assert answers(workbook(tmp_path, tall, edit=merge)) == ANSWERS
    tall[2][1] = "解答の続き"
    with pytest.raises(UserError, match="00101 stands in"):
        read(workbook(tmp_path, tall, edit=merge))


def test_a_cell_merged_downwards_shows_in_each_row(tmp_path):
    rows = [HEADER, ["1", "欠席"], ["2", ""]]
    path = workbook(tmp_path, rows, edit=lambda sheet: sheet.merge_cells("B2:B3"))
    assert answers(path) == {"1": "欠席", "2": "欠席"}


CELLS = st.sampled_from(["", "", "1", "00102", "A7", "合計", "※注", "露点", "点数", "-", "#end"])


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=12))
def test_every_row_is_read_or_listed(tmp_path_factory, rows):
    rows = [[*HEADER, "備考"], ["00100", "水", ""], *rows]
    path = text_file(tmp_path_factory.getbasetemp(), rows)
    table = read_table(path, "受験番号", ["解答"], unique_ids=False)
    listed = [row.row for row in table.skipped]
    kept = [row for number, row in enumerate(rows, 1) if any(row) and number not in [1, *listed]]
    assert list(zip(table.ids, table.texts("解答"), strict=True)) == [tuple(r[:2]) for r in kept]


@pytest.mark.parametrize("heading", [[["【追試】"]], []])
def test_late_entries_with_other_ids_are_no_closing_table(sheet, heading):
    late = [["追A", "水"], ["追B", "氷"]]
    assert answers(sheet([HEADER, *ROWS, [], *heading, *late])) == ANSWERS | dict(late)
