"""Results for scripts: a row for each answer and item, with English names."""

from collections.abc import Iterator

import numpy as np

from inference.exam.exam import Exam
from inference.exam.layers import ItemKey
from inference.exam.rules import has_deductions
from inference.exam.status import REASONS, Status
from inference.results.cells import deal, numbers
from inference.sheets.writer import Cell

_COLUMNS = (
    *("id", "question", "item", "answer"),
    *("suggested", "confidence", "score", "status", "reason"),
)


def _with_totals(exam: Exam) -> bool:
    # Adding up `score` would then give a wrong total, so the right one is written out.
    return any(map(has_deductions, exam.rubric.questions))


def csv_header(exam: Exam) -> list[str]:
    return [*_COLUMNS, *["question_total"] * _with_totals(exam)]


def csv_rows(exam: Exam) -> Iterator[tuple[Cell, ...]]:
    typed = {name: answers.typed() for name, answers in exam.answers.items()}
    items = [_item_rows(exam, key, typed[key.question]) for key in exam.keys]
    for rows in zip(*items, strict=True):
        yield from rows


def _item_rows(exam: Exam, key: ItemKey, typed: list[str]) -> Iterator[tuple[Cell, ...]]:
    marks, size = exam.marks(key), len(exam.ids)
    confidence = exam.suggestions[key].rows["confidence"].round(4)
    statuses = [status.name.lower() for status in Status]
    reasons = [reason.value if reason else None for reason in REASONS]
    columns: list[list[Cell]] = [
        deal(exam, key.question, numbers(marks.suggested)),
        deal(exam, key.question, numbers(np.where(np.isnan(marks.suggested), np.nan, confidence))),
        deal(exam, key.question, numbers(marks.score)),
        deal(exam, key.question, [statuses[code] for code in marks.status.tolist()], "absent"),
        deal(exam, key.question, [reasons[code] for code in marks.reason.tolist()]),
    ]
    if _with_totals(exam):
        columns.append(numbers(exam.question_totals(key.question)))
    return zip(exam.ids, [key.question] * size, [key.item] * size, typed, *columns, strict=True)
