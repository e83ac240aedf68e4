"""People's marks as a sheet to train on. A model's marks never go into it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from inference.errors import UserError
from inference.exam.exam import Exam
from inference.exam.layers import ItemKey
from inference.exam.status import Status
from inference.files import atomic_file
from inference.results.cells import numbers
from inference.results.export import check_export
from inference.rubric import Rubric, build_rubric
from inference.sheets.writer import Cell, write_table


class TrainingSheet(NamedTuple):
    rows: int
    rubric: Path


def _training_rubric(rubric: Rubric) -> Rubric:
    fields = rubric.model_dump()
    taken = {rubric.id_column, *(question.column for question in rubric.questions)}
    for question in fields["questions"]:
        for item in question["items"]:
            item["second_rater"] = None
            if (item["column"] or item["name"]) in taken:
                item["column"] = f"{question['name']}_{item['name']}"
    return build_rubric(fields, "")


def export_training_sheet(exam: Exam, path: Path) -> TrainingSheet:
    """Write the sheet, and its rubric beside it."""
    check_export(exam, path)
    rubric = _training_rubric(exam.rubric)
    columns: dict[str, Sequence[Cell]] = {rubric.id_column: exam.ids}
    marked = np.zeros(len(exam.ids), bool)
    for question in rubric.questions:
        columns[question.column] = exam.answers[question.name].typed()
        for item in question.items:
            marks = exam.marks(ItemKey(question.name, item.name))
            scores = np.where(marks.where(Status.HELD), np.nan, marks.people.score)
            scores = exam.by_candidate(question.name, scores)
            columns[rubric.score_column(question, item)] = numbers(scores)
            marked |= ~np.isnan(scores)
    if not marked.any():
        raise UserError(
            "Nobody has marked an answer yet. Mark some first; about 200 make a useful model.",
            "人が採点した答案がまだありません。先に採点してください（目安は 200 件です）。",
        )
    rows = ([cells[row] for cells in columns.values()] for row in np.flatnonzero(marked).tolist())
    beside = path.with_suffix(".rubric.toml")
    with atomic_file(beside, inputs=[exam.path]) as unfinished:
        unfinished.write_text(rubric.to_toml(), encoding="utf-8")
        write_table(path, list(columns), rows)
    return TrainingSheet(int(marked.sum()), beside)
