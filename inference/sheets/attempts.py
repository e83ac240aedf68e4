"""Several rows with one ID: a mistake, or several attempts by one person."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from inference.errors import UserError
from inference.language import localized
from inference.sheets import exports
from inference.sheets.identifiers import same_person_key
from inference.sheets.names import one_line
from inference.sheets.options import AmbiguousSheet, Choice, ReadOptions
from inference.sheets.rows import Section

_YEAR_FIRST = re.compile(r"(\d{4})\D+(\d+)\D+(\d+)\D+(\d+):(\d+)(?::(\d+))?")


class _Entry(NamedTuple):
    section: Section
    row: int
    identifier: str

    def cell_under(self, is_name: Callable[[str], bool]) -> str | None:
        names = self.section.header.own_names.items()
        return next((self.section.grid.cell(self.row, c) for c, n in names if is_name(n)), None)


def settle_repeated_ids(
    sections: Sequence[Section], ids: Sequence[str], options: ReadOptions
) -> bool:
    """Keep the attempts that the user chose, or refuse. Says whether any row was dropped."""
    groups = _repeated(sections, ids)
    if groups and options.attempt is None:
        raise _refusal(groups, options)
    dropped: set[tuple[int, int]] = set()
    for group in groups:
        kept = _in_order(group)[0 if options.attempt == "first" else -1]
        place = kept.section.grid.place(kept.row)
        reason = localized(f"the attempt in {place} counts", f"{place}の解答を採用しました")
        for entry in group:
            if entry is not kept:
                entry.section.skip(entry.row, reason)
                dropped.add((id(entry.section), entry.row))
    for section in sections if dropped else ():
        section.indices = [row for row in section.indices if (id(section), row) not in dropped]
    return bool(dropped)


def _repeated(sections: Sequence[Section], ids: Sequence[str]) -> list[list[_Entry]]:
    keys = list(map(same_person_key, ids))
    if len(set(keys)) == len(keys):
        return []
    rows = ((section, row) for section in sections for row in section.indices)
    groups = defaultdict(list)
    for (section, row), identifier, key in zip(rows, ids, keys, strict=True):
        groups[key].append(_Entry(section, row, identifier))
    return [group for group in groups.values() if len(group) > 1]


def _in_order(group: list[_Entry]) -> list[_Entry]:
    """Finished attempts by their starting time; by row where a time could be read two ways."""
    finished = [e for e in group if not exports.is_unfinished(e.cell_under(exports.is_state) or "")]
    entries = finished or group
    times = [_time(entry.cell_under(exports.is_start_time) or "") for entry in entries]
    if not all(times):
        return entries
    return [entries[at] for at in sorted(range(len(entries)), key=times.__getitem__)]


def _time(text: str) -> list[int]:
    found = _YEAR_FIRST.match(text)
    if not found:
        return []
    parts = [int(part or 0) for part in found.groups()]
    if half := re.search("AM|PM|午前|午後", text.upper()):
        parts[3] = parts[3] % 12 + 12 * (half[0] in ("PM", "午後"))
    return parts


def _refusal(groups: list[list[_Entry]], options: ReadOptions) -> UserError:
    first, second, *_ = groups[0]
    name = one_line(first.identifier, 40)
    here, there = (entry.section.grid.place(entry.row) for entry in (first, second))
    english = f"The ID {name} stands in {here} and again in {there}."
    japanese = f"ID {name} が {here}と {there}で重複しています。"
    if len(groups) > 1:
        others = ", ".join(one_line(group[0].identifier, 40) for group in groups[1:6])
        english += f" {len(groups)} IDs are repeated in all, among them {others}."
        japanese += f"重複は全部で {len(groups)} 件です（{others} など）。"
    if all(first.cell_under(test) is None for test in (exports.is_start_time, exports.is_state)):
        return UserError(
            f"{english} Give each row its own ID, or delete the row that does not count.",
            f"{japanese}ID を直すか、不要な行を削除してください。",
        )
    return AmbiguousSheet(
        f"{english} If these are several attempts, choose which counts. Otherwise correct the ID.",
        f"{japanese}複数回の提出であれば、採用するものを選んでください。"
        "入力ミスであれば ID を直してください。",
        [
            Choice(localized("the last attempt", "最後の提出"), replace(options, attempt="last")),
            Choice(localized("the first attempt", "最初の提出"), replace(options, attempt="first")),
        ],
    )
