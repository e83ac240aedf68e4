"""Write the model report for a model on any marked sheet."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from inference.cli.failures import run_command
from inference.cli.sheet_options import add_sheet_options
from inference.errors import UserError
from inference.files import atomic_file, check_output
from inference.grading.grader import Grader
from inference.progress import progress_bar
from inference.reports.grading import QuestionResult, grading_report, verdicts
from training.grading.command import read_marked_sheet
from training.grading.examples import Examples
from training.grading.results import question_result


def evaluate(grader: Grader, questions: Sequence[Examples]) -> list[QuestionResult]:
    results = []
    for examples in filter(lambda examples: examples.answers, questions):
        name = examples.question.name
        with progress_bar(f"Grading {name}") as progress:
            marks, _ = grader.mark(name, examples.answers, progress)
        note = f"Graded on {grader.device} with the {grader.precision} graph."
        results.append(question_result(examples, np.arange(len(examples.ids)), marks, [note]))
    return results


def run(args: argparse.Namespace) -> None:
    out = args.out or args.sheet.with_name(f"{args.sheet.stem}-report.html")
    check_output(out, inputs=[args.sheet], suffixes=[".html"])
    grader = Grader(args.model)
    info = grader.info
    results = evaluate(grader, read_marked_sheet(args, info.rubric))
    if not results:
        raise UserError(f"{args.sheet} has no marked answer. Give a sheet with human scores.")
    page = grading_report(info.rubric, results, info.error_budget, info.provenance, args.sheet.name)
    with atomic_file(out, inputs=[args.sheet]) as unfinished:
        unfinished.write_text(page, encoding="utf-8")
    print(*verdicts(info.rubric, results, info.error_budget), f"Report: {out}", sep="\n")


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.evaluate", description=__doc__)
    parser.add_argument("sheet", type=Path, help="answers with their human scores")
    parser.add_argument("--model", type=Path, required=True, help="the model folder")
    parser.add_argument("--out", type=Path, help="the report (default: beside the sheet)")
    add_sheet_options(parser)
    args = parser.parse_args(argv)
    return run_command(lambda: run(args))


if __name__ == "__main__":
    sys.exit(main())
