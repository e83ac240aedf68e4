from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from inference.errors import UserError
from inference.sheets import limits
from inference.sheets.formats import xlsx
from inference.sheets.reader import read_table
from tests.sheets.building import (
    HEADER,
    ROWS,
    answers,
    ods_cell,
    ods_file,
    ods_row,
    raw_file,
    read,
    text_file,
    with_part,
    workbook,
)

SHEET_XML = "xl/worksheets/sheet1.xml"


def test_the_longest_answer(tmp_path):
    longest = "あ" * 32_767
    assert answers(text_file(tmp_path, [HEADER, ["1", longest]])) == {"1": longest}
    for text in longest + "あ", "𠮷" * 16_384, "a" * 200_000:
        with pytest.raises(UserError, match=r"cell B2.*32,767 characters"):
            read(text_file(tmp_path, [HEADER, ["1", text]]))


def test_rows_up_to_the_limit_and_past_it(sheet, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    assert len(read(sheet([HEADER, [], *ROWS])).ids) == 2
    with pytest.raises(UserError, match="limit of 2 rows"):
        read(sheet([HEADER, *ROWS, ["3", "水"]]))


def test_a_large_worksheet_is_refused_before_it_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 1)
    monkeypatch.delattr(xlsx, "ExcelReader")
    with pytest.raises(UserError, match="limit of 1 rows"):
        read(workbook(tmp_path, [HEADER, *ROWS]))


def test_a_workbook_that_unpacks_to_an_absurd_size(tmp_path):
    path = workbook(tmp_path, [HEADER, *ROWS])
    with ZipFile(path, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 60_000_000)
    with pytest.raises(UserError, match="unpacks to 60 MB"):
        read(path)


def test_entities_are_not_expanded(tmp_path):
    path = workbook(tmp_path, [HEADER, *ROWS])
    with_part(path, SHEET_XML, lambda xml: '<!DOCTYPE worksheet [<!ENTITY a "aaaa">]>' + xml)
    with pytest.raises(UserError, match="damaged"):
        read(path)


def test_an_endless_row(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROW_BYTES", 100_000)
    path = workbook(tmp_path, [HEADER, *ROWS])
    with_part(path, SHEET_XML, lambda xml: xml.replace("</row>", "<c/>" * 100_000 + "</row>", 1))
    for endless in path, raw_file(tmp_path, '"\n",' * 100_000):
        with pytest.raises(UserError, match="MB a row"):
            read(endless)


def test_one_far_cell_costs_nothing(tmp_path):
    def stray(sheet):
        sheet["XFD1048576"] = "x"

    table = read(workbook(tmp_path, [HEADER, *ROWS], edit=stray))
    assert (len(table.ids), [row.row for row in table.skipped]) == (2, [1_048_576])


@pytest.mark.parametrize(
    "row",
    [
        ods_row(ods_cell("1"), attributes='table:number-rows-repeated="999999999"'),
        ods_row(ods_cell("1", 'table:number-columns-repeated="999999999"')),
        ods_row(ods_cell('<text:s text:c="9999999999"/>')),
        ods_row(
            ods_cell("1", 'table:number-columns-repeated="16000"'),
            attributes='table:number-rows-repeated="900000"',
        ),
    ],
)
def test_a_small_ods_that_repeats_itself_without_end(tmp_path, row):
    with pytest.raises(UserError, match="past the limit"):
        read(ods_file(tmp_path, row))


def test_a_file_past_the_size_limit_is_not_opened(tmp_path):
    with (tmp_path / "a.csv").open("wb") as stream:
        stream.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(UserError, match="limit of 400 MB"):
        read(tmp_path / "a.csv")


def test_one_long_text_shown_in_very_many_cells(tmp_path):
    repeated = 'table:number-rows-repeated="9000"'
    row = ods_row(ods_cell("1"), ods_cell("あ" * 32_000), attributes=repeated)
    with pytest.raises(UserError, match="characters a column"):
        read_table(ods_file(tmp_path, row), "受験番号", ["解答"], unique_ids=False)
