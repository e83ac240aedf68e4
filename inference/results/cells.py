"""Columns of results, made once for each distinct answer and dealt out to the candidates."""

from collections.abc import Sequence

import numpy as np

from inference.exam.exam import Exam
from inference.exam.layers import Scores
from inference.sheets.writer import Cell


def numbers(scores: Scores, missing: Cell = None) -> list[Cell]:
    return [missing if score != score else score for score in scores.tolist()]


def deal(exam: Exam, question: str, cells: Sequence[Cell], absent: Cell = None) -> list[Cell]:
    dealt = [cells[answer] for answer in exam.answers[question].of_candidate.tolist()]
    for candidate in np.flatnonzero(exam.absent).tolist():
        dealt[candidate] = absent
    return dealt
