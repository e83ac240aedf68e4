"""Choosing the answers or the candidates for a list."""

from enum import StrEnum

import numpy as np

from inference.exam.exam import Exam
from inference.exam.layers import COMMENT, PACKET_COMMENT, Flags, ItemKey, Numbers
from inference.exam.rounds import near_pass_line
from inference.exam.status import Status
from inference.language import localized
from inference.progress import Progress, no_progress, part_of
from inference.text import fold


class Show(StrEnum):
    ALL = "all"
    OPEN = "open"
    AUTOMATIC = "automatic"
    BY_PEOPLE = "by_people"
    HELD = "held"
    CONFLICTS = "conflicts"
    BY_RULE = "by_rule"
    COMMENTED = "commented"
    SCORED_APART = "scored_apart"

    def describe(self) -> str:
        if self in _STATUSES and self is not Show.BY_RULE:
            return _STATUSES[self][0].describe()
        return localized(*_NAMES[self])


_STATUSES = {
    Show.OPEN: (Status.REVIEW,),
    Show.AUTOMATIC: (Status.AUTO,),
    Show.BY_PEOPLE: (Status.HUMAN,),
    Show.HELD: (Status.HELD,),
    Show.CONFLICTS: (Status.CONFLICT,),
    Show.BY_RULE: (Status.RULE, Status.BLANK),
}
_NAMES = {
    Show.ALL: ("All answers", "すべての答案"),
    Show.BY_RULE: ("Blank, or 0 by rule", "無解答・規則で0点"),
    Show.COMMENTED: ("With a comment", "メモあり"),
    Show.SCORED_APART: ("Alike, but scored apart", "似ているのに得点が違う"),
}


def list_answers(
    exam: Exam,
    key: ItemKey,
    show: Show = Show.ALL,
    search: str = "",
    score: float | None = None,
    progress: Progress = no_progress,
) -> Numbers:
    """Like answers stand together. `score` is the one that stands or else the suggested one."""
    answers, marks = exam.answers[key.question], exam.marks(key)
    wanted: Flags = ~marks.where(Status.ABSENT)
    if show in _STATUSES:
        wanted &= marks.where(*_STATUSES[show])
    elif show is Show.COMMENTED:
        wanted &= exam.entered(key, COMMENT) | exam.entered(key, PACKET_COMMENT)
    if score is not None:
        wanted &= np.where(np.isnan(marks.score), marks.suggested, marks.score) == score
    if show is Show.SCORED_APART:
        scores = np.where(marks.where(Status.HUMAN, Status.AUTO), marks.score, np.nan)
        found = answers.similarity.scored_apart(scores, progress)
        found = found[wanted[found]]
    else:
        found = np.flatnonzero(wanted)
    for word in fold(search).split():
        found = found[np.array([word in answers.folded[n] for n in found.tolist()], bool)]
    return found


def count_scored_apart(exam: Exam, progress: Progress = no_progress) -> dict[ItemKey, int]:
    counts: dict[ItemKey, int] = {}
    for key in exam.keys:
        report = part_of(progress, 100 * len(counts), 100, 100 * len(exam.keys))
        counts[key] = len(list_answers(exam, key, Show.SCORED_APART, progress=report))
    return counts


class Who(StrEnum):
    ALL = "all"
    OPEN = "open"
    NEAR_LINE = "near_line"
    WROTE_NOTHING = "wrote_nothing"
    ABSENT = "absent"

    def describe(self) -> str:
        return localized(*_GROUPS[self])


_GROUPS = {
    Who.ALL: ("All candidates", "すべての受験者"),
    Who.OPEN: ("Total still open", "合計が未確定"),
    Who.NEAR_LINE: ("Near the pass line", "合格ライン付近"),
    Who.WROTE_NOTHING: ("Every answer blank", "すべて無解答"),
    Who.ABSENT: ("Absent", "欠席"),
}


def list_candidates(exam: Exam, who: Who = Who.ALL, search: str = "") -> Numbers:
    match who:
        case Who.ALL:
            wanted = np.ones(len(exam.ids), bool)
        case Who.OPEN:
            wanted = np.isnan(exam.totals()) & ~exam.absent
        case Who.NEAR_LINE:
            wanted = near_pass_line(exam)
        case Who.WROTE_NOTHING:
            wanted = np.all([a.blank[a.of_candidate] for a in exam.answers.values()], axis=0)
        case Who.ABSENT:
            wanted = exam.absent
    if word := fold(search):
        wanted = wanted & np.array([word in fold(candidate) for candidate in exam.ids], bool)
    return np.flatnonzero(wanted)
