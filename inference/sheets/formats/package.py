"""Stream the XML inside a zipped workbook, in bounded memory."""

from collections.abc import Collection, Generator, Iterator
from typing import IO
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from inference.sheets import limits

_CHUNK = 1 << 16

Found = tuple[Element, tuple[Element, ...]]


def open_package(stream: IO[bytes]) -> ZipFile:
    """zipfile yields no more than a part declares, so the declared sizes can be trusted."""
    archive = ZipFile(stream)
    parts = archive.infolist()
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise ValueError("no spreadsheet program packs a file in this way")
    limits.check_unpacked(sum(part.file_size for part in parts), stream.seek(0, 2))
    return archive


def local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


def elements(part: IO[bytes], names: Collection[str]) -> Iterator[Found]:
    """Each element of these names, whole, with its ancestors. All else is dropped on the way."""
    builder = TreeBuilder()
    document = builder.start("document", {})
    parser = XMLParser(target=builder)
    held = 0
    with part:
        while chunk := part.read(_CHUNK):
            if not len(document) and b"<!DOCTYPE" in chunk:
                raise ValueError("a workbook declares no entities")
            parser.feed(chunk)
            dropped = yield from _harvest((document,), names, growing=True)
            held = 0 if dropped else held + len(chunk)
            limits.check_row_bytes(held)
    parser.close()
    yield from _harvest((document,), names, growing=False)


def _harvest(
    path: tuple[Element, ...], names: Collection[str], *, growing: bool
) -> Generator[Found, None, int]:
    """While the parser is inside an element, its last child may be unfinished."""
    parent = path[-1]
    finished = parent[:-1] if growing else parent[:]
    dropped = len(finished)
    del parent[:dropped]
    for child in finished:
        if local_name(child.tag) in names:
            yield child, path
        elif len(child):
            yield from _harvest((*path, child), names, growing=False)
    if len(parent) and local_name(parent[0].tag) not in names:
        dropped += yield from _harvest((*path, parent[0]), names, growing=True)
    return dropped
