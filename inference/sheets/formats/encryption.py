"""Decrypt password-protected Excel workbooks, in memory only."""

from io import BytesIO
from types import SimpleNamespace
from typing import IO

import msoffcrypto
from msoffcrypto.exceptions import InvalidKeyError
from msoffcrypto.format import xls97

from inference.sheets.options import PasswordNeeded

# Excel encrypts a workbook that is protected only against changes with this, and asks nothing.
_READ_ONLY_PASSWORD = "VelvetSweatshop"

# The library would put a decrypted xls together in a temporary file.
xls97.tempfile = SimpleNamespace(TemporaryFile=BytesIO)


def decrypt(stream: IO[bytes], password: str | None) -> IO[bytes]:
    """The workbook in a compound file, which is the file itself if it is not encrypted."""
    office = msoffcrypto.OfficeFile(stream)
    if office.format not in ("ooxml", "xls97") or not office.is_encrypted():
        return stream
    plain = BytesIO()
    try:
        office.load_key(password=password or _READ_ONLY_PASSWORD)
        office.decrypt(plain)
    except InvalidKeyError:
        if password:
            raise PasswordNeeded("The password is wrong.", "パスワードが違います。") from None
        raise PasswordNeeded(
            "The workbook needs its password.", "このブックを開くにはパスワードが必要です。"
        ) from None
    return plain
