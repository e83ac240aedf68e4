"""One candidate's record, for disclosure: their answers and scores, and nothing of anyone else."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from inference.exam.exam import Exam
from inference.exam.layers import ItemKey
from inference.exam.rules import count_characters, full_marks, show_score
from inference.exam.status import Cause, Status, explain_reason
from inference.language import localized
from inference.results.overview import exam_full_marks
from inference.results.workbook import open_word
from inference.rubric import Item, Question

_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


class Line(NamedTuple):
    item: str
    criterion: str
    score: str
    settled: str


class Part(NamedTuple):
    question: str
    prompt: str
    answer: str
    characters: int
    total: str
    lines: list[Line]


class Record(NamedTuple):
    title: str
    id_column: str
    candidate: str
    final: bool
    total: str
    parts: list[Part]


def _out_of(score: float, top: float) -> str:
    return open_word() if np.isnan(score) else f"{score:g} / {top:g}"


def _item_line(exam: Exam, key: ItemKey, item: Item, answer: int) -> Line:
    marks = exam.marks(key)
    status, score = Status(marks.status[answer]), float(marks.score[answer])
    if np.isnan(score):
        return Line(item.name, item.criterion, open_word(), "")
    shown = show_score(score, item) + ("" if item.deduction else f" / {item.points:g}")
    # Graders' names and comments stay inside: a comment may speak of other candidates.
    settled = explain_reason(marks.reason[answer]) if status is Status.RULE else status.describe()
    return Line(item.name, item.criterion, shown, settled)


def _form_lines(exam: Exam, question: Question, answer: int) -> Iterator[Line]:
    form, by_rule = exam.setting(question.name).form, Status.RULE.describe()
    broken = {Cause.OVER_LENGTH: form.over_length, Cause.UNDER_LENGTH: form.under_length}
    for cause, flags in broken.items():
        if question.length_deduction and flags[answer]:
            score = f"−{question.length_deduction:g}"
            yield Line(localized("Length", "字数"), cause.explain(), score, by_rule)
    if question.ending_deduction and form.wrong_ending[answer]:
        endings, score = " / ".join(question.endings), f"−{question.ending_deduction:g}"
        yield Line(localized("Ending", "文末"), endings, score, by_rule)


def records(exam: Exam, candidates: Sequence[int]) -> Iterator[Record]:
    totals, absent = exam.totals(), exam.absent
    by_question = {name: exam.question_totals(name) for name in exam.answers}

    def part(question: Question, candidate: int) -> Part:
        name, answers = question.name, exam.answers[question.name]
        answer = int(answers.of_candidate[candidate])
        lines = [_item_line(exam, ItemKey(name, i.name), i, answer) for i in question.items]
        lines += _form_lines(exam, question, answer)
        text = answers.texts[answer]
        total = _out_of(by_question[name][candidate], full_marks(question))
        return Part(name, question.prompt, text, count_characters(text, question), total, lines)

    for candidate in candidates:
        away = absent[candidate]
        yield Record(
            exam.settings.title,
            exam.rubric.id_column,
            exam.ids[candidate],
            exam.settings.final,
            Status.ABSENT.describe() if away else _out_of(totals[candidate], exam_full_marks(exam)),
            [] if away else [part(question, candidate) for question in exam.rubric.questions],
        )


def file_names(exam: Exam) -> list[str]:
    """For each candidate, a PDF name that stays in its folder and is theirs alone, on Windows."""
    names, taken = [], set()
    for candidate in exam.ids:
        stem = f"{localized('result', '成績')}_{_UNSAFE_IN_A_NAME.sub('_', candidate)[:60]}"
        name, number = stem, 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem} ({number})"
        taken.add(name.casefold())
        names.append(f"{name}.pdf")
    return names
