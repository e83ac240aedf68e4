"""The result workbook, for people: computed values only, in the user's language."""

from collections.abc import Iterator, Sequence

import numpy as np

from inference.exam.exam import Exam
from inference.exam.layers import COMMENT, PACKET_COMMENT, ItemKey
from inference.exam.marking import comments_on, marked_by
from inference.exam.rules import form_deductions, full_marks
from inference.exam.status import REASONS, Status, explain_reason
from inference.language import localized
from inference.results.cells import deal, numbers
from inference.results.history_sheet import history_worksheet
from inference.results.overview import exam_full_marks
from inference.results.summary_sheets import about_worksheet, items_worksheet
from inference.sheets.writer import Cell, Worksheet

# A heading, a width, and a cell for each candidate.
Column = tuple[str, float, Sequence[Cell]]


def worksheets(exam: Exam) -> Iterator[Worksheet]:
    yield _results(exam)
    yield _worksheet(localized("Marks", "採点の内訳"), list(_mark_columns(exam)))
    yield items_worksheet(exam)
    yield history_worksheet(exam)
    yield about_worksheet(exam)


def open_word() -> str:
    return localized("open", "未確定")


def _worksheet(
    name: str, columns: Sequence[Column], highlight: frozenset[tuple[int, int]] = frozenset()
) -> Worksheet:
    header, widths, cells = zip(*columns, strict=True)
    rows = zip(*cells, strict=True)
    return Worksheet(name, header, rows, widths=widths, freeze=1, highlight=highlight)


def total_columns(exam: Exam) -> Iterator[Column]:
    """The total, then each question's parts. What is open or absent is a word, never a number."""
    absent = Status.ABSENT.describe()

    def worded(totals: np.ndarray) -> list[Cell]:
        cells = zip(numbers(totals, open_word()), exam.absent.tolist(), strict=True)
        return [absent if away else cell for cell, away in cells]

    yield f"{localized('Total', '合計')} (/{exam_full_marks(exam):g})", 11, worded(exam.totals())
    for question in exam.rubric.questions:
        name = question.name
        if len(exam.answers) > 1:
            yield f"{name} (/{full_marks(question):g})", 11, worded(exam.question_totals(name))
        for item in question.items:
            scores = exam.marks(ItemKey(name, item.name)).score
            signed = numbers(0 - scores if item.deduction else scores, open_word())
            heading = f"{name} {item.name} ({'−' if item.deduction else '/'}{item.points:g})"
            yield heading, 13, deal(exam, name, signed, absent)
        if question.endings or question.length_deduction:
            deducted = numbers(0 - form_deductions(exam.setting(name).form, question))
            heading = f"{name} {localized('length, ending', '字数・文末の減点')}"
            yield heading, 18, deal(exam, name, deducted, absent)


def _results(exam: Exam) -> Worksheet:
    state = localized("final", "確定") if exam.settings.final else localized("draft", "暫定")
    columns: list[Column] = [(exam.rubric.id_column, 14, exam.ids), *total_columns(exam)]
    columns.append((localized("State", "状態"), 9, [state] * len(exam.ids)))
    word = open_word()
    still_open = frozenset(
        (row, place)
        for place, (_, _, cells) in enumerate(columns[1:], 1)
        for row, cell in enumerate(cells)
        if cell == word
    )
    return _worksheet(localized("Results", "結果"), columns, still_open)


def set_by(exam: Exam, key: ItemKey) -> list[Cell]:
    """For each distinct answer, who or what set its mark, or why it is open."""
    marks, model = exam.marks(key), exam.suggestions[key].model
    words = {
        (status.value, code): status.describe()
        + (f": {explain_reason(code)}" if code and status in (Status.REVIEW, Status.RULE) else "")
        + (f": {model.name}" if model and status is Status.AUTO else "")
        for status in Status
        for code in range(len(REASONS))
    }
    cells: list[Cell] = [
        words[pair] for pair in zip(marks.status.tolist(), marks.reason.tolist(), strict=True)
    ]
    for answer in np.flatnonzero(marks.where(Status.HUMAN)).tolist():
        cells[answer] = f"{cells[answer]}: {marked_by(exam, key, answer)}"
    return cells


def _mark_columns(exam: Exam) -> Iterator[Column]:
    yield exam.rubric.id_column, 14, exam.ids
    for name, answers in exam.answers.items():
        yield f"{name} {localized('answer', '答案')}", 60, answers.typed()
        yield (
            f"{name} {localized('answer no.', '答案番号')}",
            13,
            (answers.of_candidate + 1).tolist(),
        )
        for key in (key for key in exam.keys if key.question == name):
            yield from _item_columns(exam, key)


def _item_columns(exam: Exam, key: ItemKey) -> Iterator[Column]:
    def column(english: str, japanese: str, width: float, cells: Sequence[Cell]) -> Column:
        heading = f"{key.question} {key.item} {localized(english, japanese)}"
        absent = Status.ABSENT.describe() if english == "set by" else None
        return heading, width, deal(exam, key.question, cells, absent)

    marks = exam.marks(key)
    yield column("score", "得点", 12, numbers(marks.score, open_word()))
    yield column("set by", "採点者", 30, set_by(exam, key))
    if not np.isnan(marks.suggested).all():
        yield column("suggested", "提案", 12, numbers(marks.suggested))
        confidence = exam.suggestions[key].rows["confidence"].round(3)
        yield column("confidence", "確信度", 13, numbers(confidence))
    commented = np.flatnonzero(exam.entered(key, COMMENT) | exam.entered(key, PACKET_COMMENT))
    if len(commented):
        notes: list[Cell] = [None] * exam.size(key)
        for answer in commented.tolist():
            notes[answer] = comments_on(exam, key, answer)
        yield column("comment", "メモ", 30, notes)
