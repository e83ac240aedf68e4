import codecs
import re
import shutil
import subprocess
import sys

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from inference.errors import UserError
from inference.language import set_language
from inference.rubric import Item
from inference.sheets.reader import read_table
from tests.sheets.building import (
    ANSWERS,
    HEADER,
    ROWS,
    SAVED,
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


def excel_like(folder, rows):
    """With shared strings, as Excel writes them."""
    with xlsxwriter.Workbook(folder / "答案.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return folder / "答案.xlsx"


@pytest.mark.parametrize("suffix", ["xlsx", "xlsm", "xls", "ods"])
def test_every_format_that_libreoffice_saves_reads_alike(suffix):
    table = read(SAVED / f"answers.{suffix}")
    assert table.ids == ["00101", "00102", "00103", "00104", "00105", "00106"]
    assert table.texts("解答") == [
        "空気が冷えた。\n露点に  達した。",
        "None",
        "0",
        "水蒸気が凝結した。",
        "",
        "𠮷田さんの①\t<b>&amp;",
    ]
    assert table.scores("問1_A", Item(name="A", points=2)) == [2, 1.5, 0, 2, None, 2]
    assert table.texts("提出日")[0] == "2027年1月2日"
    assert [(row.worksheet, row.row) for row in table.skipped] == [("答案", 12), ("控え", 1)]
    assert table.shown("参照")[:3] == ["#DIV/0!", "#N/A", ""]
    with pytest.raises(UserError, match=r"cell F5.*#DIV/0!.*2 such cells"):
        table.texts("参照")


@pytest.mark.parametrize("delimiter", [",", "\t", ";"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_delimited_text(tmp_path, encoding, delimiter):
    rows = [["00101", '①髙い,Ⅲ;5㎝\t"引用"\n次の行'], ["00102", "a;\nb;\nc;\nd;\ne;\nf;"]]
    path = text_file(tmp_path, [HEADER, *rows], encoding=encoding, delimiter=delimiter)
    assert answers(path) == dict(rows)


def test_big_endian_utf16_and_a_named_encoding(tmp_path):
    text = "受験番号,解答\n1,露点\n"
    assert answers(raw_file(tmp_path, codecs.BOM_UTF16_BE + text.encode("utf-16-be"))) == {
        "1": "露点"
    }
    path = raw_file(tmp_path, text.encode("euc-jp"))
    assert answers(path, encoding="euc-jp") == {"1": "露点"}
    with pytest.raises(UserError, match="no encoding called"):
        read(path, encoding="rot13")


@pytest.mark.parametrize(
    "text",
    [
        "受験番号,解答\r1,露点\r",
        "受験番号,解答\r\r\n1,露点\r\r\n,\n  \n",
        '受験番号, 解答,\n1, "露点",\n',
        "sep=|\n受験番号|解答\n1|露点",
        '# Exported, today\n受験番号;解答\n="1";露点\n',
        "```csv\n受験番号,解答\n1,露点\n```\n",
    ],
)
def test_spellings_of_one_csv(tmp_path, text):
    assert answers(raw_file(tmp_path, text)) == {"1": "露点"}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ('1,"冷えた\n2,露点\n3,"水"\n', "Row 2 has a quotation mark"),
        ('1,露点\n2,"途中で切れ', "Row 3 has a quotation mark"),
        ("1,冷えた,だから\n2,露点\n", "row 2 do not line up"),
        ("1,冷えた\nだから\n2,露点\n", "row 3 do not line up"),
        ("1,冷えた\n2,露点に\n達した\n", "row 4 do not line up"),
    ],
)
def test_a_csv_that_would_cut_or_join_answers_is_refused(tmp_path, rows, cause):
    with pytest.raises(UserError, match=cause):
        read(raw_file(tmp_path, "受験番号,解答\n" + rows))


def test_content_counts_for_more_than_the_name(tmp_path):
    assert answers(text_file(tmp_path, [HEADER, *ROWS]).rename(tmp_path / "a.xls")) == ANSWERS
    assert answers(workbook(tmp_path, [HEADER, *ROWS]).rename(tmp_path / "b.CSV")) == ANSWERS


def test_answers_that_look_missing_are_answers(sheet):
    texts = ["None", "NA", "N/A", "null", "NaN", "0", "-", "TRUE", "1.50", "　字下げ", "#1"]
    path = sheet([HEADER, *([str(n), text] for n, text in enumerate(texts))])
    assert read(path).texts("解答") == texts


def test_what_saving_adds_to_a_text_is_taken_off(sheet):
    path = sheet([HEADER, [" 1\u3000", " か\u3099\ufa19\r\n次 "]])
    assert answers(path) == {"1": "が\ufa19\n次"}


def test_furigana_escapes_and_formatted_runs(tmp_path):
    path = excel_like(tmp_path, [HEADER, ["1", "PLACE"]])
    item = (
        "<r><t>水蒸気_x000D_\n</t></r><r><rPr><b/></rPr><t>_x005F_x000B__x000B__xD842__xDFB7_</t></r>"
        '<rPh sb="0" eb="3"><t>スイジョウキ</t></rPh>'
    )
    with_part(path, "xl/sharedStrings.xml", lambda xml: xml.replace("<t>PLACE</t>", item))
    assert answers(path) == {"1": "水蒸気\n_x000B_\x0b𠮷"}


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: re.sub(r'<dimension ref="[^"]*"', '<dimension ref="A1"', xml),
        lambda xml: re.sub(r' r="[A-Z]*\d+"', "", xml),
        lambda xml: re.sub(r"<(/?)(\w)", r"<\1x:\2", xml).replace("xmlns=", "xmlns:x="),
        lambda xml: xml.replace("><", ">\n  <"),
        lambda xml: xml.replace("<row ", '<row hidden="1" '),
    ],
    ids=["wrong size", "no references", "prefixed", "indented", "filtered"],
)
def test_worksheets_as_other_programs_write_them(tmp_path, change):
    assert answers(with_part(excel_like(tmp_path, [HEADER, *ROWS]), SHEET_XML, change)) == ANSWERS


