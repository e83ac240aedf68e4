import errno
import os
import stat
from pathlib import Path

import pytest

from inference import files
from inference.errors import UserError
from inference.files import atomic_file, atomic_folder, check_output

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")


@posix_only
def test_outputs_are_for_their_owner_alone(tmp_path):
    (tmp_path / "a").write_text("old")
    with atomic_file(tmp_path / "a") as unfinished, atomic_folder(tmp_path / "new" / "b") as folder:
        unfinished.write_text("new")
        (folder / "c").write_text("inside")
        assert (tmp_path / "a").read_text() == "old"
        assert not (tmp_path / "new" / "b").exists()
    assert ((tmp_path / "a").read_text(), (tmp_path / "new/b/c").read_text()) == ("new", "inside")
    modes = [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("a", "new/b")]
    assert modes == [0o600, 0o700]


@posix_only
def test_an_input_is_never_replaced_under_any_name(tmp_path):
    source = tmp_path / "答案.xlsx"
    source.write_text("answers")
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    for name in "答案.xlsx", "soft", "hard", f"../{tmp_path.name}/答案.xlsx":
        with pytest.raises(UserError, match="is an input"):
            atomic_file(tmp_path / name, inputs=iter([source])).__enter__()
    assert source.read_text() == "answers"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing/a.csv", "does not exist"), (".", "is a folder"), ("a" * 300, "Cannot write")],
)
def test_a_bad_place_is_refused_before_the_work(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause):
        check_output(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("atomic", [atomic_file, atomic_folder])
@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "such as Excel")]
)
def test_a_failure_is_explained_and_leaves_nothing(tmp_path, atomic, code, cause):
    with pytest.raises(UserError, match=cause), atomic(tmp_path / "a"):
        raise OSError(code, os.strerror(code))
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_holds_something_is_not_replaced(tmp_path):
    with atomic_folder(tmp_path) as folder:
        (folder / "a").write_text("first")
    with pytest.raises(UserError, match="already exists"):
        atomic_folder(tmp_path).__enter__()
    assert (tmp_path / "a").read_text() == "first"


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_still_saved(tmp_path, monkeypatch):
    def held_once(*_):
        monkeypatch.undo()
        raise PermissionError

    monkeypatch.setattr(files, "_PAUSES", (0,))
    monkeypatch.setattr(Path, "replace", held_once)
    with atomic_file(tmp_path / "a") as unfinished:
        unfinished.write_text("new")
    assert (tmp_path / "a").read_text() == "new"
