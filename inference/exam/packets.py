"""Packets: a share of the marking, with no names or IDs, for a grader at another PC."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from inference.errors import UserError
from inference.exam import layers
from inference.exam.exam import Exam
from inference.exam.history import Action
from inference.exam.intake import Submissions, refuse_existing, save_new, start_exam
from inference.exam.layers import Change, Entry, ItemKey, Numbers
from inference.exam.marking import comments_on
from inference.exam.rounds import Round, work_of
from inference.exam.settings import Settings
from inference.exam.store import Attachments
from inference.exam.suggestions import Suggestions
from inference.language import localized


def write_packets(exam: Exam, round: Round, keys: Sequence[ItemKey], paths: Sequence[Path]) -> int:
    """Share a round's waiting marks evenly among packets, and return how many marks that was."""
    waiting = {key: np.flatnonzero(work_of(exam, key, round).waiting) for key in keys}
    if max(map(len, waiting.values()), default=0) < len(paths):
        raise UserError(
            "The chosen items have too few marks waiting. Choose other items, or fewer packets.",
            "選んだ項目には、配るだけの答案が残っていません。項目か人数を変えてください。",
        )
    for path in paths:
        refuse_existing(path)
    for part, path in enumerate(paths):
        shares = {key: np.array_split(waiting[key], len(paths))[part] for key in keys}
        with _build_packet(exam, shares, round) as packet:
            save_new(packet, path)
    return sum(map(len, waiting.values()))


def _build_packet(exam: Exam, shares: Mapping[ItemKey, Numbers], round: Round) -> Exam:
    questions, texts = [], {}
    for question in exam.rubric.questions:
        keys = [key for key in shares if key.question == question.name]
        if keys:
            # Dependence is applied at home, where all of the items' marks are.
            items = tuple(exam.item(key).model_copy(update={"requires": None}) for key in keys)
            questions.append(question.model_copy(update={"items": items}))
            numbers = np.unique(np.concatenate([shares[key] for key in keys]))
            texts[question.name] = [exam.answers[question.name].texts[n] for n in numbers]
    size = max(map(len, texts.values()))
    padded = {name: listed + [""] * (size - len(listed)) for name, listed in texts.items()}
    rubric = exam.rubric.model_copy(update={"questions": tuple(questions)})
    title, exam_id = exam.settings.title, exam.settings.exam_id
    settings = Settings(rubric=rubric, title=title, exam_id=exam_id, packet=True)
    given = Submissions("", [str(number) for number in range(size)], padded)
    packet = start_exam(settings, given, "-", arrange=True)
    asked: list[Change] = []
    suggestions = {}
    for key, share in shares.items():
        places = _places(exam, packet, key.question)[share]
        asked += (Change(key, layers.ASKED, place, Entry()) for place in places.tolist())
        if not round.blind:
            rows = Suggestions.none(packet.size(key)).rows
            rows[places] = exam.suggestions[key].rows[share]
            rows["reason"][places] = exam.marks(key).reason[share]
            suggestions[key] = Suggestions(exam.suggestions[key].model, rows)
    packet.record(Action.IMPORT, asked, extra=Attachments(suggestions=suggestions))
    return packet


def _places(source: Exam, goal: Exam, question: str) -> Numbers:
    """For each of the source's answers, the number of the same text in the goal, or -1."""
    numbers = {text: number for number, text in enumerate(goal.answers[question].texts)}
    return np.array([numbers.get(text, -1) for text in source.answers[question].texts], np.intp)


class Merged(NamedTuple):
    added: int
    already_there: int
    conflicts: int
    # Marks that the packet's grader held or did not reach.
    unmarked: int


def merge_packet(exam: Exam, path: Path) -> Merged:
    """Add a packet's marks as further opinions. Nothing in the exam is replaced."""
    changes: list[Change] = []
    marked = unmarked = 0
    with Exam.open(path, read_only=True) as packet:
        _check_belongs(exam, packet)
        for key in packet.keys:
            places, scores = _places(packet, exam, key.question), packet.marks(key).score
            for answer in np.flatnonzero(packet.entered(key, layers.ASKED)).tolist():
                place = int(places[answer])
                if place < 0:
                    raise _foreign(exam, path)
                entry = packet.entry(key, layers.FIRST, answer)
                if entry and not np.isnan(scores[answer]):
                    marked += 1
                    changes += _new_opinion(exam, key, place, entry)
                else:
                    unmarked += 1
                changes += _new_remark(exam, key, place, _remark(packet, key, answer))
    exam.record(Action.MERGE, changes, detail=path.name)
    added = [change for change in changes if layers.is_opinion(change.layer)]
    conflicts = sum(bool(exam.marks(c.key).people.conflict[c.subject]) for c in added)
    return Merged(len(added), marked - len(added), conflicts, unmarked)


def _foreign(exam: Exam, path: Path) -> UserError:
    return UserError(
        f"{path} is not a packet of {exam.path.name} as it is now. Open the exam it came from.",
        f"{path} は、現在の {exam.path.name} の分担ファイルではありません。"
        "配布元の採点ファイルを開いて取り込んでください。",
    )


def _came_from(exam: Exam, packet: Exam) -> bool:
    ours, theirs = exam.settings, packet.settings
    return theirs.packet and not ours.packet and theirs.exam_id == ours.exam_id


def is_packet_of(exam: Exam, path: Path) -> bool:
    with Exam.open(path, read_only=True) as packet:
        return _came_from(exam, packet)


def _check_belongs(exam: Exam, packet: Exam) -> None:
    if not _came_from(exam, packet) or not all(
        key in exam.keys and exam.item(key).deduction == packet.item(key).deduction
        for key in packet.keys
    ):
        raise _foreign(exam, packet.path)


def _new_opinion(exam: Exam, key: ItemKey, answer: int, entry: Entry) -> Iterator[Change]:
    for layer in (f"{layers.PACKET} {number}" for number in count(1)):
        known = exam.entry(key, layer, answer)
        if known is None:
            yield Change(key, layer, answer, entry._replace(origin=0))
        if known is None or known[:3] == entry[:3]:
            return


def _remark(packet: Exam, key: ItemKey, answer: int) -> str:
    hold, comment = (packet.entry(key, name, answer) for name in (layers.HOLD, layers.COMMENT))
    if author := comment or hold:
        held = localized(" (held)", "（保留）") if hold else ""
        return f"{author.who}{held}: {comments_on(packet, key, answer)}"
    return ""


def _new_remark(exam: Exam, key: ItemKey, answer: int, remark: str) -> Iterator[Change]:
    known = exam.entry(key, layers.PACKET_COMMENT, answer) or Entry()
    if remark not in known.note:
        note = f"{known.note}\n{remark}".lstrip("\n")
        yield Change(key, layers.PACKET_COMMENT, answer, Entry(note=note))
