"""The back-translation paper's table on ASAP-SAS, with a control. See docs/augmentation.md.

python benchmarks/augmentation.py DATA --work FOLDER

Translations and finished cells are kept in FOLDER, so the same command resumes.
"""

import argparse
import json
import os
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path

# Small encoders train faster side by side than on shared threads.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from inference.grading.observe import observe
from inference.rubric import load_rubric
from inference.sheets.reader import read_table
from inference.statistics.agreement import accuracy, precision_recall, quadratic_kappa
from training.augmentation.augmenter import Trips, measure, select, translate_plan
from training.augmentation.languages import FIXED_PIVOTS
from training.augmentation.options import Options
from training.augmentation.plan import make_plan
from training.encoder.loop import predict
from training.encoder.pretrained import Pretrained
from training.environment import prepare
from training.folds import assign_folds
from training.grading.calibrate import calibrate, observed_levels
from training.grading.examples import Examples, Variants, needed_columns, read_examples
from training.grading.paper import class_scores, fit_paper
from training.grading.recipe import fit_default, new_network, standardisation
from training.grading.tables import fit_tables
from training.grading.wording import Floats

CONDITIONS = ("none", "repeated", "fixed", "similarity", "balanced", "repeated-as-balanced")
METRICS = ("rows", "accuracy", "precision", "recall", "qwk")
ENCODER_SHARE = 0.6  # the default recipe's prior
UNMARKED = 200

load_encoder = cache(Pretrained)


@dataclass(frozen=True)
class Prompt:
    train: Examples
    test: Examples
    # Other answers, whose scores are never read: the default recipe's cuts come from them.
    unmarked: list[str]
    trips: Trips
    vectors: dict[str, Floats]


@dataclass(frozen=True)
class Cell:
    recipe: str
    size: int
    seed: int
    prompt: str
    condition: str

    def file(self, work: Path) -> Path:
        return work / ("_".join(map(str, vars(self).values())) + ".json")


@cache
def load_prompt(folder: Path, work: Path, encoder: str, translator: str) -> Prompt:
    rubric = load_rubric(folder / "rubric.toml")
    train, test, everyone = (
        read_examples(read_table(folder / name, rubric.id_column, needed_columns(rubric)), rubric)[
            0
        ]
        for name in ("train.csv", "test.csv", "train_all.csv")
    )
    used = set(train.ids)
    others = [
        text for name, text in zip(everyone.ids, everyone.answers, strict=True) if name not in used
    ]
    unmarked = [others[k] for k in np.random.default_rng(0).permutation(len(others))[:UNMARKED]]
    (trips,) = translate_plan(make_plan(Options(translator), [train], work / folder.name))
    saved = work / f"{folder.name}.vectors.npz"
    if not saved.exists():
        vectors = measure(load_encoder(encoder), train, trips)
        np.savez(saved, texts=list(vectors), vectors=list(vectors.values()))
    with np.load(saved) as arrays:
        vectors = dict(zip(arrays["texts"].tolist(), arrays["vectors"], strict=True))
    return Prompt(train, test, unmarked, trips, vectors)


def training_set(prompt: Prompt, cell: Cell) -> Examples:
    """A stratified part of train.csv, another for each seed, with the condition's variants."""
    whole = prompt.train
    parts = len(whole.answers) // cell.size
    part_of_row = assign_folds(whole.answers, whole.scores[:, 0], parts, 0)
    rows = np.flatnonzero(part_of_row == cell.seed % parts)
    examples = replace(
        whole,
        ids=[whole.ids[row] for row in rows],
        answers=[whole.answers[row] for row in rows],
        scores=whole.scores[rows],
        second_scores=whole.second_scores[rows],
    )

    def selected(name: str, count: int | None) -> Examples:
        trips = [[t for t in prompt.trips[row] if count or t.pivot in FIXED_PIVOTS] for row in rows]
        options = Options(select=name, variants=count)
        return select(options, examples, trips, prompt.vectors).with_variants()

    def repeated(like: Examples) -> Examples:
        count = len(like.variants.answers) if like.variants else 0
        sources = np.resize(np.random.default_rng(cell.seed).permutation(len(rows)), count)
        copies = Variants([examples.answers[k] for k in sources], sources, examples.scores[sources])
        return replace(examples, variants=copies)

    # As in the paper, the other selections may take as many as the fixed pivots give.
    count = len(rows) * sum(trip.pivot in FIXED_PIVOTS for trip in prompt.trips[0])
    return {
        "none": lambda: examples,
        "repeated": lambda: repeated(selected("similarity", count)),
        "fixed": lambda: selected("fixed", None),
        "similarity": lambda: selected("similarity", count),
        "balanced": lambda: selected("balanced", count),
        "repeated-as-balanced": lambda: repeated(selected("balanced", count)),
    }[cell.condition]()


