"""Who settles each mark: people's entries, the model's suggestions and the rules, weighed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from inference.exam.audit import Audit, run_audit
from inference.exam.layers import HOLD, Flags, Layer, Numbers, Scores
from inference.exam.people import People, weigh_opinions
from inference.exam.rules import Form, nearest_level
from inference.exam.status import REASON_CODES, Cause, Status
from inference.exam.suggestions import Suggestions
from inference.grading.suggestion import Reason
from inference.rubric import Item, Question


@dataclass(frozen=True)
class Setting:
    """What the marks of all of a question's items depend on."""

    question: Question
    blank: Flags
    form: Form
    # The answer of each candidate who sat the exam, in the exam's own random order.
    shuffled: Numbers
    # How many of those candidates gave each answer.
    writers: Numbers

    @cached_property
    def void(self) -> Flags:
        """Answers that get 0 for their length."""
        wrong_length = self.form.over_length | self.form.under_length
        return wrong_length & (self.question.length_deduction is None)

    def draw(self, among: Flags) -> Numbers:
        return self.shuffled[among.take(self.shuffled)]


class Grounds(NamedTuple):
    """All that an item's marks follow from."""

    item: Item
    setting: Setting
    suggestions: Suggestions
    layers: Mapping[str, Layer]
    # The scores of the item that this one depends on.
    required: Scores | None
    wanted: Flags


@dataclass(frozen=True)
class ItemMarks:
    status: NDArray[np.uint8]
    # What counts; NaN while the mark is open.
    score: Scores
    reason: NDArray[np.uint8]
    suggested: Scores
    # What the model would settle if no person had a say: the audit draws from these.
    automatic: Flags
    people: People
    audit: Audit

    def where(self, *statuses: Status) -> Flags:
        found = np.zeros(len(self.status), bool)
        for status in statuses:
            found |= self.status == status.value
        return found

    @cached_property
    def markable(self) -> Flags:
        return ~self.where(Status.BLANK, Status.RULE, Status.ABSENT)


def settle(grounds: Grounds, audit_failed: bool = False) -> ItemMarks:
    columns, people = _weigh(grounds, np.arange(len(grounds.wanted)), audit_failed)
    return _audited(grounds, columns, people, audit_failed)


def resettle(grounds: Grounds, before: ItemMarks, changed: Numbers) -> ItemMarks:
    """The same as `settle`, where only these answers' entries have changed since `before`."""

    def patched(whole: Any, part: Any) -> Any:
        if not np.array_equal(whole[changed], part, equal_nan=True):
            whole = whole.copy()
            whole[changed] = part
        return whole

    failed = before.audit.failed
    columns, people = _weigh(grounds, changed, failed)
    old = (before.status, before.score, before.reason, before.suggested, before.automatic)
    people = People(*map(patched, before.people, people))
    return _audited(grounds, list(map(patched, old, columns)), people, failed)


def _audited(grounds: Grounds, columns: list[Any], people: People, failed: bool) -> ItemMarks:
    """The marks, which were weighed as if the audit had `failed` or not, under its true verdict."""
    status, score, reason, suggested, automatic = columns
    budget = grounds.suggestions.model.error_budget if grounds.suggestions.model else 0
    audit = run_audit(grounds.setting.draw(automatic), suggested, people.score, budget)
    if audit.failed != failed:
        return settle(grounds, not failed)
    return ItemMarks(status, score, reason, suggested, automatic, people, audit)


def _suggested_scores(rows: NDArray[np.void], item: Item) -> Scores:
    scores, out_of = rows["score"].copy(), rows["out_of"]
    # The rubric may have changed since the model was trained.
    other = np.flatnonzero(((out_of != item.points) | bool(item.scores)) & ~np.isnan(scores))
    scores[other] = nearest_level(scores[other] * item.points / out_of[other], item)
    return np.asarray(scores)


def _weigh(grounds: Grounds, answers: Numbers, audit_failed: bool) -> tuple[list[Any], People]:
    item, setting, suggestions, layers, required, wanted = grounds
    people, rows = weigh_opinions(layers, item, answers), suggestions.rows.take(answers)
    suggested, reason = _suggested_scores(rows, item), rows["reason"].copy()
    if item.people_only:
        suggested[:], reason[:] = np.nan, REASON_CODES[Reason.PEOPLE_ONLY]
    void, over_length = setting.void[answers], setting.form.over_length[answers]
    automatic = (reason == REASON_CODES[None]) & ~void
    if required is not None:
        automatic &= required[answers] != 0
    status = np.full(len(answers), Status.REVIEW.value, np.uint8)
    score = np.full(len(answers), np.nan)

    def overrule(
        where: Flags, new: Status, value: Scores | float = np.nan, why: Cause | None = None
    ) -> None:
        if where.any():
            np.putmask(status, where, new.value)
            np.putmask(score, where, value)
            if why or new in (Status.BLANK, Status.ABSENT):
                np.putmask(reason, where, REASON_CODES[why])

    # Each line outranks those above it.
    if audit_failed:
        overrule(automatic, Status.REVIEW, why=Cause.AUDIT_FAILED)
    else:
        overrule(automatic, Status.AUTO, suggested)
    overrule(people.marked, Status.HUMAN, people.score)
    left_behind = people.marked & np.isnan(people.score) & ~people.conflict
    overrule(left_behind, Status.REVIEW, why=Cause.POINTS_CHANGED)
    overrule(people.conflict, Status.CONFLICT)
    if HOLD in layers:
        overrule(layers[HOLD].origin[answers] > 0, Status.HELD)
    if required is not None:
        overrule(np.isnan(required[answers]) & (score > 0), Status.WAITING, why=Cause.REQUIRES)
        overrule(required[answers] == 0, Status.RULE, 0, Cause.REQUIRES)
    overrule(void & over_length, Status.RULE, 0, Cause.OVER_LENGTH)
    overrule(void & ~over_length, Status.RULE, 0, Cause.UNDER_LENGTH)
    overrule(setting.blank[answers], Status.BLANK, 0)
    overrule(~wanted[answers], Status.ABSENT)
    return [status, score, reason, suggested, automatic], people
