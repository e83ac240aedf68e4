"""Everything that a grader may see of one mark. A blind round's card does not hold the rest."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from inference.exam import layers
from inference.exam.exam import Exam
from inference.exam.layers import Entry, ItemKey
from inference.exam.marking import comments_on, mean_score, opinions_on
from inference.exam.rounds import Round
from inference.exam.rules import count_characters
from inference.exam.similarity import NEAR_IDENTICAL
from inference.exam.status import Status, explain_reason
from inference.grading.suggestion import Suggestion

NEIGHBOURS = 4
_LEAST_LIKENESS = 0.2
_OWN_LAYER = {Round.SECOND: layers.SECOND, Round.RECHECK: layers.RECHECK}


class Neighbour(NamedTuple):
    answer: int
    text: str
    score: float
    likeness: float


@dataclass(frozen=True)
class Card:
    text: str
    characters: int
    # How many candidates wrote this very answer.
    writers: int
    wrong_length: bool
    wrong_ending: bool
    markable: bool
    # The score that stands; in a blind round, only the one that this grader gave in it.
    score: float | None = None
    status: Status | None = None
    reason: str = ""
    suggestion: Suggestion | None = None
    comments: str = ""
    # Given where more than one person has marked.
    opinions: tuple[Entry, ...] = ()
    mean: float | None = None
    neighbours: tuple[Neighbour, ...] = ()


def _known(score: float) -> float | None:
    return None if np.isnan(score) else float(score)


def own_comment(exam: Exam, key: ItemKey, answer: int) -> str:
    entry = exam.entry(key, layers.COMMENT, answer)
    return entry.note if entry and entry.who == exam.grader else ""


def make_card(exam: Exam, key: ItemKey, answer: int, round: Round) -> Card:
    setting, marks = exam.setting(key.question), exam.marks(key)
    text, form = exam.answers[key.question].texts[answer], setting.form
    facts = (
        text,
        count_characters(text, setting.question),
        int(setting.writers[answer]),
        bool(form.over_length[answer] or form.under_length[answer]),
        bool(form.wrong_ending[answer]),
        bool(marks.markable[answer]),
    )
    if round.blind:
        own = exam.entry(key, _OWN_LAYER.get(round, layers.FIRST), answer)
        score = own.score if own and own.who == exam.grader else None
        return Card(*facts, score=score, comments=own_comment(exam, key, answer))
    status = Status(marks.status[answer])
    opinions = tuple(opinions_on(exam, key, answer))
    needs_history = len(opinions) > 1 or np.isnan(marks.people.score[answer])
    return Card(
        *facts,
        score=_known(marks.score[answer]),
        status=status,
        reason=explain_reason(marks.reason[answer]),
        suggestion=_suggestion(exam, key, answer),
        comments=comments_on(exam, key, answer),
        opinions=opinions if needs_history else (),
        mean=mean_score(exam, key, answer) if status is Status.CONFLICT else None,
        neighbours=nearest_marked(exam, key, answer),
    )


def _suggestion(exam: Exam, key: ItemKey, answer: int) -> Suggestion | None:
    score, row = _known(exam.marks(key).suggested[answer]), exam.suggestions[key].rows[answer]
    if score is None:
        return None
    start, end = int(row["start"]), int(row["end"])
    # A 0 has no words that earned it.
    evidence = (start, end) if score and start < end else None
    return Suggestion(score, float(row["confidence"]), None, evidence)


def nearest_marked(exam: Exam, key: ItemKey, answer: int) -> tuple[Neighbour, ...]:
    answers, marks = exam.answers[key.question], exam.marks(key)
    nearest = answers.similarity.nearest(answer, marks.where(Status.HUMAN), NEIGHBOURS)
    return tuple(
        Neighbour(other, answers.texts[other], float(marks.score[other]), likeness)
        for other, likeness in nearest
        if likeness >= _LEAST_LIKENESS
    )


def twin_scored_apart(card: Card, score: float) -> Neighbour | None:
    """A near-identical answer to which a person gave another score."""
    twins = (n for n in card.neighbours if n.likeness >= NEAR_IDENTICAL and n.score != score)
    return next(twins, None)
