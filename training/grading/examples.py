"""A question's marked answers, read from a sheet and checked before any long work."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from inference.errors import UserError
from inference.language import localized
from inference.rubric import Item, Question, Rubric
from inference.sheets.identifiers import is_code
from inference.sheets.table import Table
from inference.text import is_blank
from training.folds import twin_groups

SOURCE_COLUMN, PIVOT_COLUMN = "source_id", "pivot"
VARIANT_MARK = "~"  # between its source's ID and its number
SECOND_RATER_COLUMN = "second_rater"
FEWEST_ANSWERS = 20
FEWEST_OF_A_CLASS = 3


@dataclass(frozen=True)
class Variants:
    """Rewordings of marked answers. They are trained on, and never validated on."""

    answers: list[str]
    sources: NDArray[np.intp]  # each one's row among the originals
    scores: NDArray[np.float64]  # [variants, items]


@dataclass(frozen=True)
class Examples:
    question: Question
    ids: list[str]
    answers: list[str]
    # [answers, modelled items]; NaN is unmarked.
    scores: NDArray[np.float64]
    second_scores: NDArray[np.float64]
    variants: Variants | None = None
    # For each ID that may be a name or an address, what a report says in its place.
    stand_ins: dict[str, str] = field(default_factory=dict)

    def without_variants(self) -> "Examples":
        return replace(self, variants=None)

    def for_training(self, rows: NDArray[np.intp]) -> tuple[list[str], NDArray[np.float64]]:
        """The answers and scores of these rows, followed by those of their variants."""
        answers, scores = [self.answers[row] for row in rows], self.scores[rows]
        if self.variants is None:
            return answers, scores
        kept = np.flatnonzero(np.isin(self.variants.sources, rows))
        answers += [self.variants.answers[row] for row in kept]
        return answers, np.vstack([scores, self.variants.scores[kept]])


def needed_columns(rubric: Rubric) -> list[str]:
    columns = []
    for question in filter(lambda question: question.modelled_items, rubric.questions):
        columns.append(question.column)
        for item in question.modelled_items:
            columns += filter(None, (rubric.score_column(question, item), item.second_rater))
    if not columns:
        raise UserError(
            "Every item of the rubric is for people only, so there is nothing to learn."
        )
    return list(dict.fromkeys(columns))


def read_examples(table: Table, rubric: Rubric) -> list[Examples]:
    """One for each question with modelled items. Read the table with `unique_ids=False`."""
    augmented = table.has(SOURCE_COLUMN) and table.has(PIVOT_COLUMN)
    pivots = table.texts(PIVOT_COLUMN) if augmented else [""] * len(table)
    originals = [row for row, pivot in enumerate(pivots) if is_blank(pivot)]
    _refuse_repeated_ids(table, rubric, originals)
    _refuse_unlabelled_variants(table, rubric, originals)
    sources = table.texts(SOURCE_COLUMN) if augmented else []
    variants = {row: sources[row] for row, pivot in enumerate(pivots) if not is_blank(pivot)}
    return [
        _read_question(table, rubric, question, originals, variants)
        for question in rubric.questions
        if question.modelled_items
    ]


def check_enough(examples: Examples) -> None:
    groups = twin_groups(examples.answers)
    for item, scores in zip(examples.question.modelled_items, examples.scores.T, strict=True):
        place = f"{examples.question.name}, item {item.name}"
        remedy = "Mark more answers, or set `people_only = true` for this item."
        different = len(set(groups[~np.isnan(scores)]))
        if different < FEWEST_ANSWERS:
            raise UserError(
                f"{place} has too few examples: {different} different marked answers, where "
                f"training needs at least {FEWEST_ANSWERS} (and does well from 200). {remedy}"
            )
        for name, score in (("incorrect", 0), ("correct", item.points)):
            if (count := int((scores == score).sum())) < FEWEST_OF_A_CLASS:
                raise UserError(
                    f"{place} has too few examples of the class {name} (score {score:g}): "
                    f"{count}, where training needs at least {FEWEST_OF_A_CLASS}. {remedy}"
                )


def _refuse_repeated_ids(table: Table, rubric: Rubric, rows: list[int]) -> None:
    counts = Counter(table.ids[row] for row in rows)
    if repeated := next((name for name, count in counts.items() if count > 1), None):
        first, second, *_ = (row for row in rows if table.ids[row] == repeated)
        raise UserError(
            f"{table.place(second, rubric.id_column)}: duplicate ID {repeated}, also at "
            f"{table.place(first, rubric.id_column)}. Give each answer an ID of its own."
        )


def _refuse_unlabelled_variants(table: Table, rubric: Rubric, rows: list[int]) -> None:
    """Taken for originals, they would be validated on."""
    ids = set(table.ids)
    for row in rows:
        source, mark, number = table.ids[row].rstrip(VARIANT_MARK).rpartition(VARIANT_MARK)
        if mark and number.isdecimal() and source in ids:
            raise UserError(
                f"{table.place(row, rubric.id_column)}: this is the ID of a back-translated "
                f"variant, but its {SOURCE_COLUMN} or {PIVOT_COLUMN} is missing. "
                "Restore both, or delete the row."
            )


def _read_question(
    table: Table, rubric: Rubric, question: Question, originals: list[int], variants: dict[int, str]
) -> Examples:
    items = question.modelled_items
    answers = table.texts(question.column)

    def column(name: str | None, item: Item) -> NDArray[np.float64]:
        return np.array(table.scores(name, item) if name else [None] * len(table), float)

    scores = np.stack([column(rubric.score_column(question, item), item) for item in items], 1)
    second = np.stack(
        [column(second_rater_column(table, rubric, question, i), i) for i in items], 1
    )
    usable = ~np.isnan(scores).all(1) & ~np.array(list(map(is_blank, answers)), bool)
    rows = [row for row in originals if usable[row]]
    row_of_id = {table.ids[row]: position for position, row in enumerate(rows)}
    # Pruning an original from the sheet takes its variants with it.
    reworded = [row for row, source in variants.items() if usable[row] and source in row_of_id]
    sources = np.array([row_of_id[variants[row]] for row in reworded], np.intp)
    kept = Variants([answers[row] for row in reworded], sources, scores[reworded])
    return Examples(
        question=question,
        ids=[table.ids[row] for row in rows],
        answers=[answers[row] for row in rows],
        scores=scores[rows],
        second_scores=second[rows],
        variants=kept if reworded else None,
        stand_ins={
            table.ids[row]: localized(f"entry {row + 1}", f"{row + 1} 件目")
            for row in rows
            if "@" in table.ids[row] or not is_code(table.ids[row])
        },
    )


def second_rater_column(table: Table, rubric: Rubric, question: Question, item: Item) -> str | None:
    names = [f"{rubric.score_column(question, item)}_{SECOND_RATER_COLUMN}"]
    if sum(len(other.items) for other in rubric.questions) == 1:
        names.append(SECOND_RATER_COLUMN)
    return item.second_rater or next(filter(table.has, names), None)
