"""An exam that starts by hand, and gets its model later."""

import shutil

from PySide6.QtCore import QStandardPaths

from inference.exam import rounds
from inference.exam.status import Status
from inference.sheets.reader import read_table
from tests.exam.support import make_rubric
from tests.gui.driving import click, press, visible_text


def test_a_marked_sample_goes_out_as_a_training_sheet(window, user, desk, tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "TRAINING_SAMPLE", 4)
    desk([f"answer {n}" for n in range(10)], rubric=make_rubric([{"name": "A", "points": 2}]))
    press(window, "2222")
    assert "The sample is marked" in visible_text(window)
    user.will(tmp_path / "marked.xlsx")
    click(window, "Export the training sheet")
    assert read_table(tmp_path / "marked.xlsx", "id", ["A"]).texts("A") == ["2"] * 4
    assert (tmp_path / "marked.rubric.toml").is_file()


def test_a_model_grades_the_rest_of_the_sample(window, user, tmp_path, monkeypatch, grading_model):
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path))
    click(window, "Practise on a sample exam")
    click(window, "Start marking")
    exam, answer = window.workspace.exam, window.workspace.session.answer
    assert exam.path.parent == tmp_path
    press(window, "2")
    shutil.copytree(grading_model, tmp_path / "models" / "理科")
    user.will(lambda dialog: click(dialog, "Grade"))
    click(window, "Model…")
    assert "Suggested: " in visible_text(window)
    marks = exam.marks(exam.keys[0])
    assert (marks.status[answer], marks.score[answer]) == (Status.HUMAN, 2)
