"""Walk a large XML part without holding it in memory."""

from collections.abc import Container, Iterator
from typing import IO
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

_CHUNK = 1 << 14


def elements(xml: IO[bytes], tags: Container[str], ends: Container[str] = ()) -> Iterator[Element]:
    """The outermost elements with `tags`, each whole, and those with `ends`, emptied, as they end.

    `iterparse` passes every inner element through Python too, which doubles the time.
    """

    def take(parent: Element, *, whole: bool) -> Iterator[Element]:
        # Only the last child of an unfinished element can still grow.
        finished = slice(None if whole else -1)
        for child in parent[finished]:
            if child.tag not in tags:
                yield from take(child, whole=True)
            if child.tag in tags or child.tag in ends:
                yield child
        del parent[finished]
        if len(parent) and parent[0].tag not in tags:
            yield from take(parent[0], whole=False)

    builder = TreeBuilder()
    document = builder.start("document", {})
    parser = XMLParser(target=builder)
    while chunk := xml.read(_CHUNK):
        parser.feed(chunk)
        yield from take(document, whole=False)
    parser.close()
    yield from take(document, whole=True)
