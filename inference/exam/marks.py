"""Who settles each mark: people's entries, the model's suggestions and the rules, weighed."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inference.exam.audit import Audit, Verdict, run_audit
from inference.exam.layers import DECISION, HOLD, Flags, Layer, Numbers, Scores, is_opinion
from inference.exam.rules import Form, nearest_level, rescale
from inference.exam.status import REASON_CODES, Cause, Status
from inference.exam.suggestions import Suggestions
from inference.grading.suggestion import Reason
from inference.rubric import Item, Question


@dataclass(frozen=True)
class People:
    """What people's entries come to, for each distinct answer."""

    # NaN where nobody has marked, where they disagree, or where the points left the score behind.
    score: Scores
    opinions: NDArray[np.int8]
    decided: Flags
    conflict: Flags

    @property
    def marked(self) -> Flags:
        return (self.opinions > 0) | self.decided


def weigh_opinions(layers: Mapping[str, Layer], item: Item, size: int) -> People:
    score, share = np.full(size, np.nan), np.full(size, np.nan)
    opinions, conflict = np.zeros(size, np.int8), np.zeros(size, bool)
    decided_at = layers[DECISION].origin if DECISION in layers else np.zeros(size, np.int64)
    for name, layer in layers.items():
        if is_opinion(name):
            opinions += layer.present
            standing = np.flatnonzero(layer.origin > decided_at)
        elif name == DECISION:
            standing = np.flatnonzero(layer.present)
        else:
            continue
        given, out_of = layer.score[standing], layer.out_of[standing]
        conflict[standing] |= np.abs(share[standing] - given / out_of) > 1e-9
        share[standing] = given / out_of
        score[standing] = rescale(given, out_of, item)
    score[conflict] = np.nan
    return People(score, opinions, decided_at > 0, conflict)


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

    @property
    def void(self) -> Flags:
        """Answers that get 0 for their length."""
        wrong_length = self.form.over_length | self.form.under_length
        return wrong_length & (self.question.length_deduction is None)


@dataclass(frozen=True)
class ItemMarks:
    status: NDArray[np.uint8]
    # What counts; NaN while the mark is open.
    score: Scores
    reason: NDArray[np.uint8]
    suggested: Scores
    people: People
    audit: Audit

    def where(self, *statuses: Status) -> Flags:
        found = np.zeros(len(self.status), bool)
        for status in statuses:
            found |= self.status == status.value
        return found

    @property
    def markable(self) -> Flags:
        return ~self.where(Status.BLANK, Status.RULE, Status.ABSENT)


def suggested_scores(suggestions: Suggestions, item: Item) -> Scores:
    scores, out_of = suggestions.rows["score"].copy(), suggestions.rows["out_of"]
    other = np.flatnonzero((out_of != item.points) & ~np.isnan(scores))
    scores[other] = nearest_level(scores[other] * item.points / out_of[other], item)
    return np.asarray(scores)


def settle(
    item: Item,
    setting: Setting,
    suggestions: Suggestions,
    layers: Mapping[str, Layer],
    required: ItemMarks | None,
    wanted: Flags,
) -> ItemMarks:
    size = len(setting.blank)
    people = weigh_opinions(layers, item, size)
    suggested = suggested_scores(suggestions, item)
    reason = suggestions.rows["reason"].copy()
    if item.people_only:
        suggested[:], reason[:] = np.nan, REASON_CODES[Reason.PEOPLE_ONLY]
    automatic = (reason == REASON_CODES[None]) & ~setting.void
    if required:
        automatic &= required.score != 0
    budget = suggestions.model.error_budget if suggestions.model else 0
    drawn = setting.shuffled[automatic[setting.shuffled]]
    audit = run_audit(drawn, suggested, people.score, budget)
    status, score = np.full(size, Status.REVIEW.value, np.uint8), np.full(size, np.nan)

    def overrule(
        where: Flags, new: Status, value: Scores | float = np.nan, why: Cause | None = None
    ) -> None:
        if where.any():
            np.putmask(status, where, new.value)
            np.putmask(score, where, value)
            if why or new in (Status.BLANK, Status.ABSENT):
                np.putmask(reason, where, REASON_CODES[why])

    # Each line outranks those above it.
    if audit.verdict is Verdict.FAILED:
        overrule(automatic, Status.REVIEW, why=Cause.AUDIT_FAILED)
    else:
        overrule(automatic, Status.AUTO, suggested)
    overrule(people.marked, Status.HUMAN, people.score)
    left_behind = people.marked & np.isnan(people.score) & ~people.conflict
    overrule(left_behind, Status.REVIEW, why=Cause.POINTS_CHANGED)
    overrule(people.conflict, Status.CONFLICT)
    if HOLD in layers:
        overrule(layers[HOLD].present, Status.HELD)
    if required:
        overrule(np.isnan(required.score) & (score > 0), Status.WAITING, why=Cause.REQUIRES)
        overrule(required.score == 0, Status.RULE, 0, Cause.REQUIRES)
    overrule(setting.void & setting.form.over_length, Status.RULE, 0, Cause.OVER_LENGTH)
    overrule(setting.void & setting.form.under_length, Status.RULE, 0, Cause.UNDER_LENGTH)
    overrule(setting.blank, Status.BLANK, 0)
    overrule(~wanted, Status.ABSENT)
    return ItemMarks(status, score, reason, suggested, people, audit)
