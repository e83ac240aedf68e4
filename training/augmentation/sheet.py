"""The augmented sheet: the input's rows, each followed by its variants."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from inference.errors import UserError
from inference.rubric import Question, Rubric
from inference.sheets.table import Table
from inference.sheets.writer import Cell, Worksheet, write_csv, write_workbook
from training.augmentation.outcome import Outcome
from training.augmentation.selection import Candidate
from training.grading.examples import PIVOT_COLUMN, SOURCE_COLUMN, VARIANT_MARK, second_rater_column

_ADDED = (SOURCE_COLUMN, PIVOT_COLUMN, "similarity")
_TEXT_WIDTH = 90


def read_columns(table: Table, rubric: Rubric, sheet: Path) -> dict[str, Sequence[Cell]]:
    """All of the input, with scores as numbers however the sheet spelt them."""
    if taken := [name for name in _ADDED if table.has(name)]:
        raise UserError(
            f'{sheet} already has a column "{taken[0]}". If it is an augmented sheet, give the '
            "original instead; otherwise rename that column."
        )
    columns: dict[str, Sequence[Cell]] = {name: table.shown(name) for name in table.header}
    columns[rubric.id_column] = table.ids
    for question in rubric.questions:
        for item in question.modelled_items:
            second = second_rater_column(table, rubric, question, item)
            for name in filter(None, (rubric.score_column(question, item), second)):
                if name in columns:
                    columns[name] = table.scores(name, item)
    return columns


def write_augmented(
    path: Path,
    columns: dict[str, Sequence[Cell]],
    rubric: Rubric,
    outcomes: Sequence[Outcome],
    inputs: Sequence[Path],
) -> None:
    answers = [question.column for question in rubric.questions]
    _write(path, [*columns, *_ADDED], _rows(columns, rubric, outcomes), answers, inputs)


def write_dropped(path: Path, outcomes: Sequence[Outcome], inputs: Sequence[Path]) -> None:
    header = ["question", *_ADDED, "reason", "answer", "variant"]
    rows = (
        [
            outcome.examples.question.name,
            *_added_cells(outcome, candidate),
            reason.value,
            outcome.examples.answers[candidate.source],
            candidate.text,
        ]
        for outcome in outcomes
        for candidate, reason in outcome.dropped
    )
    _write(path, header, rows, ["answer", "variant"], inputs)


def _rows(
    columns: dict[str, Sequence[Cell]], rubric: Rubric, outcomes: Sequence[Outcome]
) -> Iterator[list[Cell]]:
    variants: dict[Cell, list[tuple[Outcome, Candidate]]] = defaultdict(list)
    for outcome in outcomes:
        for variant in outcome.kept:
            variants[outcome.examples.ids[variant.source]].append((outcome, variant))
    taken = set(columns[rubric.id_column])
    for cells in zip(*columns.values(), strict=True):
        original = dict(zip(columns, cells, strict=True))
        source = original[rubric.id_column]
        yield [*cells, source, None, None]
        for number, (outcome, variant) in enumerate(variants[source], 1):
            name = f"{source}{VARIANT_MARK}{number}"
            while name in taken:
                name += VARIANT_MARK
            taken.add(name)
            question = outcome.examples.question
            row = original | dict.fromkeys(_foreign_columns(rubric, question))
            row |= {rubric.id_column: name, question.column: variant.text}
            yield [*(row[column] for column in columns), *_added_cells(outcome, variant)]


def _foreign_columns(rubric: Rubric, reworded: Question) -> Iterator[str]:
    """A variant's row speaks of one question, and a mark for spelling does not carry over."""
    for question in rubric.questions:
        yield question.column
        for item in question.items:
            if question != reworded or item.people_only:
                yield rubric.score_column(question, item)


def _added_cells(outcome: Outcome, candidate: Candidate) -> list[Cell]:
    return [outcome.examples.ids[candidate.source], candidate.pivot, round(candidate.similarity, 5)]


def _write(
    path: Path,
    header: list[str],
    rows: Iterable[Sequence[Cell]],
    text_columns: Sequence[str],
    inputs: Sequence[Path],
) -> None:
    if path.suffix.lower() == ".csv":
        write_csv(path, header, rows, inputs=inputs)
    else:
        widths = [_TEXT_WIDTH if name in text_columns else None for name in header]
        write_workbook(path, [Worksheet("Sheet1", header, rows, widths)], inputs=inputs)
