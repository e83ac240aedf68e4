"""The part of `training.finetune` that makes a grading model."""

import argparse
import sys
from pathlib import Path

from inference.cli.sheet_options import read_sheet
from inference.errors import UserError
from inference.files import atomic_folder
from inference.model.folder import REPORT
from inference.rubric import Rubric, load_rubric
from training.augmentation import finetuning as augmenting
from training.grading.examples import Examples, check_enough, needed_columns, read_examples

DEFAULT_ERROR_BUDGET = 0.05


def add_arguments(group: argparse._ActionsContainer) -> None:
    group.add_argument("--rubric", type=Path, help="the questions and their items, as TOML")
    group.add_argument(
        "--error-budget",
        type=error_budget,
        metavar="SHARE",
        help=f"the share of automatic marks that may be wrong (default: {DEFAULT_ERROR_BUDGET})",
    )
    group.add_argument(
        "--epochs",
        type=int,
        choices=range(1, 51),
        metavar="N",
        help="for the default recipe (default: 6 for 200 answers, fewer for more)",
    )
    augmenting.add_arguments(group)


def error_budget(text: str) -> float:
    if not 0 < float(text) <= 0.5:
        raise argparse.ArgumentTypeError("give a share above 0 and at most 0.5, such as 0.05")
    return float(text)


def read_marked_sheet(args: argparse.Namespace, rubric: Rubric) -> list[Examples]:
    table = read_sheet(args, args.sheet, rubric.id_column, needed_columns(rubric), unique_ids=False)
    questions = read_examples(table, rubric)
    for examples in questions:
        variants = len(examples.variants.answers) if examples.variants else 0
        print(
            f"{examples.question.name}: {len(examples.answers)} marked answers"
            + f", {variants} variants" * bool(variants)
            + f"; {len(table) - len(examples.answers) - variants} blank or unmarked rows left out",
            file=sys.stderr,
        )
    return questions


def run(args: argparse.Namespace) -> None:
    if args.epochs and args.recipe == "paper":
        raise UserError("The paper's recipe chooses its own epoch. Leave out --epochs.")
    rubric, budget = load_rubric(args.rubric), args.error_budget or DEFAULT_ERROR_BUDGET
    questions = read_marked_sheet(args, rubric)
    for examples in questions:
        check_enough(examples)
    plan = augmenting.plan_if_asked(args, questions)
    with atomic_folder(args.out) as folder:
        # Importing torch takes seconds, so it waits until the input has passed.
        from inference.reports.grading import verdicts
        from training.encoder.pretrained import Pretrained
        from training.grading.build import Settings, build_model

        pretrained = Pretrained(args.encoder)
        if plan:
            questions = augmenting.with_variants(plan, pretrained)
        settings = Settings(args.recipe, args.seed, budget, args.epochs)
        results = build_model(folder, rubric, questions, pretrained, settings)
    if plan:
        plan.cache.remove()
    print(*verdicts(rubric, results, budget), sep="\n")
    print(f"Model: {args.out}\nReport: {args.out / REPORT}")
