"""The part of `training.finetune` that makes a scale model."""

import argparse
import math
from pathlib import Path

from inference.errors import UserError
from inference.files import atomic_folder, check_output
from inference.model.folder import REPORT
from inference.scales.answers import joined
from inference.scales.info import demonstration_notice
from inference.scales.preset import load_preset
from inference.sheets.writer import SUFFIXES
from training.scales.paper import grid
from training.scales.sample import read_sample

_GRID = {
    "grid_rates": grid.LEARNING_RATES,
    "grid_batches": grid.BATCH_SIZES,
    "grid_epochs": grid.EPOCHS,
}
_PAPER_OPTIONS = (*_GRID, "joined_only", "fits", "scheduler")
_COLUMNS = ("id", "texts", "targets", "items", "criteria")
_OPTIONS = (*_COLUMNS, "preset", "out_of_fold", "layers", "demonstration", *_PAPER_OPTIONS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("estimating questionnaire scores").add_argument
    add("--id", metavar="COLUMN", help="the participants' IDs")
    add("--texts", nargs="+", metavar="COLUMN", help="the answers, a column for each prompt")
    add("--targets", nargs="+", metavar="COLUMN", help="the scores to estimate")
    add("--preset", metavar="scs|FILE", help="a questionnaire's prompts, range and item key")
    add(
        "--items",
        nargs="+",
        metavar="COLUMN",
        help='compute the scores from these columns, in order, or from a pattern such as "SCS#"',
    )
    add("--criteria", nargs="+", metavar="COLUMN", help="other scores to correlate in the report")
    add("--out-of-fold", type=Path, metavar="FILE", help="(default: MODEL-out-of-fold.csv)")
    add("--layers", type=whole_number, metavar="N", help="use only the first N layers, for speed")
    add("--demonstration", action="store_true", help="mark all its results as having no validity")
    add = parser.add_argument_group("questionnaire scores with --recipe paper").add_argument
    add("--grid-rates", nargs="+", type=rate, metavar="RATE", help="(default: 2e-5 to 5e-5)")
    add("--grid-batches", nargs="+", type=whole_number, metavar="N", help="(default: 8 16)")
    add("--grid-epochs", nargs="+", type=whole_number, metavar="N", help="(default: 1 to 5)")
    add("--joined-only", action="store_true", help="do not validate each prompt on its own too")
    add("--fits", type=Path, metavar="FOLDER", help="keeps finished fits (default: MODEL-fits)")
    add("--scheduler", metavar="ADDRESS", help="run the fits on this Dask cluster")


def whole_number(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def rate(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def options_given(args: argparse.Namespace, names: tuple[str, ...] = _OPTIONS) -> list[str]:
    return [f"--{name.replace('_', '-')}" for name in names if getattr(args, name)]


def run(args: argparse.Namespace) -> None:
    _check_options(args)
    sample = read_sample(args, load_preset(args.preset) if args.preset else None)
    # Beside the model and not in it: the folder travels, and these files hold people's scores.
    beside = args.out.resolve()
    out_of_fold = args.out_of_fold or Path(f"{beside}-out-of-fold.csv")
    fits = args.fits or Path(f"{beside}-fits")
    for path in (out_of_fold, fits):
        if path.resolve().is_relative_to(beside):
            raise UserError(f"{path} is about the participants. Keep it outside the model folder.")
    with atomic_folder(args.out) as folder:
        check_output(out_of_fold, inputs=[args.sheet], suffixes=SUFFIXES)
        # Importing torch takes seconds, so it waits until the input has passed.
        from training.encoder.pretrained import Pretrained
        from training.scales.build import build_model
        from training.scales.frozen import default_trial
        from training.scales.out_of_fold import write_out_of_fold
        from training.scales.paper.fitting import load_encoder
        from training.scales.paper.recipe import new_study, paper_trial

        is_paper = args.recipe == "paper"
        study = new_study(sample, args.encoder, args.seed) if is_paper else None
        pretrained = load_encoder(study.encoder)[0] if study else Pretrained(args.encoder)
        # Refuses a tokeniser that the app could not reproduce.
        pretrained.encode([joined(answers) for answers in sample.people[:200]])
        if study:
            trial = paper_trial(study, args, fits)
        else:
            trial = default_trial(sample, pretrained, args.seed, args.layers)
        provenance = pretrained.provenance(args.recipe, args.seed)
        tokenizer, demonstration = pretrained.tokenizer, args.demonstration
        results = build_model(folder, sample, trial, tokenizer, provenance, demonstration)
        write_out_of_fold(out_of_fold, sample, results, demonstration)
    print(*[demonstration_notice()] if demonstration else map(str, results), sep="\n")
    print(f"Model: {args.out}\nReport: {args.out / REPORT}\nOut-of-fold estimates: {out_of_fold}")


def _check_options(args: argparse.Namespace) -> None:
    if not (args.id and args.texts):
        raise UserError(
            "Give --rubric to grade exam answers, or --id, --texts and --targets to estimate "
            "questionnaire scores."
        )
    foreign = options_given(args, ("layers",) if args.recipe == "paper" else _PAPER_OPTIONS)
    if foreign:
        raise UserError(
            f"{foreign[0]} does not go with --recipe {args.recipe}. Remove one of them."
        )
    for name, values in _GRID.items():
        setattr(args, name, getattr(args, name) or values)
