"""Hold a zipped workbook to the limits before any of it is parsed."""

import re
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from inference.sheets import limits

_CHUNK = 1 << 22
_PARSED = re.compile(r"(worksheets/[^/]*|sharedStrings|styles|workbook|^content)\.xml$", re.I)
# In xlsx and in ods. Reading checks the limits again, so other spellings are only refused later.
_FILLED_ROW_ENDS = (
    rb"</(?:v|is)></c>(?:<c [^<>]*/>)*</row>",
    rb"</table:table-cell>(?:<table:[^<>]*/>)*</table:table-row>",
)
_CELLS = (b"<c ", b"<si", b"</table:table-cell>")
_TAGS_PER_CELL = 6


def open_package(stream: IO[bytes]) -> ZipFile:
    """zipfile yields no more than a part declares, so the declared sizes can be trusted."""
    archive = ZipFile(stream)
    parts = archive.infolist()
    limits.check_unpacked(sum(part.file_size for part in parts), stream.seek(0, 2))
    for part in parts:
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("no spreadsheet program packs a file in this way")
        limits.check_unpacked(part.file_size, part.compress_size)
        if _PARSED.search(part.filename):
            with archive.open(part) as xml:
                _count(xml)
    return archive


def _count(xml: IO[bytes]) -> None:
    """Counting takes a small part of the time that parsing up to a limit would."""
    rows = cells = tags = unbroken = 0
    while chunk := xml.read(_CHUNK):
        # Read on to the end of a row, so that none is cut in two.
        rest = bytearray()
        while len(rest) < 4096 and not rest.endswith(b"row>") and (byte := xml.read(1)):
            rest += byte
        chunk += rest
        if b"<!DOCTYPE" in chunk:
            raise ValueError("a workbook declares no entities")
        rows += sum(len(re.findall(end, chunk)) for end in _FILLED_ROW_ENDS)
        cells += sum(map(chunk.count, _CELLS))
        tags += chunk.count(b"<")
        unbroken = 0 if any(end in chunk for end in (b"row>", b"<row ", b"si>")) else unbroken
        unbroken += len(chunk)
        limits.check_rows(rows)
        limits.check_cells(max(cells, tags // _TAGS_PER_CELL))
        limits.check_row_bytes(unbroken)
