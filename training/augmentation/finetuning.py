"""`training.finetune --augment`: the variants go straight to training, with no sheet between."""

import argparse
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from inference.errors import UserError
from training.augmentation.options import Options, add_options, given_options
from training.augmentation.plan import Plan, make_plan
from training.grading.examples import Examples

if TYPE_CHECKING:
    from training.encoder.pretrained import Pretrained


def add_arguments(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--augment",
        action="store_true",
        help="add back-translated variants, where held-out answers show that they do no harm",
    )
    add_options(group)


def plan_if_asked(args: argparse.Namespace, questions: Sequence[Examples]) -> Plan | None:
    given = given_options(args)
    if not args.augment:
        if given:
            raise UserError(f"--{next(iter(given))} is for back-translation. Add --augment.")
        return None
    options = Options(**given)
    if any(examples.variants for examples in questions):
        # Someone may have pruned them, and new ones would undo that.
        print("The sheet has variants already, so nothing is translated.", file=sys.stderr)
        return None
    return make_plan(options, questions, args.out)


def with_variants(plan: Plan, pretrained: "Pretrained") -> list[Examples]:
    from training.augmentation.augmenter import augment

    outcomes = augment(plan, pretrained)
    print(*(outcome.summary() for outcome in outcomes), sep="\n", file=sys.stderr)
    return [outcome.with_variants() for outcome in outcomes]
