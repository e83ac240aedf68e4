"""Tell a table's entries from its totals and notes, and account for every row."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from inference.errors import UserError
from inference.language import localized
from inference.sheets.grid import Grid, row_place
from inference.sheets.header import Header
from inference.sheets.identifiers import is_code, shape, trim
from inference.sheets.names import name_key
from inference.sheets.search import Block

_TOTAL = (
    r"(?:全体?|総|クラス)?(?:合計|平均)[点値]?|[総小]?計|最[高低大小][点値]|標準偏差|中央値"
    r"|人数|受験者数|件数|(?:grand|sub)?totals?|sum|(?:overall|group)?average|mean|median"
)
_SUMMARY = re.compile(
    rf"[(\[【<]?(?:{_TOTAL}|最[高低大小]|配点|満点|正答率|得点率|(?:記入|入力|[解回]答)?例"
    r"|模範解答|正[解答]|example)(?:\(.*\))?[)\]】>:]?"
)
_NOTE = re.compile(r"#end$|以上。?$|以下余白$|[※【■●◆]|注\d?[:)]|notes?:|```|# |\* ")
_WORD = re.compile(r"[^\W\d_]")
_CLOSING_TOTALS = 5

_REASONS = {
    "header": ("it is part of the header", "見出しの一部です"),
    "repeat": ("it repeats the header", "見出しの繰り返しです"),
    "summary": ("it is a total, an average or an example", "合計・平均・記入例などの行です"),
    "note": ("it is a note, not an entry", "注記の行です"),
    "foreign": ("it belongs to another table", "別の表の行です"),
    "no ID": ("it has no ID", "ID がありません"),
    "answer": (
        "it has an answer but no ID; enter the ID to have it read",
        "解答がありますが ID がありません。読み込むには ID を入力してください",
    ),
}


class SkippedRow(NamedTuple):
    row: int
    reason: str
    worksheet: str = ""

    def __str__(self) -> str:
        place = row_place(self.worksheet, self.row)
        return localized(
            f"{place} was not read: {self.reason}.", f"{place}は読み込んでいません: {self.reason}。"
        )


@dataclass
class Section:
    """The entries under one header."""

    header: Header
    # Where each wanted column stands, the ID column first.
    positions: dict[str, int]
    indices: list[int] = field(default_factory=list)
    skipped: list[SkippedRow] = field(default_factory=list)

    @property
    def grid(self) -> Grid:
        return self.header.grid

    def cells(self, column: int) -> list[str]:
        rows = map(self.grid.rows.__getitem__, self.indices)
        return [row[column] if column < len(row) else "" for row in rows]

    def skip(self, index: int, reason: str) -> None:
        self.skipped.append(SkippedRow(self.grid.numbers[index], reason, self.grid.name))


def read_section(block: Block, positions: dict[str, int], *, lenient: bool = False) -> Section:
    section, header, grid = Section(block.header, positions), block.header, block.header.grid
    id_position, *others = positions.values()
    _fill_merged_rows(block, id_position, others)
    ids = {index: trim(grid.cell(index, id_position)) for index in block.rows}
    codes = 2 * sum(map(is_code, ids.values())) >= sum(map(bool, ids.values()))
    closing = _closing_rows(grid, ids, id_position) if codes else range(0)
    fields = max(map(len, grid.rows[header.anchor : header.end]))
    width = fields if grid.delimiter and not lenient else 0
    kinds = dict.fromkeys(header.doubtful_rows(positions), "header")
    for index, identifier in ids.items():
        row = grid.rows[index]
        if index in block.repeats:
            kinds[index] = "repeat"
        elif not is_code(identifier) and (kind := _kind(section, index, identifier, codes)):
            kinds[index] = kind
        elif index >= block.stop - _CLOSING_TOTALS and _is_counted_total(section, index):
            kinds[index] = "summary"
        elif index in closing:
            kinds[index] = "foreign"
        else:
            section.indices.append(index)
            if width and len(row) > width and any(map(str.strip, row[width:])):
                raise _misaligned(grid, index)
        if (
            len(row) < width
            and codes
            and _is_fragment(section, index, identifier, kinds.get(index))
        ):
            raise _misaligned(grid, index)
    for index, kind in (kinds | dict.fromkeys(block.foreign, "foreign")).items():
        if kind != "outside":
            section.skip(index, localized(*_REASONS[kind]))
    return section


def _kind(section: Section, index: int, identifier: str, codes: bool) -> str | None:
    """Why a row whose ID is no plain code is not an entry, if it is not."""
    grid = section.grid
    _, *others = section.positions.values()
    filled = [column for column in grid.filled(index) if column in section.header.span]
    if not filled:
        return "outside"
    if not identifier:
        totals = {c for c in filled if _SUMMARY.fullmatch(name_key(grid.rows[index][c]))}
        entered = [cell for c in others if c not in totals and (cell := trim(grid.cell(index, c)))]
        if totals and not any(map(_WORD.search, entered)):
            return "summary"
        return "answer" if any(trim(grid.cell(index, column)) for column in others) else "no ID"
    if _SUMMARY.fullmatch(name_key(identifier)):
        return "summary"
    if len(filled) == 1 and (
        _NOTE.match(identifier.lower()) or (codes and not _has_peer(section, index, identifier))
    ):
        return "note"
    return None


def _is_counted_total(section: Section, index: int) -> bool:
    """Labelled in the first column, with a count where the ID would stand."""
    first = min(section.header.labels)
    if first in section.positions.values():
        return False
    label, topmost = (section.grid.cell(row, first) for row in (index, section.header.end))
    return label != topmost and bool(re.fullmatch(_TOTAL, name_key(label)))


def _has_peer(section: Section, index: int, identifier: str) -> bool:
    """An ID such as 特1 with a blank answer is an entry if those around it look the same."""
    grid, (id_position, *_) = section.grid, section.positions.values()
    around = range(max(index - 20, section.header.end), min(index + 20, len(grid.rows)))
    is_word = identifier.isascii() and " " not in identifier
    peers = [grid.cell(other, id_position) for other in around if len(grid.filled(other)) > 1]
    return type(grid.cell(index, id_position)) is not str or any(
        shape(peer) == shape(identifier)
        or (is_word and len(peer) == len(identifier) and not peer.isdigit())
        for peer in peers
    )


def _closing_rows(grid: Grid, ids: dict[int, str], id_position: int) -> range:
    """A small table under the entries, such as a count of each score, after an empty row."""
    for start in list(ids)[1:][-30:]:
        if not grid.follows_directly(start) and ids[start] and not re.search(r"\d", ids[start]):
            closing = range(start, max(ids) + 1)
            below = {(shape(ids[index]), len(ids[index])) for index in closing}
            above = {(shape(ids[i]), len(ids[i])) for i in range(start - 50, start) if i in ids}
            worded = [index for index in closing if _has_words(grid, index, id_position)]
            counts = len(worded) < 2 and all(at < min(start + 2, closing[-1]) for at in worded)
            if len(closing) > 1 and counts and not below & above:
                return closing
    return range(0)


def _has_words(grid: Grid, index: int, id_position: int) -> bool:
    cells = (cell for column, cell in enumerate(grid.rows[index]) if column != id_position)
    return any(_WORD.search(cell.rstrip("人名点件")) for cell in cells)


def _is_fragment(section: Section, index: int, identifier: str, kind: str | None) -> bool:
    """A short line under an entry is what an unquoted line break leaves of an answer."""
    grid = section.grid
    if kind not in (None, "note") or is_code(identifier) or _NOTE.match(identifier.lower()):
        return False
    if not (grid.follows_directly(index) and index - 1 in section.indices[-2:]):
        return False
    ends_in_text = bool(_WORD.search(grid.rows[index - 1][-1]))
    return ends_in_text and len(grid.rows[index - 1]) - 1 in section.positions.values()


def _misaligned(grid: Grid, index: int) -> UserError:
    place = grid.place(index)
    return UserError(
        f"The fields of {place} do not line up with the header. An answer with a separator or a "
        'line break must stand in quotation marks ("). A note needs an empty line above it.',
        f"{place}の列の数が見出しと合いません。区切り文字や改行を含む解答は"
        '引用符（"）で囲んでください。注記であれば、上に空行を入れてください。',
    )


def _fill_merged_rows(block: Block, id_position: int, others: Sequence[int]) -> None:
    """A cell merged downwards shows in each row, unless the rows are one entry set out tall."""
    grid = block.header.grid
    for index in block.rows if grid.merges else ():
        merges = grid.merges.get(grid.numbers[index], [])
        tall = [merge for merge in merges if merge.left == id_position]
        for merge in tall or merges:
            stop = min(bisect_right(grid.numbers, merge.last_row), block.stop)
            for below in range(index + 1, stop):
                if not tall or any(grid.cell(below, column).strip() for column in others):
                    row = grid.rows[below]
                    grid.budget.spend(max(merge.left + 1 - len(row), 1))
                    row += [""] * (merge.left + 1 - len(row))
                    row[merge.left] = grid.cell(index, merge.left)
