"""Add back-translated variants to a marked sheet, with a translation model on this machine."""

import argparse
import sys
from pathlib import Path

from inference.cli.sheet_options import add_sheet_options, read_sheet
from inference.errors import UserError
from inference.files import check_output
from inference.rubric import load_rubric
from inference.sheets.writer import SUFFIXES
from training.augmentation.options import Options, add_options, given_options
from training.augmentation.plan import make_plan
from training.augmentation.sheet import read_columns, write_augmented, write_dropped
from training.environment import run_training_command
from training.grading.examples import needed_columns, read_examples
from training.hub import DEFAULT_ENCODER, locate


def run(args: argparse.Namespace) -> None:
    options, inputs = Options(**given_options(args)), [args.sheet, args.rubric]
    check_output(args.out, inputs=inputs, suffixes=SUFFIXES)
    if args.dropped:
        if args.dropped.resolve() == args.out.resolve():
            raise UserError("--out and --dropped name the same file. Give each its own.")
        check_output(args.dropped, inputs=inputs, suffixes=SUFFIXES)
    rubric = load_rubric(args.rubric)
    table = read_sheet(args, args.sheet, rubric.id_column, needed_columns(rubric), unique_ids=False)
    columns = read_columns(table, rubric, args.sheet)
    questions = [examples for examples in read_examples(table, rubric) if examples.answers]
    if not questions:
        raise UserError(f"{args.sheet} has no marked answer. Give a sheet with human scores.")
    plan = make_plan(options, questions, args.out)
    locate(args.encoder, "encoder")

    # Importing torch takes seconds, so it waits until the input has passed.
    from training.augmentation.augmenter import augment
    from training.encoder.pretrained import Pretrained

    outcomes = augment(plan, Pretrained(args.encoder))
    write_augmented(args.out, columns, rubric, outcomes, inputs)
    if args.dropped:
        write_dropped(args.dropped, outcomes, inputs)
    plan.cache.remove()
    print(*(outcome.summary() for outcome in outcomes), f"Sheet: {args.out}", sep="\n")


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.augment", description=__doc__)
    parser.add_argument("sheet", type=Path, help="answers with their human scores")
    parser.add_argument("--rubric", type=Path, required=True, help="the questions, as TOML")
    parser.add_argument("--out", type=Path, required=True, help="the new sheet, .xlsx or .csv")
    parser.add_argument(
        "--dropped", type=Path, metavar="SHEET", help="also list each dropped round trip, and why"
    )
    parser.add_argument(
        "--encoder", default=DEFAULT_ENCODER, help="measures similarity (default: %(default)s)"
    )
    add_options(parser)
    add_sheet_options(parser)
    args = parser.parse_args(argv)
    return run_training_command(lambda: run(args))


if __name__ == "__main__":
    sys.exit(main())
