"""The training sample: people's answers with their questionnaire scores."""

import re
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inference.cli.sheet_options import read_sheet
from inference.errors import UserError
from inference.scales.answers import MOST_PROMPTS, Answers, joined, pattern_of
from inference.scales.preset import Preset
from inference.sheets.names import name_key
from inference.sheets.scores import parse_number
from inference.sheets.table import Table, naming
from inference.statistics.agreement import Scores
from training.folds import twin_groups

FEWEST_PEOPLE = 20
# A form's choice such as "4. よくある".
_LABELLED_CHOICE = re.compile(r"\s*(\d+)\s*[.:)=\s]\s*[^\W\d].*", re.DOTALL)


@dataclass(frozen=True)
class Sample:
    id_column: str
    columns: list[str]
    ids: list[str]
    people: list[Answers]
    scales: list[str]
    # [people, scales], with NaN for no score.
    scores: Scores
    limits: list[tuple[float, float]]
    criteria: dict[str, Scores]
    # The ID of each row that is not used, with the reason.
    left_out: dict[str, str]
    preset: Preset | None
    # Where the scores were computed, the column of each item.
    item_columns: list[str]


def read_sample(args: Namespace, preset: Preset | None) -> Sample:
    items = _item_columns(args.items, preset)
    scales = _scale_names(args.targets, items, preset)
    _check_columns(args, items or scales, preset)
    wanted = [*args.texts, *(items or scales), *(args.criteria or ())]
    table = read_sheet(args, args.sheet, args.id, wanted)
    if preset and items:
        responses = np.column_stack([_responses(table, item, preset) for item in items])
        scores = np.column_stack([preset.score(preset.key(name), responses) for name in scales])
    else:
        scores = np.column_stack([np.array(table.numbers(name), float) for name in scales])
    people: list[Answers] = list(zip(*map(table.texts, args.texts), strict=True))
    reasons = [
        "no text" if not any(pattern_of(answers)) else "no score" * bool(np.isnan(row).all())
        for answers, row in zip(people, scores, strict=True)
    ]
    rows = [row for row, reason in enumerate(reasons) if not reason]
    known = [preset.limits(preset.key(name)) if preset else None for name in scales]
    for name, column, limits in zip(scales, scores.T, known, strict=True):
        _check_range(table, name, column, limits)
    criteria = args.criteria or list(filter(table.has, preset.criteria if preset else ()))
    kept = scores[rows]
    _check_enough([people[row] for row in rows], args.texts, scales, kept)
    print(
        f"{len(rows):,} people; {len(people) - len(rows):,} rows without text or score left out",
        file=sys.stderr,
    )
    return Sample(
        id_column=args.id,
        columns=args.texts,
        ids=[table.ids[row] for row in rows],
        people=[people[row] for row in rows],
        scales=scales,
        scores=kept,
        limits=[
            limits or (float(np.nanmin(column)), float(np.nanmax(column)))
            for limits, column in zip(known, kept.T, strict=True)
        ],
        criteria={name: np.array(table.numbers(name), float)[rows] for name in criteria},
        left_out={id_: reason for id_, reason in zip(table.ids, reasons, strict=True) if reason},
        preset=preset,
        item_columns=items,
    )


def _item_columns(given: Sequence[str] | None, preset: Preset | None) -> list[str]:
    if not given:
        return []
    if preset is None:
        raise UserError("--items needs an item key. Add --preset scs, or a preset of your own.")
    if len(given) == 1 and "#" in given[0]:
        start, digits, end = re.split("(#+)", given[0], maxsplit=1)
        return [f"{start}{n:0{len(digits)}}{end}" for n in range(1, preset.item_count + 1)]
    if len(given) != preset.item_count:
        raise UserError(
            f"The preset has {preset.item_count} items, but --items names {len(given)} columns. "
            'Name them all in order, or give a pattern such as "SCS#", where # is the number.'
        )
    return list(given)


def _scale_names(targets: list[str] | None, items: list[str], preset: Preset | None) -> list[str]:
    if preset and items:
        names = [key.name for key in preset.scales]
        if unknown := [name for name in targets or () if name not in names]:
            raise UserError(
                f"With --items, --targets chooses among the preset's scales ({', '.join(names)}), "
                f"and {unknown[0]} is none of them."
            )
        return list(dict.fromkeys(targets or names))
    if not targets:
        raise UserError("Name the scores' columns with --targets, or give --preset and --items.")
    return targets


def _check_columns(args: Namespace, scored: list[str], preset: Preset | None) -> None:
    names = [args.id, *args.texts, *scored]
    keys = list(map(name_key, names))
    if repeated := [name for name in names if keys.count(name_key(name)) > 1]:
        raise UserError(f"The column {repeated[0]} is named twice. Give each column one role.")
    if len(args.texts) > MOST_PROMPTS:
        raise UserError(f"--texts takes at most {MOST_PROMPTS} columns. Join some in the sheet.")
    if preset and preset.prompts and len(preset.prompts) != len(args.texts):
        raise UserError(
            f"The preset has {len(preset.prompts)} prompts, but --texts names {len(args.texts)} "
            "columns. Give a column for each prompt, in order, or change a copy of the preset."
        )


def _responses(table: Table, column: str, preset: Preset) -> Scores:
    values = []
    for row, cell in enumerate(table.texts(column)):
        choice = _LABELLED_CHOICE.fullmatch(unicodedata.normalize("NFKC", cell))
        with naming(table.place(row, column)):
            values.append(parse_number(choice[1] if choice else cell))
    responses = np.array(values, float)
    _check_range(table, column, responses, preset.range)
    return responses


def _check_range(
    table: Table, column: str, values: Scores, limits: tuple[float, float] | None
) -> None:
    low, high = limits or (-1e15, 1e15)
    for row in np.flatnonzero((values < low - 1e-9) | (values > high + 1e-9)):
        raise UserError(
            f"{table.place(int(row), column)}: {values[row]:g} is outside the range, {low:g} to "
            f"{high:g}. Correct it, leave a missing value empty, or change a copy of the preset."
        )


def _check_enough(
    people: Sequence[Answers], columns: Sequence[str], scales: Sequence[str], scores: Scores
) -> None:
    groups = twin_groups([joined(answers) for answers in people])
    for name, values in zip(scales, scores.T, strict=True):
        for position, column in enumerate(columns):
            answered = np.array([pattern_of(answers)[position] for answers in people], bool)
            usable = answered & ~np.isnan(values)
            if (count := len(set(groups[usable]))) < FEWEST_PEOPLE:
                raise UserError(
                    f"Only {count} people have both a text of their own in {column} and a score "
                    f"for {name}. Training needs {FEWEST_PEOPLE}, and a useful model some hundreds."
                )
        if np.nanmin(values) == np.nanmax(values):
            raise UserError(f"Everyone has the same {name}, so there is nothing to learn.")
