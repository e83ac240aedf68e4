"""Decrypt password-protected workbooks, in memory only."""

import hashlib
import zlib
from base64 import b64decode
from io import BytesIO
from types import SimpleNamespace
from typing import IO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from inference.errors import UserError
from inference.sheets import limits
from inference.sheets.formats.package import elements, local_name
from inference.sheets.options import PasswordNeeded

# Excel encrypts a workbook that is protected only against changes with this, and asks nothing.
_READ_ONLY_PASSWORD = "VelvetSweatshop"
_MANIFEST = "META-INF/manifest.xml"
_MAX_HASH_ROUNDS = 10_000_000


def decrypt_excel(stream: IO[bytes], password: str | None) -> IO[bytes]:
    """The workbook in a compound file, which is the file itself if it is not encrypted."""
    import msoffcrypto
    from msoffcrypto.exceptions import DecryptionError, InvalidKeyError
    from msoffcrypto.format import xls97

    # The library would put a decrypted xls together in a temporary file.
    xls97.tempfile = SimpleNamespace(TemporaryFile=BytesIO)
    office = msoffcrypto.OfficeFile(stream)
    if office.format not in ("ooxml", "xls97") or not office.is_encrypted():
        return stream
    plain = BytesIO()
    try:
        office.load_key(password=password or _READ_ONLY_PASSWORD)
        office.decrypt(plain)
    except InvalidKeyError:
        raise _password_needed(password) from None
    except DecryptionError:
        raise _unsupported() from None
    return plain


def open_ods_part(archive: ZipFile, name: str, password: str | None) -> IO[bytes]:
    entries = elements(archive.open(_MANIFEST), ("file-entry",))
    settings = next((s for e, _ in entries if (s := _settings(e))["full-path"] == name), {})
    if "algorithm-name" not in settings:
        return archive.open(name)
    if not password:
        raise _password_needed(password)
    packed = archive.read(name)
    size = int(settings["size"])
    limits.check_unpacked(size, len(packed))
    try:
        plain = _decipher(packed, _ods_key(password, settings), settings)
        content = zlib.decompressobj(-zlib.MAX_WBITS).decompress(plain, size + 1)
    except zlib.error:
        content = b""
    if len(content) != size:
        raise _password_needed(password)
    return BytesIO(content)


def _settings(entry: Element) -> dict[str, str]:
    return {local_name(key): value for part in entry.iter() for key, value in part.items()}


def _ods_key(password: str, settings: dict[str, str]) -> bytes:
    if not settings.get("start-key-generation-name", "").endswith("sha256"):
        raise _unsupported()
    start, salt = hashlib.sha256(password.encode()).digest(), b64decode(settings["salt"])
    if "argon2-iterations" in settings:
        from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

        rounds, memory, lanes = (
            int(settings[f"argon2-{name}"]) for name in ("iterations", "memory", "lanes")
        )
        if rounds * memory > _MAX_HASH_ROUNDS // 10:
            raise _unsupported()
        return Argon2id(
            salt=salt, length=32, iterations=rounds, lanes=lanes, memory_cost=memory
        ).derive(start)
    rounds = int(settings["iteration-count"])
    if rounds > _MAX_HASH_ROUNDS:
        raise _unsupported()
    return hashlib.pbkdf2_hmac("sha1", start, salt, rounds, 32)


def _decipher(packed: bytes, key: bytes, settings: dict[str, str]) -> bytes:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes

    vector = b64decode(settings["initialisation-vector"])
    if settings["algorithm-name"].endswith("aes256-cbc"):
        return Cipher(algorithms.AES(key), modes.CBC(vector)).decryptor().update(packed)
    if not settings["algorithm-name"].endswith("aes256-gcm"):
        raise _unsupported()
    try:
        return aead.AESGCM(key).decrypt(vector, packed.removeprefix(vector), None)
    except InvalidTag:
        return b""


def _password_needed(tried: str | None) -> PasswordNeeded:
    if tried:
        return PasswordNeeded("The password is wrong.", "パスワードが違います。")
    return PasswordNeeded(
        "The workbook needs its password.", "このブックを開くにはパスワードが必要です。"
    )


def _unsupported() -> UserError:
    return UserError(
        "The workbook is encrypted in a way that cannot be read. Save it as xlsx with a password.",
        "対応していない方式で暗号化されています。パスワード付きの xlsx で保存し直してください。",
    )
