"""Sets a model's marks beside people's, for the report."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.grading.routing import ItemMarks
from inference.reports.grading import QuestionResult
from inference.reports.item_result import ItemResult
from training.folds import twin_groups
from training.grading.examples import Examples


def question_result(
    examples: Examples, rows: NDArray[np.intp], marks: Sequence[ItemMarks], notes: list[str]
) -> QuestionResult:
    """`marks` are for the answers at `rows`."""
    ids = np.array([examples.stand_ins.get(name, name) for name in examples.ids])[rows]
    twins = twin_groups(examples.answers)[rows]
    items = []
    for position, item in enumerate(examples.question.modelled_items):
        marked = ~np.isnan(examples.scores[rows, position])
        if marked.any():
            items.append(
                ItemResult(
                    item=item,
                    ids=ids[marked],
                    twins=twins[marked],
                    human=examples.scores[rows, position][marked],
                    second=examples.second_scores[rows, position][marked],
                    marks=marks[position].subset(marked),
                )
            )
    return QuestionResult(examples.question.name, items, notes)
