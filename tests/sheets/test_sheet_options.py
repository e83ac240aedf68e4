import io
import shlex
from argparse import ArgumentParser

import pytest

from inference.cli import sheet_options
from inference.errors import UserError
from tests.sheets.building import HEADER, ROWS, SAVED, text_file, workbook


def read(path, *arguments):
    parser = ArgumentParser()
    sheet_options.add_sheet_options(parser)
    return sheet_options.read_sheet(parser.parse_args(arguments), path, "受験番号", ["解答"])


def suggested(path, *arguments):
    with pytest.raises(UserError) as refusal:
        read(path, *arguments)
    lines = str(refusal.value).splitlines()[1:]
    return [shlex.split(line.strip().partition("    ")[0]) for line in lines]


def test_each_question_lists_the_options_that_answer_it(tmp_path):
    second = [[*HEADER, "解答"], ["00201", "水", "氷"]]
    path = workbook(tmp_path, [HEADER, *ROWS], **{"2 組": second})
    worksheet = suggested(path)[1]
    assert read(path, *suggested(path, *worksheet)[1]).texts("解答") == ["氷"]


def test_skipped_rows_are_printed_without_their_text(tmp_path, capsys):
    read(text_file(tmp_path, [HEADER, *ROWS, ["", "水蒸気"]]))
    printed = capsys.readouterr().err
    assert "答案.csv: row 4 was not read" in printed
    assert "水蒸気" not in printed


def test_a_terminal_is_asked_until_the_password_is_right(monkeypatch):
    typed = iter(["ちがう", "あいことば1"])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr(sheet_options, "getpass", lambda prompt: next(typed))
    assert len(read(SAVED / "locked.xls").ids) == 6


def test_a_script_pipes_the_password_in(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("あいことば1\r\n"))
    with pytest.raises(UserError, match="--password-stdin"):
        read(SAVED / "locked.xls")
    assert len(read(SAVED / "locked.xls", "--password-stdin").ids) == 6
