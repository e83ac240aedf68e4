"""Train a model folder that grades exam answers, or one that estimates questionnaire scores."""

import argparse
import sys
from pathlib import Path

from inference.cli.sheet_options import add_sheet_options
from inference.errors import UserError
from training.augmentation.options import given_options
from training.environment import run_training_command
from training.grading import command as grading
from training.hub import DEFAULT_ENCODER
from training.scales import command as scales


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.finetune", description=__doc__)
    parser.add_argument("sheet", type=Path, help="the texts with their human scores")
    parser.add_argument("--out", type=Path, required=True, help="the new model folder")
    parser.add_argument(
        "--encoder", default=DEFAULT_ENCODER, help="a hub name or a folder (default: %(default)s)"
    )
    parser.add_argument(
        "--recipe",
        choices=("default", "paper"),
        default="default",
        help="`paper` reproduces the published method, as a baseline",
    )
    parser.add_argument("--seed", type=seed, default=0)
    add_sheet_options(parser)
    grading.add_arguments(parser.add_argument_group("grading exam answers"))
    scales.add_arguments(parser)
    args = parser.parse_args(argv)
    return run_training_command(lambda: run(args))


def run(args: argparse.Namespace) -> None:
    if args.rubric and (given := scales.options_given(args)):
        raise UserError(f"{given[0]} is for questionnaire scores. Remove it, or remove --rubric.")
    for_exams = scales.options_given(args, ("augment", "epochs", "error_budget"))
    for_exams += [f"--{name}" for name in given_options(args)]
    if not args.rubric and for_exams:
        raise UserError(f"{for_exams[0]} is for exam answers. Remove it, or add --rubric.")
    (grading if args.rubric else scales).run(args)


def seed(text: str) -> int:
    if not 0 <= int(text) < 2**31:
        raise ValueError(text)
    return int(text)


if __name__ == "__main__":
    sys.exit(main())
