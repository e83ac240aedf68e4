import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.errors import UserError
from inference.sheets.reader import preview_sheet, read_table
from tests.sheets.building import HEADER, ROWS, answers, guessed, text_file, workbook


def test_a_preview_offers_each_table_and_all_together(tmp_path):
    notes = [["項目", "値"], ["満点", "2"]]
    path = workbook(tmp_path, notes, 一組=[["理科"], HEADER, *ROWS], 二組=[HEADER, ["00201", "水"]])
    tables = preview_sheet(path).tables
    assert [(t.worksheet, t.row_count) for t in tables[:3]] == [
        ("一組", 2),
        ("二組", 1),
        ("一組 + 二組", 3),
    ]
    assert (tables[0].header, tables[0].rows) == (HEADER, ROWS)
    assert [len(answers(path, table.options)) for table in tables[:3]] == [2, 1, 3]


def test_a_preview_guesses_from_the_cells_when_names_say_nothing(sheet):
    rows = [["1組", f"K{n}", f"空気が冷えて露点に達したから{n}", "2"] for n in range(4)]
    assert guessed(sheet([["組", "符号", "なぜ曇るか", "A"], *rows])) == ("符号", ["なぜ曇るか"])


@pytest.mark.parametrize(
    "rows", [[["お知らせ"]], [["00101", "山田", "露点"], ["00102", "佐藤", "凝結"]]]
)
def test_a_preview_of_a_sheet_without_a_header(sheet, rows):
    with pytest.raises(UserError, match="No table"):
        preview_sheet(sheet(rows))


CELLS = st.sampled_from(
    [*HEADER, *HEADER, "", "", "", "1", "2", "ID", "合計", "空気が冷えて露点に達した"]
)


@given(st.lists(st.lists(CELLS, max_size=5), max_size=7))
def test_any_layout_is_previewed_as_it_is_read_or_else_explained(tmp_path_factory, rows):
    path = text_file(tmp_path_factory.getbasetemp(), rows)
    try:
        shown = preview_sheet(path).tables[0]
        table = read_table(path, shown.id_column or "ID", [], shown.options, unique_ids=False)
    except UserError as error:
        assert str(error).startswith(path.name)
    else:
        assert shown.id_column is None or len(table) == shown.row_count
