"""The options that `training.augment` and `training.finetune --augment` share."""

import argparse
from dataclasses import dataclass, fields
from typing import Any

from inference.errors import UserError
from training.hub import DEFAULT_TRANSLATOR

# The paper grows 200 answers to 1,000.
VARIANTS_PER_ANSWER = 4


@dataclass(frozen=True)
class Options:
    translator: str = DEFAULT_TRANSLATOR
    language: str | None = None
    pivots: list[str] | None = None
    select: str = "balanced"
    variants: int | None = None
    band: list[float] | None = None

    def __post_init__(self) -> None:
        if self.variants is not None and self.select == "fixed":
            raise UserError("--select fixed keeps every round trip. Leave out --variants.")
        if self.variants is not None and not 0 < self.variants <= 1_000_000:
            raise UserError("--variants must be from 1 to 1000000.")
        if self.band and self.select != "balanced":
            raise UserError(f"--select {self.select} has no similarity band. Leave out --band.")
        if self.band and not -1 <= self.band[0] < self.band[1] <= 1:
            raise UserError("--band takes two cosines, the lower first, such as 0.9 0.995.")


def add_options(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--translator",
        metavar="NAME_OR_DIR",
        help=f"an M2M100 or Flan-T5 model (default: {DEFAULT_TRANSLATOR})",
    )
    group.add_argument(
        "--language", type=str.lower, help="of the answers: ja or en (default: detected)"
    )
    group.add_argument(
        "--pivots",
        nargs="+",
        type=str.lower,
        metavar="CODE",
        help="the languages to go through (default: fr it de es for `fixed`, else 13 languages)",
    )
    group.add_argument(
        "--select",
        choices=("balanced", "fixed", "similarity"),
        help="how to choose among the round trips (default: balanced; the others are the paper's)",
    )
    group.add_argument(
        "--variants",
        type=int,
        metavar="N",
        help=f"the most to keep for a question (default: {VARIANTS_PER_ANSWER} times its answers)",
    )
    group.add_argument(
        "--band",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="the [CLS] cosines that `balanced` accepts (default: fitted to the encoder)",
    )


def given_options(args: argparse.Namespace) -> dict[str, Any]:
    values = {field.name: getattr(args, field.name) for field in fields(Options)}
    return {name: value for name, value in values.items() if value is not None}