def default_scores(pretrained: Pretrained, examples: Examples, prompt: Prompt, seed: int) -> Floats:
    """One fit in place of five folds. The cuts need only the spread of unseen answers' estimates."""
    rows = np.arange(len(examples.answers))
    tables = fit_tables(examples, rows, pretrained.tokenizer)
    network = new_network(pretrained, examples, seed)
    fit_default(network, pretrained, examples, rows, tables, seed)
    answers, (mean, spread) = prompt.unmarked + prompt.test.answers, standardisation(examples)
    encoder = mean + spread * predict(network, pretrained.encode_to_fit(answers))
    seen, *_ = observe(tables, answers, pretrained.encode(answers), pretrained.tokenizer.spec, "")
    estimates = (ENCODER_SHARE * encoder + (1 - ENCODER_SHARE) * seen.wording)[:, 0]
    human = examples.scores[:, 0]
    levels = observed_levels(examples.question.items[0], human)
    cuts = calibrate(levels, estimates[:UNMARKED], np.resize(human, UNMARKED))
    return levels[cuts.level_of(estimates[UNMARKED:])]


def paper_scores(pretrained: Pretrained, examples: Examples, prompt: Prompt, seed: int) -> Floats:
    network = fit_paper(pretrained, examples, 0, seed)
    logits = predict(network, pretrained.encode_to_fit(prompt.test.answers))
    return np.array(class_scores(examples, 0))[logits.argmax(1)]


def run_cell(args: argparse.Namespace, cell: Cell, deadline: float) -> None:
    if (started := time.time()) > deadline:
        return
    prompt = load_prompt(args.data / cell.prompt, args.work, args.encoder, args.translator)
    examples = training_set(prompt, cell)
    recipe = default_scores if cell.recipe == "default" else paper_scores
    suggested = recipe(load_encoder(args.encoder), examples, prompt, cell.seed)
    human, points = prompt.test.scores[:, 0], examples.question.items[0].points
    # The paper's three classes: incorrect, partial and correct.
    classes = [(scores > 0).astype(int) + (scores == points) for scores in (human, suggested)]
    rows = len(examples.for_training(np.arange(len(examples.answers)))[0])
    values = (
        rows,
        accuracy(*classes),
        *precision_recall(*classes),
        quadratic_kappa(human, suggested),
    )
    cell.file(args.work).write_text(json.dumps(dict(zip(METRICS, values, strict=True))))
    print(f"{cell.file(args.work).stem}: {time.time() - started:.0f} s", flush=True)


def print_tables(args: argparse.Namespace) -> None:
    for recipe, size in product(args.recipes, args.sizes):
        runs = list(product(args.prompts, args.seeds))
        print(f"\n{recipe} recipe, {size} marked answers\n")
        heads = ["condition", *METRICS, *(f"qwk {p}" for p in args.prompts), "qwk - none"]
        print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
        kappas = {}
        for condition in CONDITIONS:
            files = [Cell(recipe, size, seed, p, condition).file(args.work) for p, seed in runs]
            if not all(map(Path.exists, files)):
                print(f"| {condition} | {sum(map(Path.exists, files))} of {len(files)} runs done |")
                continue
            values = np.array([list(json.loads(file.read_text()).values()) for file in files])
            kappas[condition] = values[:, -1]
            by_prompt = kappas[condition].reshape(len(args.prompts), -1).mean(1)
            means = [f"{mean:.3f}" for mean in (*values.mean(0)[1:], *by_prompt)]
            gain = difference(kappas, condition, "none") if condition != "none" else ""
            print(f"| {condition} | {values[:, 0].mean():.0f} | {' | '.join(means)} | {gain} |")
        print()
        for other in ("fixed", "similarity", "repeated", "repeated-as-balanced"):
            print(f"qwk, balanced - {other}: {difference(kappas, 'balanced', other)}")


def difference(kappas: dict[str, Floats], first: str, second: str) -> str:
    """The mean of the paired differences, and its standard error."""
    if first not in kappas or second not in kappas:
        return "unfinished"
    gains = kappas[first] - kappas[second]
    return f"{gains.mean():+.3f} ± {gains.std(ddof=1) / np.sqrt(len(gains)):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds a folder for each prompt")
    parser.add_argument("--work", type=Path, required=True, help="a new one for other models")
    parser.add_argument("--prompts", nargs="+", default=["asap5", "asap10"])
    parser.add_argument("--recipes", nargs="+", default=["default", "paper"])
    parser.add_argument("--sizes", nargs="+", type=int, default=[50, 200])
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--translator", default="google/flan-t5-base")
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--minutes", type=float, default=np.inf, help="start no cell after this")
    args = parser.parse_args()
    prepare()
    args.work.mkdir(exist_ok=True)
    deadline = time.time() + 60 * args.minutes
    cells = [
        Cell(*f) for f in product(args.recipes, args.sizes, args.seeds, args.prompts, CONDITIONS)
    ]
    missing = [cell for cell in cells if not cell.file(args.work).exists()]
    if missing and args.minutes:
        for name in args.prompts:
            load_prompt(args.data / name, args.work, args.encoder, args.translator)
        with ProcessPoolExecutor(args.processes, initializer=prepare) as pool:
            for future in [pool.submit(run_cell, args, cell, deadline) for cell in missing]:
                future.result()
    print_tables(args)


if __name__ == "__main__":
    main()
