import codecs
import csv
import subprocess
import sys
import tempfile

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from inference.errors import UserError
from inference.sheets import xlsx_writer
from inference.sheets.escapes import as_typed
from inference.sheets.writer import SUFFIXES, Worksheet, write_csv, write_table, write_workbook
from tests.sheets.building import HEADER, ROWS, answers, read

FORMULAS = ["=1+1", "+5度", "-1+A1", "@SUM(A1)", "＝1+1", " =1", "\t=1", "\n=1", '=HYPERLINK("x")']
PIECES = [
    *"=+-@' \t\n\",;_1あ\x00\x0b\x1b\uffff𠮷",
    "_x000D_",
    "#N/A",
    "<r>",
    "</r>",
    "&lt;",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text()


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(texts=st.lists(TEXTS.map(as_typed), min_size=1, max_size=30))
@example(texts=["'=1", "''=1", "#N/A", "'#N/A", '="1"', "_x000D_", "-", "'"])
def test_what_is_written_reads_back(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.getbasetemp() / f"結果 1{suffix}"
    rows = {f"{number:05}": text for number, text in enumerate(texts)}
    write_table(path, HEADER, rows.items())
    assert answers(path) == rows


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_numbers_read_back(tmp_path, suffix):
    values = [2.0, -1, 0.1 + 0.2, 1e-9, None, float("nan")]
    write_table(tmp_path / f"a{suffix}", HEADER, ([str(n), v] for n, v in enumerate(values)))
    numbers = read(tmp_path / f"a{suffix}").numbers("解答")
    assert numbers == [2, -1, pytest.approx(0.3), 1e-9, None, None]


def test_no_csv_field_starts_a_formula(tmp_path):
    write_csv(tmp_path / "a.csv", FORMULAS, [FORMULAS, [-1.5, "-2", 2.0, None]])
    assert (tmp_path / "a.csv").read_bytes().startswith(codecs.BOM_UTF8)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as stream:
        header, texts, numbers = csv.reader(stream)
    assert header == texts == ["'" + formula for formula in FORMULAS]
    assert numbers == ["-1.5", "-2", "2", ""]


def test_another_library_finds_text_numbers_and_layout(tmp_path):
    rows = [[*FORMULAS, "00101", "<b>太字</b>"], [1.5, None]]
    worksheet = Worksheet("結果", ["=A1", "b"], rows, widths=[12], freeze=1, highlight={(1, 1)})
    write_workbook(tmp_path / "a.xlsx", [worksheet])
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx")["結果"]
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [(t, "s") for t in rows[0]]
    assert (sheet["A1"].data_type, sheet["A1"].font.b, sheet["A3"].value) == ("s", True, 1.5)
    assert (sheet.freeze_panes, int(sheet.column_dimensions["A"].width)) == ("B2", 12)
    assert (sheet["A3"].fill.patternType, sheet["B3"].fill.patternType) == (None, "solid")


def test_text_that_no_cell_can_hold_goes_on_to_the_right(tmp_path):
    text = "あ𠮷" * 20_000
    write_table(tmp_path / "a.xlsx", ["text", "score"], [[text, 2]])
    _, (start, score, *rest) = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert (start + "".join(piece.removeprefix("…") for piece in rest), score) == (text, 2)
    assert max(len(piece.encode("utf-16-le")) // 2 for piece in [start, *rest]) <= 32_767


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_half_a_surrogate_pair_aborts_nothing(tmp_path, suffix):
    write_table(tmp_path / f"a{suffix}", HEADER, [["1", "水\ud842"]])
    assert answers(tmp_path / f"a{suffix}") == {"1": "水\ufffd"}


def test_worksheet_names_are_made_legal(tmp_path):
    names = ["問1/2 [A]", "a", "A", "", "'<&>\"'", "長" * 40, "長" * 40, "History"]
    write_workbook(tmp_path / "a.xlsx", [Worksheet(name, ["a"], []) for name in names])
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames == [
        *["問1_2 _A_", "a", "A (2)", "Sheet", '<&>"', "長" * 31, "長" * 26 + " (2)", "History (2)"]
    ]


def test_rows_past_excels_last_go_to_another_worksheet(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_writer, "ROWS_PER_WORKSHEET", 2)
    rows = {str(number): "水" for number in range(5)}
    write_table(tmp_path / "a.xlsx", HEADER, rows.items())
    assert len(openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames) == 3
    assert answers(tmp_path / "a.xlsx", combine=True) == rows


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_failed_export_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, suffix):
    def failing():
        yield from ROWS * 200
        raise KeyboardInterrupt

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    path = tmp_path / f"a{suffix}"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_table(path, HEADER, failing())
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"must end in \.xlsx or \.csv"):
        write_table(tmp_path / "a.xls", HEADER, ROWS)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("count", [10, 5000], ids=["on closing", "on the way"])
def test_a_full_disk_is_one_message(tmp_path, suffix, count):
    pytest.importorskip("resource")
    script = f"""
import pathlib, resource, sys
from inference.cli.failures import run_command
from inference.sheets.writer import write_table
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
rows = [["解答" * 40]] * {count}
sys.exit(run_command(lambda: write_table(pathlib.Path(sys.argv[1]), ["a"], rows)))
"""
    command = [sys.executable, "-B", "-c", script, tmp_path / f"a{suffix}"]
    (message,) = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    assert "disk is full" in message
    assert list(tmp_path.iterdir()) == []
