import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks.desk_kills import kill_while_marking
from gui.launcher import main
from inference.errors import UserError
from inference.exam.database import login_name
from inference.exam.exam import Exam
from inference.exam.marking import give_score, write_comment
from tests.exam.support import A, make_exam

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and processes")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "期末 試験.marutsuke"
    with make_exam(["x", "y"], path=path) as exam:
        give_score(exam, A, [0], 2)
    return path


def alter(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@posix_only
def test_a_closed_exam_is_one_file_for_its_owner_alone(path):
    assert list(path.parent.iterdir()) == [path]
    assert path.stat().st_mode & 0o077 == 0


@posix_only
def test_no_acknowledged_mark_is_lost_to_a_kill(tmp_path):
    outcome = kill_while_marking(tmp_path, 15)
    assert outcome.acknowledged > 0
    assert (outcome.lost, outcome.torn) == (0, 0)


def test_the_history_cannot_be_rewritten(path):
    for statement in ("DELETE FROM changes", "UPDATE steps SET who = 'x'"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            alter(path, statement)


def test_a_second_opener_is_told_who_holds_the_file(path):
    script = "import sys, pathlib, inference.exam.exam as e; e.Exam.open(pathlib.Path(sys.argv[1]))"
    with Exam.open(path):
        with pytest.raises(UserError, match="already open"):
            Exam.open(path)
        other = subprocess.run([sys.executable, "-c", script, path], capture_output=True)
        assert f"already open ({login_name()} @".encode() in other.stderr
    Exam.open(path).close()


def test_a_full_disk_loses_nothing_and_marking_goes_on_afterwards(path):
    with Exam.open(path) as exam:
        exam.store.database.rows("PRAGMA max_page_count = 1")
        with pytest.raises(UserError, match="is full"):
            write_comment(exam, A, 1, "long " * 10_000)
        assert not exam.entered(A, "comment").any()
        exam.store.database.rows("PRAGMA max_page_count = 100000")
        give_score(exam, A, [1], 1)
    with Exam.open(path) as exam:
        assert exam.marks(A).score.tolist() == [2, 1]


@posix_only
def test_in_a_read_only_folder_an_exam_is_refused_for_marking_but_exported(path, tmp_path_factory):
    def export(*options):
        # Root may write anywhere, until it gives that right up.
        modest = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
        script = "import sys, gui.launcher; sys.exit(gui.launcher.main())"
        command = [*modest, sys.executable, "-c", script, "export", path, "--out", out, *options]
        return subprocess.run(command, capture_output=True, text=True)

    out = tmp_path_factory.mktemp("out") / "results.csv"
    with Exam.open(path) as exam:
        for key in exam.keys:
            give_score(exam, key, range(exam.size(key)), 1)
    path.parent.chmod(0o500)
    try:
        assert "its folder is read-only" in export("--final").stderr
        assert export().returncode == 0 and out.exists()
    finally:
        path.parent.chmod(0o700)


@posix_only
def test_an_exam_is_exported_straight_after_a_crash_in_mid_write(path, tmp_path):
    spill = "PRAGMA cache_size = 1; BEGIN; INSERT INTO documents VALUES (9, '', zeroblob(999999))"
    crash = f"import os, sqlite3; (c := sqlite3.connect({str(path)!r})).executescript({spill!r})"
    subprocess.run([sys.executable, "-c", f"{crash}; os._exit(0)"], check=True)
    assert path.with_name(f"{path.name}-journal").stat().st_size
    assert main(["export", str(path), "--out", str(tmp_path / "results.csv")]) == 0


@posix_only
def test_a_mark_is_not_acknowledged_into_a_deleted_file(path):
    with Exam.open(path) as exam:
        path.unlink()
        with pytest.raises(UserError, match="not saved"):
            give_score(exam, A, [1], 1)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("PRAGMA user_version = 99", "newer Marutsuke"),
        ("PRAGMA application_id = 0", "not a Marutsuke exam"),
        ("CREATE TRIGGER t AFTER INSERT ON steps BEGIN SELECT 1; END", "damaged"),
        ("INSERT INTO documents VALUES (9, 'settings', x'00')", "damaged"),
        ("INSERT INTO responses VALUES ('Q', 2, 0, NULL)", "damaged"),
        (
            "INSERT INTO changes VALUES "
            "(9, 'Q', 'A', 'first', 0, 99, 2, '', '', 9, 0, 0, '', '', 0)",
            "damaged",
        ),
    ],
)
def test_a_newer_foreign_or_tampered_file_is_refused(path, script, message):
    alter(path, script)
    with pytest.raises(UserError, match=message):
        Exam.open(path)


@pytest.mark.parametrize("kept", [0, 50, 5000, 20_000])
def test_a_cut_off_file_is_refused_and_left_alone(path, kept):
    path.write_bytes(content := path.read_bytes()[:kept])
    with pytest.raises(UserError, match="damaged"):
        Exam.open(path)
    assert path.read_bytes() == content


def test_a_new_exam_never_replaces_a_file(path):
    with pytest.raises(UserError, match="already exists"):
        make_exam(["z"], path=path)
