"""Grade an answer sheet with a model, and write the results to a new file."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from inference.cli.sheet_options import add_sheet_options, read_sheet
from inference.errors import UserError
from inference.files import check_output
from inference.language import localized
from inference.progress import Progress, no_progress, progress_bar

if TYPE_CHECKING:
    from inference.rubric import Rubric
    from inference.sheets.table import Table

Reader = Callable[[Path, str, Sequence[str]], "Table"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sheet", type=Path, metavar="SHEET", help="the answers")
    parser.add_argument("--model", type=Path, required=True, help="a model folder")
    parser.add_argument(
        "--out", type=Path, metavar="RESULT", help=".xlsx or .csv (default: beside the sheet)"
    )
    parser.add_argument(
        "--exam",
        type=Path,
        metavar="FILE",
        help="keep the marks in this exam file, for the window; in one that exists, "
        "only what no person has marked is graded again",
    )
    parser.add_argument("--id", metavar="COLUMN", help="the ID column, if not the model's")
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="[QUESTION=]COLUMN",
        help="a question's answer column, if not the model's",
    )
    add_sheet_options(parser)


def run(args: Namespace) -> None:
    with progress_bar(localized("Grading", "採点中")) as progress:
        report = grade_sheet(
            args.sheet,
            args.model,
            args.out,
            args.exam,
            id_column=args.id,
            columns=args.column,
            read=lambda path, id_column, columns: read_sheet(args, path, id_column, columns),
            progress=progress,
        )
    print(report)


def grade_sheet(
    sheet: Path,
    model: Path,
    out: Path | None = None,
    exam: Path | None = None,
    *,
    id_column: str | None = None,
    columns: Sequence[str] = (),
    read: Reader | None = None,
    progress: Progress = no_progress,
) -> str:
    """What `marutsuke grade` does. Returns the summary that it prints."""
    from inference.exam.exam import Exam
    from inference.exam.intake import take_submissions, with_columns
    from inference.exam.regrading import load_model
    from inference.grading.info import read_model_info
    from inference.results.export import export_results, unused_path
    from inference.results.grading import graded_exam, regrade, summarise
    from inference.sheets.reader import read_table
    from inference.sheets.writer import SUFFIXES

    out = out or unused_path(sheet.parent / f"{sheet.stem}_{localized('results', '採点結果')}.xlsx")
    check_output(out, inputs=[sheet, *filter(None, [exam])], suffixes=SUFFIXES)
    with ExitStack() as stack:
        opened = stack.enter_context(Exam.open(exam)) if exam and exam.exists() else None
        if exam and not opened:
            check_output(exam, inputs=[sheet])
        rubric = opened.rubric if opened else read_model_info(model).rubric
        rubric = with_columns(rubric, id_column, _by_question(columns, rubric))
        wanted = [question.column for question in rubric.questions]
        table = (read or read_table)(sheet, rubric.id_column, wanted)
        given = take_submissions(table, rubric, sheet)
        del table
        loaded = load_model(model)
        if opened:
            regrade(opened, given, loaded, progress)
        else:
            opened = stack.enter_context(graded_exam(rubric, given, loaded, exam, "", progress))
        export_results(opened, out)
        lines = [
            summarise(opened),
            localized(f"Graded on: {loaded.device}", f"使用デバイス: {loaded.device}"),
            localized(f"Results: {out}", f"結果: {out}"),
        ]
    if exam:
        lines.append(localized(f"Exam file: {exam}", f"採点ファイル: {exam}"))
    return "\n".join(lines)


def _by_question(columns: Sequence[str], rubric: "Rubric") -> dict[str, str]:
    names = [question.name for question in rubric.questions]
    chosen = {}
    for given in columns:
        name, _, column = given.partition("=")
        if name in names and column:
            chosen[name] = column
        elif len(names) == 1:
            chosen[names[0]] = given
        else:
            raise UserError(
                f"--column {given} names no question. Write QUESTION=COLUMN, "
                f"where QUESTION is one of {', '.join(names)}.",
                f"--column {given} に設問名がありません。「設問=列名」の形で指定してください"
                f"（設問: {', '.join(names)}）。",
            )
    return chosen
