"""The rubric's rules on an answer's form, and how item scores add up."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from inference.exam.characters import map_characters
from inference.exam.layers import Flags, Numbers, Scores
from inference.rubric import Item, Question
from inference.text import fold

_CLOSING = ("Pe", "Pf", "Cf")
_INVISIBLE = ("Cc", "Cf", "Mn", "Zl", "Zp")


def _fills_a_square(question: Question) -> Callable[[str], bool]:
    uncounted = _INVISIBLE if question.count_punctuation else (*_INVISIBLE, "P")
    return lambda character: not unicodedata.category(character).startswith(uncounted)


def count_characters(answer: str, question: Question) -> int:
    """字数 as typed: spaces inside count; line breaks, and marks that fill no square, do not."""
    return sum(map(_fills_a_square(question), answer.strip()))


def _count_all(texts: Sequence[str], question: Question) -> Numbers:
    lengths = np.zeros(len(texts), np.intp)
    for part, _, owners in map_characters(texts, _fills_a_square(question)):
        lengths[part] = np.bincount(owners, minlength=part.stop - part.start)
    return lengths


def _without_closing_marks(text: str) -> str:
    text = fold(text)
    for end in range(len(text), 0, -1):
        last = text[end - 1]
        if last not in " 。.!?、,\"'" and unicodedata.category(last) not in _CLOSING:
            return text[:end]
    return text


class Form(NamedTuple):
    """Which rules each of a question's distinct answers breaks."""

    over_length: Flags
    under_length: Flags
    wrong_ending: Flags


def check_form(texts: Sequence[str], blank: Flags, question: Question) -> Form:
    over = under = ending = np.zeros(len(texts), bool)
    if question.max_length or question.min_length:
        lengths = _count_all(texts, question)
        over = lengths > (question.max_length or np.inf)
        under = lengths < (question.min_length or 0)
    if question.endings:
        endings = tuple(map(_without_closing_marks, question.endings))
        # Most answers end rightly as typed, which spares folding them.
        right = (
            text.rstrip("。").endswith(endings) or _without_closing_marks(text).endswith(endings)
            for text in texts
        )
        ending = ~np.fromiter(right, bool)
    return Form(over & ~blank, under & ~blank, ending & ~blank)


def form_deductions(form: Form, question: Question) -> Scores:
    wrong_length = form.over_length | form.under_length
    deducted = form.wrong_ending * float(question.ending_deduction)
    return np.asarray(deducted + wrong_length * (question.length_deduction or 0))


def has_deductions(question: Question) -> bool:
    """Whether the question's total can differ from the plain sum of its items."""
    return bool(
        question.endings
        or question.length_deduction
        or any(item.deduction for item in question.items)
    )


def question_total(question: Question, scores: Mapping[str, Scores], form: Form) -> Scores:
    """Items minus deductions, with a floor of 0. An open mark (NaN) leaves the total open."""
    total = -form_deductions(form, question)
    for item in question.items:
        total = total + (-scores[item.name] if item.deduction else scores[item.name])
    return np.asarray(np.maximum(total.round(6), 0) + 0.0)


def full_marks(question: Question) -> float:
    return round(sum(item.points for item in question.items if not item.deduction), 6)


def nearest_level(scores: Scores, item: Item) -> Scores:
    """The closest score that the item offers; a tie goes up, as in 四捨五入."""
    levels = np.array(item.levels)
    nearest = levels[np.searchsorted((levels[:-1] + levels[1:]) / 2, scores + 1e-9)]
    return np.where(np.isnan(scores), np.nan, nearest)


def rescale(scores: Scores, out_of: Scores, item: Item) -> Scores:
    """Scores given out of other points, on today's scale; NaN where it offers no equal score."""
    rescaled = scores.copy()
    changed = ~np.isnan(scores) if item.scores else (out_of != item.points) & ~np.isnan(scores)
    if changed.any():
        scaled = scores[changed] * (item.points / out_of[changed])
        level = nearest_level(scaled, item)
        rescaled[changed] = np.where(np.abs(level - scaled) < 1e-6, level, np.nan)
    return rescaled


def symbol(score: float, item: Item) -> str:
    """○ △ ×, from the candidate's side: no deduction is ○."""
    best, worst = (0.0, item.points) if item.deduction else (item.points, 0.0)
    return "○" if score == best else "×" if score == worst else "△"


def show_score(score: float, item: Item) -> str:
    return f"{symbol(score, item)} {'−' if item.deduction and score else ''}{score:g}"
