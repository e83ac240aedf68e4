import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.errors import UserError
from inference.sheets.reader import AmbiguousSheet, ReadOptions, read_table
from tests.sheets.building import ANSWERS, HEADER, ROWS, answers, read, text_file, workbook

OTHER_ROWS = [["00201", "水蒸気が凝結した。"]]


def choices(path, options=None):
    with pytest.raises(AmbiguousSheet) as asked:
        read(path, options)
    return [choice.options for choice in asked.value.choices]


@pytest.mark.parametrize(
    "above",
    [
        [["令和9年度 理科"], []],
        [["受験番号"], ["解答"], ["科目", "理科"]],
        [["受験者", "問1"]],
        [[]] * 300 + [[f"説明 {n}"] for n in range(300)],
    ],
)
def test_the_table_is_found_under_anything(sheet, above):
    assert answers(sheet([["", *row] for row in [*above, HEADER, *ROWS]])) == ANSWERS


@pytest.mark.parametrize(
    ("asked", "typed"),
    [
        ("受験番号", "受験\n番号"),
        ("受験番号", " 受 験　番 号 "),
        ("student_id", "Ｓｔｕｄｅｎｔ ＩＤ"),
        ("コード", "ｺｰﾄﾞ"),
        ("受験番号", "受験番号（半角5桁）"),
        ("受験番号", "\ufeff受験番号*"),
    ],
)
def test_names_differ_in_width_case_and_spacing(sheet, asked, typed):
    table = read_table(sheet([[typed, "解答（40字以内）"], *ROWS]), asked, ["解答"])
    assert table.ids == list(ANSWERS)
    assert table.header == [asked, "解答"]


@pytest.mark.parametrize(
    ("asked", "typed"), [("問11", "問1-1"), ("解答", "解答（例）"), ("A", "A-")]
)
def test_other_names_are_not_taken_for_it(sheet, asked, typed):
    with pytest.raises(UserError, match=f'no column "{asked}".*row 1 has: 受験番号, {typed}'):
        read_table(sheet([["受験番号", typed], *ROWS]), "受験番号", [asked])


def test_a_sheet_without_a_header_is_not_quoted(sheet):
    with pytest.raises(UserError, match="No row has the column names") as refusal:
        read(sheet([["1", "山田", "空気が冷えた"], ["2", "佐藤", "露点"]]))
    assert "山田" not in str(refusal.value)


@pytest.mark.parametrize(
    "header",
    [
        [["受験番号", "問1", "", "問2", ""], ["", "解答", "A", "解答", "A"]],
        [["", "問1", "", "問2", ""], ["受験番号", "解答", "A", "解答", "A"]],
    ],
)
def test_groups_tell_equal_names_apart(sheet, header):
    path = sheet([*header, ["1", "露点", "2", "凝結", "0"]])
    table = read_table(path, "受験番号", ["問2 解答", "問1_A"])
    assert (table.texts("問2 解答"), table.numbers("問1_A")) == (["凝結"], [2])
    assert table.header == ["受験番号", "問1 解答", "問1_A", "問2 解答", "問2 A"]
    assert [answers(path, options) for options in choices(path)] == [{"1": "露点"}, {"1": "凝結"}]


def test_a_merged_name_over_two_columns_is_a_question(tmp_path):
    def merge(sheet):
        sheet.merge_cells("A1:A2")
        sheet.merge_cells("B1:C1")

    path = workbook(tmp_path, [HEADER, ["", "問1", "問2"], ["1", "露点", "凝結"]], edit=merge)
    assert answers(path, choices(path)[1]) == {"1": "凝結"}
    assert read(path, choices(path)[1]).skipped == []


def test_two_columns_of_one_name_are_a_question(sheet):
    path = sheet([[*HEADER, "解 答"], ["1", "露点", "凝結"]])
    table = read(path, choices(path)[1])
    assert [table.texts(name) for name in table.header] == [["1"], ["露点"], ["凝結"]]
    assert table.header == ["受験番号", "解答 (B)", "解答"]


def test_an_optional_column_is_no_guess_either(sheet):
    table = read(sheet([[*HEADER, "A", "A"], ["1", "露点", "2", "0"]]))
    assert not table.has("B")
    with pytest.raises(AmbiguousSheet):
        table.numbers("A")