def test_a_style_that_only_excel_accepts(tmp_path):
    path = workbook(tmp_path, [HEADER, *ROWS])
    with_part(path, "xl/styles.xml", lambda xml: xml.replace("</fills>", "<fill/></fills>"))
    assert answers(path) == ANSWERS


def test_a_strict_workbook_is_refused_with_a_remedy(tmp_path):
    def strict(xml):
        for kind in "spreadsheetml", "officeDocument":
            xml = xml.replace(
                f"schemas.openxmlformats.org/{kind}/2006", f"purl.oclc.org/ooxml/{kind}"
            )
        return xml

    with pytest.raises(UserError, match="save it as xlsx"):
        read(with_part(excel_like(tmp_path, [HEADER, *ROWS]), "xl/workbook.xml", strict))


@pytest.mark.parametrize("column", [0, 1])
def test_an_error_cell_is_reported(sheet, column):
    row = ["00103", "水"]
    row[column] = "#N/A"
    with pytest.raises(UserError, match=f"cell {'AB'[column]}4.*error #N/A"):
        read(sheet([HEADER, *ROWS, row]))


@pytest.mark.parametrize("save", [workbook, excel_like], ids=["no value", "a placeholder 0"])
def test_a_formula_that_was_never_calculated_is_reported(tmp_path, save):
    with pytest.raises(UserError, match=r"cell B2.*no stored value"):
        read(save(tmp_path, [HEADER, ["1", "=C2"]]))


def test_a_calculated_zero_is_an_answer(tmp_path):
    path = excel_like(tmp_path, [HEADER, ["1", "=1-1"]])
    with_part(path, "xl/workbook.xml", lambda xml: xml.replace(' fullCalcOnLoad="1"', ""))
    assert answers(path) == {"1": "0"}


def test_ods_furigana_repeats_and_uncalculated_formulas(tmp_path):
    ruby = (
        "<text:ruby><text:ruby-base>露点</text:ruby-base>"
        '<text:ruby-text>ろてん</text:ruby-text></text:ruby>に<text:s text:c="2"/>達した'
    )
    rows = ods_row(ods_cell("1"), ods_cell(ruby))
    rows += ods_row(ods_cell("2", 'table:number-columns-repeated="2"'))
    rows += ods_row(
        ods_cell(None, 'table:number-columns-repeated="16384"'),
        attributes='table:number-rows-repeated="1000"',
    )
    grouped = f"<table:table-row-group>{rows}</table:table-row-group>"
    assert answers(ods_file(tmp_path, grouped)) == {"1": "露点に  達した", "2": "2"}
    rows += ods_row(ods_cell("3"), ods_cell(None, 'table:formula="of:=1+1"'))
    with pytest.raises(UserError, match=r"cell B1004.*no stored value"):
        read(ods_file(tmp_path, rows))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "format cannot be read"),
        (b"<html><table>", "format cannot be read"),
        (b"PK\x03\x04cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0cut short", "damaged"),
        (b"\x81\x00\xff\xfe\x81", "encoding utf-8, cp932"),
    ],
)
def test_files_that_hold_no_sheet(tmp_path, content, cause):
    with pytest.raises(UserError, match=f"a.xlsx: .*{cause}"):
        read(raw_file(tmp_path, content, "a.xlsx"))


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(UserError, match="folder"):
        read(tmp_path)
    set_language("ja")
    with pytest.raises(UserError, match="見つかりません"):
        read(tmp_path / "a.xlsx")


@given(st.sampled_from(["xlsx", "xls", "ods"]), st.floats(0, 1), st.binary(max_size=8))
def test_damage_is_a_message_and_never_a_crash(tmp_path_factory, suffix, where, garbage):
    path = shutil.copy(SAVED / f"answers.{suffix}", tmp_path_factory.getbasetemp() / "damaged")
    content = path.read_bytes()
    at = int(where * len(content))
    path.write_bytes(content[:at] + garbage + content[at + len(garbage) :])
    try:
        table = read_table(path, "受験番号", ["解答"])
    except UserError as error:
        assert str(error).startswith("damaged")
    else:
        assert len(table.ids) == len(table.texts("解答"))


def test_reading_text_imports_nothing_heavy(tmp_path):
    script = (
        "import sys, pathlib; from inference.sheets.reader import preview_sheet;"
        "preview_sheet(pathlib.Path(sys.argv[1]));"
        "print({'numpy', 'pydantic', 'openpyxl', 'msoffcrypto'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, text_file(tmp_path, [HEADER, *ROWS])]
    assert subprocess.check_output(command, text=True).strip() == "set()"
