"""Fine-tune an encoder on a marked sheet and export it as a model folder."""

import argparse
import sys
from pathlib import Path

from inference.cli.sheet_options import add_sheet_options
from training.environment import run_training_command
from training.grading import command as grading
from training.hub import DEFAULT_ENCODER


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
    args = parser.parse_args(argv)
    return run_training_command(lambda: grading.run(args))


def seed(text: str) -> int:
    if not 0 <= int(text) < 2**31:
        raise ValueError(text)
    return int(text)


if __name__ == "__main__":
    sys.exit(main())
