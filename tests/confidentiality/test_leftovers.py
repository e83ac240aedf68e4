"""Unfinished outputs hold answers, so they must go however a run ends."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from inference import private_folder
from inference.files import atomic_folder, check_output

WRITER = """
import sys
from pathlib import Path
from inference.files import atomic_file
with atomic_file(Path(sys.argv[1])) as unfinished:
    unfinished.write_text("answer")
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def no_grace(monkeypatch):
    monkeypatch.setattr(private_folder, "_GRACE_SECONDS", -60)


@contextmanager
def writing(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WRITER, path], **pipes) as process:
        process.stdout.readline()
        yield process


@pytest.mark.skipif(os.name != "posix", reason="Windows has only the forced kill")
def test_a_stopped_run_leaves_nothing(tmp_path):
    with writing(tmp_path / "a.csv") as process:
        process.terminate()
        assert process.wait() == 128 + signal.SIGTERM
    assert list(tmp_path.iterdir()) == []


def test_what_a_killed_run_left_goes_with_the_next_output(tmp_path):
    with writing(tmp_path / "a.csv") as process:
        process.kill()
        process.wait()
    assert len(list(tmp_path.iterdir())) == 1
    # A Windows environment's python.exe only starts the real one, which ends a moment later.
    for _ in range(1000):
        check_output(tmp_path / "b.csv")
        if not any(tmp_path.iterdir()):
            break
    assert list(tmp_path.iterdir()) == []


def test_the_work_of_a_living_run_is_left_alone(tmp_path):
    with writing(tmp_path / "a.csv"), atomic_folder(tmp_path / "model") as folder:
        (folder / "weights").write_text("kept")
        check_output(tmp_path / "b.csv")
        with writing(tmp_path / "c.csv"):
            pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "c.csv", "model"]
    assert [path.name for path in (tmp_path / "model").iterdir()] == ["weights"]
