import os
import shutil
import subprocess
import sys

import pytest

from gui import checks, self_test
from inference.errors import UserError


def test_a_sound_installation_passes_and_leaves_nothing_behind(tmp_path, grading_model):
    shutil.copytree(grading_model, tmp_path / "models" / "理科 問1")
    (tmp_path / "own").mkdir()
    own = dict.fromkeys(["TMPDIR", "XDG_CONFIG_HOME"], str(tmp_path / "own"))
    # A Japanese Windows pipe.
    japanese = {"MARUTSUKE_LANGUAGE": "ja", "PYTHONIOENCODING": "cp932"}
    done = subprocess.run(
        [sys.executable, "-m", "gui", "--self-test"],
        cwd=tmp_path,
        env=os.environ | own | japanese,
        capture_output=True,
        encoding="cp932",
    )
    assert done.returncode == 0, done.stderr
    assert "正常  モデル 理科 問1" in done.stdout
    assert done.stdout.endswith("問題はありません。\n")
    assert list((tmp_path / "own").iterdir()) == []


@pytest.fixture
def quick(monkeypatch, tmp_path):
    """Without the slow checks, and the one that would take over this process's window."""
    monkeypatch.chdir(tmp_path)
    for name in ("modules", "sheets", "exam_file", "window"):
        monkeypatch.setattr(checks, name, lambda *_: "")


def test_each_damaged_model_is_named_and_the_rest_are_still_checked(quick, tmp_path, grading_model):
    for name in ("cut short", "sound", "too deep/inner"):
        shutil.copytree(grading_model, tmp_path / "models" / name)
    next((tmp_path / "models" / "cut short").glob("words-*")).write_bytes(b"")
    with pytest.raises(UserError) as failure:
        self_test.run()
    cut, sound, deep = (line for line in str(failure.value).splitlines() if "  Model " in line)
    assert cut.startswith("FAILED  Model cut short")
    assert "words-" in cut
    assert sound.startswith("ok")
    assert "not a Marutsuke model folder" in deep


def test_a_missing_library_fails_its_own_check(quick, monkeypatch):
    monkeypatch.setitem(sys.modules, "inference.model.mecab", None)
    with pytest.raises(UserError, match=r"FAILED  Japanese dictionary: ModuleNotFound.*\nok"):
        self_test.run()
