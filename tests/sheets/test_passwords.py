import hashlib
import io
import tempfile
import zlib
from base64 import b64encode
from zipfile import ZipFile

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from msoffcrypto.format.ooxml import OOXMLFile

from inference.sheets.reader import PasswordNeeded, ReadOptions, preview_sheet
from tests.sheets.building import SAVED, answers, raw_file, read

PASSWORD = "あいことば1"


def locked_xlsx(folder, password=PASSWORD):
    locked = io.BytesIO()
    OOXMLFile(io.BytesIO((SAVED / "answers.xlsx").read_bytes())).encrypt(password, locked)
    return raw_file(folder, locked.getvalue(), "locked.xlsx")


def wholly_locked_ods(folder):
    """The scheme of LibreOffice 24.8 and later, which encrypts the package as one part."""
    plain, salt, vector = (SAVED / "answers.ods").read_bytes(), b"s" * 16, b"v" * 12
    derivation = Argon2id(salt=salt, length=32, iterations=3, lanes=4, memory_cost=64)
    key = derivation.derive(hashlib.sha256(PASSWORD.encode()).digest())
    with ZipFile(folder / "locked.ods", "w") as archive:
        packed = zlib.compress(plain, wbits=-zlib.MAX_WBITS)
        archive.writestr("encrypted-package", vector + AESGCM(key).encrypt(vector, packed, None))
        archive.writestr(
            "META-INF/manifest.xml",
            f'<manifest><file-entry full-path="encrypted-package" size="{len(plain)}">'
            '<encryption-data><algorithm algorithm-name="xmlenc11#aes256-gcm" '
            f'initialisation-vector="{b64encode(vector).decode()}"/>'
            '<start-key-generation start-key-generation-name="xmlenc#sha256"/>'
            '<key-derivation argon2-iterations="3" argon2-memory="64" argon2-lanes="4" '
            f'salt="{b64encode(salt).decode()}"/></encryption-data></file-entry></manifest>',
        )
    return folder / "locked.ods"


@pytest.mark.parametrize(
    "locked",
    [
        locked_xlsx,
        lambda _: SAVED / "locked.xls",
        lambda _: SAVED / "locked.ods",
        wholly_locked_ods,
    ],
    ids=["xlsx", "xls", "ods", "newer ods"],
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
