import io
import tempfile

import pytest
from msoffcrypto.format.ooxml import OOXMLFile

from inference.errors import UserError
from inference.sheets.reader import PasswordNeeded, ReadOptions, preview_sheet
from tests.sheets.building import SAVED, answers, raw_file, read

PASSWORD = "あいことば1"


def locked_xlsx(folder, password=PASSWORD):
    locked = io.BytesIO()
    OOXMLFile(io.BytesIO((SAVED / "answers.xlsx").read_bytes())).encrypt(password, locked)
    return raw_file(folder, locked.getvalue(), "locked.xlsx")


@pytest.mark.parametrize(
    "locked", [locked_xlsx, lambda _: SAVED / "locked.xls"], ids=["xlsx", "xls"]
)
def test_a_locked_workbook_asks_for_its_password(tmp_path, monkeypatch, locked):
    path = locked(tmp_path)
    before = list(tmp_path.iterdir())
    # Any temporary file would now fail.
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(PasswordNeeded, match="needs its password"):
        preview_sheet(path)
    with pytest.raises(PasswordNeeded, match="wrong"):
        read(path, password="ちがう")
    assert answers(path, password=PASSWORD) == answers(SAVED / "answers.xlsx")
    assert list(tmp_path.iterdir()) == before


def test_a_workbook_locked_only_against_changes_opens(tmp_path):
    assert len(answers(locked_xlsx(tmp_path, "VelvetSweatshop"))) == 6


def test_options_do_not_show_their_password():
    assert PASSWORD not in repr(ReadOptions(password=PASSWORD))


def test_a_locked_ods_is_refused_with_a_remedy():
    with pytest.raises(UserError, match="Save it as xlsx, with a password"):
        read(SAVED / "locked.ods", password=PASSWORD)