def test_a_rubric_may_have_both_a_and_capital_a(sheet):
    table = read_table(sheet([["id", "a", "A"], ["1", "0", "2"]]), "id", ["A", "a"])
    assert (table.numbers("A"), table.numbers("a")) == ([2], [0])


def test_columns_can_be_picked_by_letter_whatever_their_names(sheet):
    path = sheet([["あなたの番号", "理由を書きなさい"], *ROWS])
    assert answers(path, picks=(("受験番号", "A"), ("解答", "B"))) == ANSWERS


def test_two_worksheets_are_a_question(tmp_path):
    swapped = [row[::-1] for row in [HEADER, *OTHER_ROWS]]
    path = workbook(tmp_path, [HEADER, *ROWS], 二組=swapped, 用紙=[HEADER], 説明=[["解答"]])
    first, second, both = choices(path)
    assert answers(path, first) == ANSWERS
    assert answers(path, second) == dict(OTHER_ROWS)
    assert answers(path, both) == ANSWERS | dict(OTHER_ROWS)
    assert read(path, both).place(2, "解答") == '答案.xlsx, worksheet "二組", cell A2 ("解答")'
    with pytest.raises(UserError, match="Choose one of: 答案, 二組"):
        read(path, worksheet="三組")


def test_a_hidden_worksheet_is_read_only_when_named_or_alone(tmp_path):
    def hide(sheet):
        sheet.sheet_state = "hidden"

    path = workbook(tmp_path, [HEADER, *ROWS], edit=hide, 新=[HEADER, *OTHER_ROWS])
    assert answers(path) == dict(OTHER_ROWS)
    assert answers(path, worksheet="答案") == ANSWERS
    assert answers(workbook(tmp_path, [HEADER, *ROWS], edit=hide, 表紙=[["理科"]])) == ANSWERS


@pytest.mark.parametrize(
    "rows",
    [
        [["Q1"], HEADER, *ROWS, [], ["Q2"], HEADER, *OTHER_ROWS],
        [[*HEADER, "", *HEADER], [*ROWS[0], "", *OTHER_ROWS[0]], ROWS[1]],
    ],
    ids=["one under another", "side by side"],
)
def test_two_tables_on_one_worksheet_are_a_question(sheet, rows):
    path = sheet(rows)
    tables = [read(path, options) for options in choices(path)]
    assert [table.ids for table in tables] == [[*ANSWERS], ["00201"], [*ANSWERS, "00201"]]
    assert tables[2].texts("解答")[2] == "水蒸気が凝結した。"
    assert tables[2].skipped == []


def test_a_header_repeated_at_a_page_break_is_one_table(sheet):
    table = read(sheet([HEADER, *ROWS, HEADER, *OTHER_ROWS]))
    assert table.ids == [*ANSWERS, "00201"]
    assert [row.row for row in table.skipped] == [4]


def test_a_header_without_rows_is_refused(sheet):
    with pytest.raises(UserError, match="no rows with an ID"):
        read(sheet([HEADER]))


@given(st.permutations(["受験番号", "解答", "氏名", "備考"]), st.integers(0, 3), st.integers(0, 3))
def test_the_order_and_offset_of_columns_make_no_difference(tmp_path_factory, names, down, right):
    rows = [[dict(zip(HEADER, row, strict=True)).get(n, "解答") for n in names] for row in ROWS]
    padded = [[]] * down + [[""] * right + row for row in [names, *rows]]
    assert answers(text_file(tmp_path_factory.getbasetemp(), padded), ReadOptions()) == ANSWERS


def test_a_worksheet_with_a_mistyped_column_is_listed(tmp_path):
    table = read(workbook(tmp_path, [HEADER, *ROWS], 二組=[["受験番号", "回答"], *OTHER_ROWS]))
    assert [(row.worksheet, row.row) for row in table.skipped] == [("二組", 1)]


def test_columns_merged_from_narrow_ones(tmp_path):
    def merge(sheet):
        for row in 1, 2, 3:
            sheet.merge_cells(f"A{row}:B{row}")
            sheet.merge_cells(f"C{row}:H{row}")

    table = read(workbook(tmp_path, [[a, "", b] for a, b in [HEADER, *ROWS]], edit=merge))
    assert (table.header, table.texts("解答")) == (HEADER, list(ANSWERS.values()))
