"""Read xlsx and xlsm workbooks.

One pass has to give each cell's value, its number format and whether a formula lacks a value.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import IO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from inference.sheets import limits
from inference.sheets.escapes import unescape_xlsx
from inference.sheets.formats.number_format import BUILT_IN, show_number, show_text
from inference.sheets.formats.package import elements, local_name
from inference.sheets.grid import UNCALCULATED, Broken, Budget, Grid, Merge, column_number

_ROW_WITH_VALUE = re.compile(rb"</(?:v|is)></c>(?:<c [^<>]*/>)*</row>")
_RANGE = re.compile(r"([A-Z]+)(\d+):([A-Z]+)(\d+)")
_TRUE = ("1", "true")


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = {
            part.filename.replace("\\", "/").lower(): part for part in archive.infolist()
        }
        self._budget = Budget()
        main = dict(self._relations("").values())["officeDocument"]
        self._links = self._relations(main)
        found = [e for e, _ in elements(self._open(main), ("sheet", "workbookPr", "calcPr"))]
        settings = {key: value for element in found for key, value in element.items()}
        self._sheets = [element for element in found if local_name(element.tag) == "sheet"]
        self._from_1904 = settings.get("date1904") in _TRUE
        # Libraries that cannot calculate store 0 for each formula, and ask Excel to do it.
        self._zero_is_placeholder = settings.get("fullCalcOnLoad") in _TRUE
        self._strings: list[str] = []
        self._formats: dict[str | None, str] = {}
        self._text_formats: dict[str | None, str] = {}
        self._number = lru_cache(maxsize=4096)(self._show_number)

    def grids(self) -> list[Grid]:
        sheets = []
        for sheet in self._sheets:
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            kind, part = self._links.get(link, ("", ""))
            if kind == "worksheet":
                self._refuse_early_if_too_large(part)
                sheets.append((sheet, part))
        shared = dict(self._links.values())
        if shared.get("styles") in self._parts:
            self._read_formats(shared["styles"])
        if shared.get("sharedStrings") in self._parts:
            for item, _ in elements(self._open(shared["sharedStrings"]), ("si",)):
                self._strings.append(_text(item))
                limits.check_cells(len(self._strings))
        return [self._grid(sheet, part) for sheet, part in sheets]

    def _open(self, part: str) -> IO[bytes]:
        return self._archive.open(self._parts[part])

    def _relations(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that this one links to."""
        folder, name = posixpath.split(part)
        listing = self._open(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"].lower())).strip(
                    "/"
                ),
            )
            for link, _ in elements(listing, ("Relationship",))
        }

    def _refuse_early_if_too_large(self, part: str) -> None:
        """Counting takes a small part of the time that parsing up to the limit would."""
        if self._parts[part].file_size < limits.ANY_RATIO_BYTES:
            return
        rows = cells = 0
        with self._open(part) as stream:
            while chunk := stream.read(1 << 22):
                chunk += _rest_of_row(stream)
                rows += len(_ROW_WITH_VALUE.findall(chunk))
                cells += chunk.count(b"</c>")
                limits.check_rows(rows)
                limits.check_cells(cells)

    def _read_formats(self, part: str) -> None:
        codes, used = dict(BUILT_IN), []
        for element, path in elements(self._open(part), ("numFmt", "xf")):
            if local_name(path[-1].tag) == "numFmts":
                codes[int(element.attrib["numFmtId"])] = element.get("formatCode", "General")
            elif local_name(path[-1].tag) == "cellXfs":
                used.append(int(element.get("numFmtId", 0)))
        self._formats = {str(style): codes.get(n, "General") for style, n in enumerate(used)}
        self._formats[None] = self._formats.get("0", "General")
        self._text_formats = {s: c for s, c in self._formats.items() if show_text("x", c) != "x"}

    def _grid(self, sheet: Element, part: str) -> Grid:
        name = unescape_xlsx(sheet.get("name", ""))
        grid = Grid(name, sheet.get("state", "visible") != "visible", budget=self._budget)
        number = 0
        for element, _ in elements(self._open(part), ("row", "mergeCell")):
            if element.tag.endswith("row"):
                number = int(element.get("r", number + 1))
                grid.add_row(number, self._row(element))
            elif span := _RANGE.fullmatch(element.get("ref", "")):
                merge = Merge(column_number(span[1]), column_number(span[3]), int(span[4]))
                grid.add_merge(int(span[2]), merge)
        return grid

    def _row(self, row: Element) -> list[str]:
        namespace = row.tag.removesuffix("row")
        value_tag, formula_tag, inline_tag = namespace + "v", namespace + "f", namespace + "is"
        cells: list[str] = []
        column = -1
        for cell in row:
            place = cell.get("r")
            column = column_number(place.rstrip("0123456789")) if place else column + 1
            if not len(cell):
                continue
            kind, stored = cell.get("t"), cell.findtext(value_tag)
            if cell[0].tag == formula_tag and self._is_uncalculated(kind, stored):
                shown: str = UNCALCULATED
            elif kind == "inlineStr" and (inline := cell.find(inline_tag)) is not None:
                shown = _text(inline)
            elif not stored:
                continue
            elif kind == "s":
                shown = self._strings[int(stored)]
            elif kind is None or kind == "n":
                shown = self._number(stored, cell.get("s"))
            else:
                shown = _other_value(kind, stored)
            if self._text_formats and kind in ("s", "str", "inlineStr") and type(shown) is str:
                shown = show_text(shown, self._text_formats.get(cell.get("s"), ""))
            if column >= len(cells):
                cells += [""] * (column + 1 - len(cells))
            cells[column] = shown
        return cells

    def _is_uncalculated(self, kind: str | None, stored: str | None) -> bool:
        if stored == "0":
            return self._zero_is_placeholder
        return kind != "inlineStr" and (stored is None or (stored == "" and kind != "str"))

    def _show_number(self, stored: str, style: str | None) -> str:
        code = self._formats.get(style, "General")
        if code == "General" and stored.isdigit():
            return stored
        return show_number(float(stored), code, from_1904=self._from_1904)


def _other_value(kind: str, stored: str) -> str:
    if kind == "b":
        return "TRUE" if stored in _TRUE else "FALSE"
    return Broken(stored) if kind == "e" else unescape_xlsx(stored)


def _text(item: Element) -> str:
    """The plain text and the formatted runs, but not the furigana, which stands in rPh."""
    if len(item) == 1 and item[0].tag.endswith("}t"):
        return unescape_xlsx(item[0].text or "")
    return "".join(unescape_xlsx(piece.text or "") for piece in _pieces(item))


def _pieces(item: Element) -> Iterator[Element]:
    for child in item:
        if local_name(child.tag) == "t":
            yield child
        elif local_name(child.tag) == "r":
            yield from _pieces(child)


def _rest_of_row(stream: IO[bytes]) -> bytes:
    """Read on to the end of a row, so that none is cut in two and left uncounted."""
    rest = bytearray()
    while len(rest) < 4096 and not rest.endswith(b"</row>") and (byte := stream.read(1)):
        rest += byte
    return bytes(rest)
