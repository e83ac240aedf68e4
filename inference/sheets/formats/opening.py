"""Open a file by what it holds, since names mislead: many a .xls is text or an xlsx."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from inference.errors import UserError
from inference.sheets import limits
from inference.sheets.formats.delimited import read_delimited
from inference.sheets.formats.ods import read_ods
from inference.sheets.formats.package import open_package
from inference.sheets.formats.riken import read_riken
from inference.sheets.grid import Grid
from inference.sheets.options import ReadOptions
from inference.text import fold

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS_MANIFEST = "META-INF/manifest.xml"
_OTHER_DOCUMENT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:%PDF|<\?xml|<!doctype|<html|<table)", re.I)


def read_grids(path: Path, options: ReadOptions, wanted: Sequence[str] = ()) -> list[Grid]:
    try:
        grids = _read(path, options, wanted)
    except (UserError, ImportError):  # a missing library is no fault of the file
        raise
    except FileNotFoundError:
        raise UserError(
            "There is no such file. Check the name and the folder.",
            "ファイルが見つかりません。名前と場所を確認してください。",
        ) from None
    except PermissionError:
        raise UserError(
            "The file cannot be opened. Close it in other programs, and check your permissions.",
            "ファイルを開けません。ほかのアプリで閉じ、アクセス権を確認してください。",
        ) from None
    except MemoryError:
        raise limits.too_large("this computer's memory", "このパソコンのメモリー") from None
    except Exception:
        # Parsers fail on damaged input in every way, and their messages can quote answers.
        raise UserError(
            "The file is damaged, or is no spreadsheet. Open it in Excel and save it as xlsx.",
            "ファイルが壊れているか、表のファイルではありません。"
            "Excel で開いて xlsx で保存し直してください。",
        ) from None
    if not any(grid.rows for grid in grids):
        raise UserError(
            "The file is empty. Save or export it again.",
            "ファイルが空です。保存か書き出しをやり直してください。",
        )
    return _chosen(grids, options.worksheet)


def _read(path: Path, options: ReadOptions, wanted: Sequence[str]) -> list[Grid]:
    limits.check_bytes(path.stat().st_size, limits.MAX_FILE_BYTES)
    if not path.is_file():
        raise UserError(
            "This is a folder or a pipe. Choose the file that holds the answers.",
            "ファイルではありません。解答の入ったファイルを選んでください。",
        )
    with path.open("rb") as stream:
        start = stream.read(512)
        stream.seek(0)
        if start.startswith(_ZIP):
            return _read_package(stream)
        if start.startswith(_COMPOUND):
            return _read_compound(stream, options.password)
    if _OTHER_DOCUMENT.match(start):
        raise _other_format()
    if path.suffix.lower() == ".json" and start:
        return [read_riken(path, wanted)]
    return [read_delimited(path, start, options.encoding, wanted)]


def _read_compound(stream: IO[bytes], password: str | None) -> list[Grid]:
    from inference.sheets.formats.encryption import decrypt
    from inference.sheets.formats.xls import read_xls

    plain = decrypt(stream, password)
    plain.seek(0)
    is_package = plain.read(len(_ZIP)) == _ZIP
    plain.seek(0)
    return _read_package(plain) if is_package else read_xls(plain)


def _read_package(stream: IO[bytes]) -> list[Grid]:
    with open_package(stream) as archive:
        names = set(archive.namelist())
        if _ODS_MANIFEST in names and b"encryption-data" in archive.read(_ODS_MANIFEST):
            raise UserError(
                "An ods file with a password cannot be read. Save it as xlsx, with a password.",
                "パスワード付きの ods は読み込めません。パスワード付きの xlsx で保存してください。",
            )
        if "content.xml" in names:
            return read_ods(archive.open("content.xml"))
    if "[Content_Types].xml" not in names or names & {"xl/workbook.bin", "word/document.xml"}:
        raise _other_format()
    from inference.sheets.formats.xlsx import read_xlsx

    # openpyxl finds no worksheet in "Strict Open XML".
    if grids := read_xlsx(stream):
        return grids
    raise _other_format()


def _other_format() -> UserError:
    return UserError(
        "This format cannot be read. Open the table in a spreadsheet and save it as xlsx or CSV.",
        "この形式は読み込めません。表計算ソフトで開き、xlsx か CSV で保存してください。",
    )


def _chosen(grids: list[Grid], worksheet: str | None) -> list[Grid]:
    if worksheet is None or not grids[0].name:
        return grids
    chosen = [grid for grid in grids if grid.name == worksheet]
    chosen = chosen or [grid for grid in grids if fold(grid.name) == fold(worksheet)]
    if not chosen:
        names = ", ".join(grid.name for grid in grids)
        raise UserError(
            f'There is no worksheet "{worksheet}". Choose one of: {names}.',
            f"シート「{worksheet}」はありません。次から選んでください: {names}",
        )
    return chosen
