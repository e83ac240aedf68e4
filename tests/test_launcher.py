import shutil
import sys

import openpyxl
import pytest

from gui.launcher import main


def test_demo_without_a_display_trains_grades_and_says_where(tiny_encoder, tmp_path, capsys):
    folder = tmp_path / "見本 demo"
    assert main(["demo", "--folder", str(folder), "--encoder", str(tiny_encoder)]) == 0
    said = capsys.readouterr().out
    assert "model-written" in said
    assert str(folder / "results.xlsx") in said
    assert openpyxl.load_workbook(folder / "results.xlsx").worksheets[0].max_row > 120


def test_demo_again_keeps_its_model_and_earlier_results(grading_model, tmp_path):
    shutil.copytree(grading_model, tmp_path / "model")
    for _ in range(2):
        assert main(["demo", "--folder", str(tmp_path), "--encoder", "never/loaded"]) == 0
    assert len(list(tmp_path.glob("results*.xlsx"))) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_message(monkeypatch, capsys):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert main([]) == 1
    assert "no display" in capsys.readouterr().err
