"""The history of changes, as a worksheet."""

from collections.abc import Iterator

from inference.exam import layers
from inference.exam.exam import Exam
from inference.exam.layers import Entry
from inference.exam.store import StoredChange
from inference.language import localized
from inference.sheets.writer import Cell, Worksheet

_NAMED_WRITERS = 10
_HEADINGS = (
    ("Step", "操作番号", 9),
    ("When", "日時", 26),
    ("Who", "操作した人", 14),
    ("Action", "操作", 22),
    ("Question", "設問", 10),
    ("Item", "項目", 10),
    ("Answer no.", "答案番号", 11),
    ("Candidates", "受験者", 22),
    ("Entry", "種類", 16),
    ("Before", "変更前", 12),
    ("After", "変更後", 12),
    ("Out of", "配点", 8),
    ("Entered by", "記入した人", 14),
    ("Detail", "詳細", 40),
)
_LAYERS = {
    layers.FIRST: ("Score", "得点"),
    layers.SECOND: ("Second score", "再採点の得点"),
    layers.RECHECK: ("Recheck score", "点検の得点"),
    layers.PACKET: ("Packet score", "分担の得点"),
    layers.DECISION: ("Decided score", "裁定の得点"),
    layers.HOLD: ("Hold", "保留"),
    layers.COMMENT: ("Comment", "メモ"),
    layers.PACKET_COMMENT: ("Packet comment", "分担のメモ"),
    layers.ABSENT: ("Absent", "欠席"),
}


def history_worksheet(exam: Exam) -> Worksheet:
    header = [localized(english, japanese) for english, japanese, _ in _HEADINGS]
    widths = [width for _, _, width in _HEADINGS]
    # Excel keeps the name "History" for itself.
    return Worksheet(localized("Changes", "変更履歴"), header, _rows(exam), widths=widths)


def _shown(entry: Entry) -> Cell:
    if not entry.origin:
        return None
    return entry.score if entry.score is not None else entry.note or localized("yes", "あり")


def _writers(exam: Exam, question: str) -> list[str]:
    found: list[list[str]] = [[] for _ in exam.answers[question].texts]
    for candidate, answer in zip(exam.ids, exam.answers[question].of_candidate, strict=True):
        found[answer].append(candidate)
    return [
        ", ".join(ids[:_NAMED_WRITERS]) + f" … ({len(ids)})" * (len(ids) > _NAMED_WRITERS)
        for ids in found
    ]


def _rows(exam: Exam) -> Iterator[tuple[Cell, ...]]:
    writers = {layers.CANDIDATES.question: exam.ids}
    kinds = {layer: localized(*words) for layer, words in _LAYERS.items()}

    def cells(change: StoredChange) -> tuple[Cell, ...]:
        key, layer, subject, new, old = change
        if key.question not in writers:
            writers[key.question] = _writers(exam, key.question)
        number = subject + 1 if key.question else None
        place = (*key, number, writers[key.question][subject], kinds.get(layer.split()[0], layer))
        return (*place, _shown(old), _shown(new), new.out_of or old.out_of, new.who)

    for step, change in exam.store.history():
        detail = step.detail or (step.target and f"#{step.target}")
        middle = cells(change) if change else (None,) * 9
        yield (step.id, step.at, step.who, step.action.describe(), *middle, detail)
