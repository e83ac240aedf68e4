"""Train an SCS model on model-written text, so that the page can be tried. It has no validity."""

import argparse
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from inference import sample
from inference.cli.failures import run_command
from inference.files import atomic_folder
from inference.scales.preset import load_preset
from inference.sheets.writer import Cell, write_table
from training import finetune

TEXTS = ["回答1", "回答2", "回答3"]
SENTENCES = Path(__file__).with_name("demo_sentences.toml")


def write_people(path: Path, count: int, seed: int) -> None:
    """Made-up people, whose sentences, item responses and SWLS all follow one random number."""
    sentences = tomllib.loads(SENTENCES.read_text(encoding="utf-8"))
    total, random = load_preset("scs").scales[0], np.random.default_rng(seed)

    def response(level: float) -> int:
        return int(np.clip(round(random.normal(level, 0.9)), 1, 5))

    def answer(openings: list[str], level: float) -> str:
        thoughts: dict[str, None] = {}
        while len(thoughts) < 2:
            thoughts[random.choice(sentences["thoughts"][response(level) - 1])] = None
        return "".join([random.choice(openings), *thoughts])

    def people() -> Iterator[list[Cell]]:
        for number in range(1, count + 1):
            level = random.normal(3, 0.8)
            written = level + random.normal(0, 0.6)
            answers = [answer(openings, written) for openings in sentences["openings"]]
            items = [response(6 - level if n in total.reverse else level) for n in total.items]
            yield [f"demo{number:03}", *answers, *items, response(level) + response(3) - 1]

    write_table(path, ["ID", *TEXTS, *(f"SCS{n}" for n in total.items), "SWLS"], people())


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.scales.demo", description=__doc__)
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("models", "scs-demo"),
        help="the new model folder; made-up sheets go beside it (default: %(default)s)",
    )
    parser.add_argument("--encoder", default=sample.ENCODER, help="a hub name or a folder")
    args = parser.parse_args(argv)
    training, to_try = (Path(f"{args.out}-{name}.xlsx") for name in ("training", "answers"))

    def write_sheets() -> None:
        # This makes the folders above the model's, or says why the model cannot go there.
        with atomic_folder(args.out):
            write_people(training, 100, seed=0)
            write_people(to_try, 40, seed=1)

    options = ["--id", "ID", "--texts", *TEXTS, "--preset", "scs", "--items", "SCS#"]
    places = [str(training), "--out", str(args.out), "--encoder", args.encoder]
    return run_command(write_sheets) or finetune.main([*places, *options, "--demonstration"])


if __name__ == "__main__":
    sys.exit(main())
