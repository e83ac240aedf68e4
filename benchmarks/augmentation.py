"""The back-translation paper's table on ASAP-SAS, with a control. See docs/augmentation.md.

python benchmarks/augmentation.py DATA --work FOLDER

Translations and finished fits are kept in FOLDER, so the same command resumes.
"""

import argparse
import json
import time
from dataclasses import astuple, dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from inference.grading.observe import observe
from inference.rubric import load_rubric
from inference.sheets.reader import read_table
from inference.statistics.agreement import accuracy, precision_recall, quadratic_kappa
from training.augmentation.augmenter import measure, select, translate_plan
from training.augmentation.languages import FIXED_PIVOTS
from training.augmentation.options import Options
from training.augmentation.plan import make_plan
from training.encoder.loop import Rows, predict
from training.encoder.pretrained import Pretrained
from training.environment import prepare
from training.folds import assign_folds
from training.grading.calibrate import calibrate, observed_levels
from training.grading.examples import Examples, Variants, needed_columns, read_examples
from training.grading.paper import class_scores, fit_paper
from training.grading.recipe import fit_default, new_network, standardisation
from training.grading.tables import fit_tables
from training.grading.wording import Floats

CONDITIONS = ("none", "repeated", "fixed", "similarity", "balanced")
METRICS = ("rows", "accuracy", "precision", "recall", "qwk")
ENCODER_SHARE = 0.6  # the default recipe's prior
UNMARKED = 100

load_encoder = cache(Pretrained)


@dataclass(frozen=True)
class Fit:
    recipe: str
    size: int
    seed: int
    prompt: str
    condition: str

    def file(self, work: Path) -> Path:
        return work / ("_".join(map(str, astuple(self))) + ".json")


def read(folder: Path, name: str) -> Examples:
    rubric = load_rubric(folder / "rubric.toml")
    table = read_table(folder / name, rubric.id_column, needed_columns(rubric))
    return read_examples(table, rubric)[0]


def part(whole: Examples, rows: Rows) -> Examples:
    ids, answers = [whole.ids[row] for row in rows], [whole.answers[row] for row in rows]
    return Examples(whole.question, ids, answers, whole.scores[rows], whole.second_scores[rows])


def training_set(args: argparse.Namespace, fit: Fit) -> Examples:
    """The seed's stratified share of train.csv, with the condition's variants."""
    whole = read(args.data / fit.prompt, "train.csv")
    parts = len(whole.answers) // fit.size
    part_of_row = assign_folds(whole.answers, whole.scores[:, 0], parts, 0)
    sample = fit.seed % parts
    examples = part(whole, np.flatnonzero(part_of_row == sample))
    if fit.condition == "none":
        return examples
    (trips,) = translate_plan(
        make_plan(Options(args.translator), [examples], args.work / fit.prompt)
    )
    if not (saved := args.work / f"{fit.prompt}_{fit.size}_{sample}.npz").exists():
        vectors = measure(load_encoder(args.encoder), examples, trips)
        np.savez(saved, texts=list(vectors), vectors=list(vectors.values()))
    with np.load(saved) as arrays:
        vectors = dict(zip(arrays["texts"].tolist(), arrays["vectors"], strict=True))
    fixed = [[trip for trip in of_answer if trip.pivot in FIXED_PIVOTS] for of_answer in trips]
    if fit.condition == "fixed":
        options, trips = Options(select="fixed"), fixed
    else:
        # As in the paper, a selection may take as many as the fixed pivots give.
        name = "balanced" if fit.condition == "repeated" else fit.condition
        options = Options(select=name, variants=sum(map(len, fixed)))
    outcome = select(options, examples, trips, vectors)
    if fit.condition != "repeated":
        print(outcome.summary())
        return outcome.with_variants()
    # As many rows as `balanced`, and so as many steps.
    order = np.random.default_rng(fit.seed).permutation(len(trips))
    sources = np.resize(order, len(outcome.kept))
    copies = Variants([examples.answers[row] for row in sources], sources, examples.scores[sources])
    return replace(examples, variants=copies)


def default_scores(
    pretrained: Pretrained, examples: Examples, seed: int, test: list[str], unmarked: list[str]
) -> Floats:
    """One fit in place of five folds. The cuts need only the spread of unseen estimates."""
    rows = np.arange(len(examples.answers))
    tables = fit_tables(examples, rows, pretrained.tokenizer)
    network = new_network(pretrained, examples, seed)
    fit_default(network, pretrained, examples, rows, tables, seed)
    answers, (mean, spread) = unmarked + test, standardisation(examples)
    encoder = mean + spread * predict(network, pretrained.encode_to_fit(answers))
    seen, *_ = observe(tables, answers, pretrained.encode(answers), pretrained.tokenizer.spec, "")
    estimates = (ENCODER_SHARE * encoder + (1 - ENCODER_SHARE) * seen.wording)[:, 0]
    human = examples.scores[:, 0]
    levels = observed_levels(examples.question.items[0], human)
    # Whole copies of each side keep its mean and spread.
    both = np.lcm(len(unmarked), len(human))
    cuts = calibrate(levels, np.resize(estimates[: len(unmarked)], both), np.resize(human, both))
    return levels[cuts.level_of(estimates[len(unmarked) :])]


def run_fit(args: argparse.Namespace, fit: Fit) -> None:
    folder, pretrained = args.data / fit.prompt, load_encoder(args.encoder)
    examples, test = training_set(args, fit), read(folder, "test.csv")
    if fit.recipe == "paper":
        network = fit_paper(pretrained, examples, 0, fit.seed)
        logits = predict(network, pretrained.encode_to_fit(test.answers))
        suggested = np.array(class_scores(examples, 0))[logits.argmax(1)]
    else:
        others = read(folder, "train_all.csv")
        order = np.random.default_rng(0).permutation(len(others.ids))
        unused = [row for row in order if others.ids[row] not in examples.ids]
        unmarked = [others.answers[row] for row in unused[:UNMARKED]]
        suggested = default_scores(pretrained, examples, fit.seed, test.answers, unmarked)
    human, points = test.scores[:, 0], examples.question.items[0].points
    # The paper's three classes: incorrect, partial and correct.
    classes = [(scores > 0).astype(int) + (scores == points) for scores in (human, suggested)]
    rows = len(examples.for_training(np.arange(len(examples.answers)))[0])
    kappa = quadratic_kappa(human, suggested)
    values = (rows, accuracy(*classes), *precision_recall(*classes), kappa)
    fit.file(args.work).write_text(json.dumps(dict(zip(METRICS, values, strict=True))))


def print_table(args: argparse.Namespace, recipe: str, size: int) -> None:
    """Means over the finished fits, and paired differences with their standard errors."""
    done: dict[str, dict[tuple[str, int], list[float]]] = {name: {} for name in CONDITIONS}
    for name, prompt, seed in product(CONDITIONS, args.prompts, args.seeds):
        if (file := Fit(recipe, size, seed, prompt, name).file(args.work)).exists():
            done[name][prompt, seed] = list(json.loads(file.read_text()).values())
    heads = ["condition", "fits", *METRICS, *args.prompts, "balanced minus this"]
    print(f"\n{recipe} recipe, {size} marked answers\n")
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for name, fits in filter(lambda pair: pair[1], done.items()):
        rows, *means = np.mean(list(fits.values()), 0)
        cells = [name, str(len(fits)), f"{rows:.0f}", *(f"{mean:.3f}" for mean in means)]
        for prompt in args.prompts:
            kappas = [values[-1] for run, values in fits.items() if run[0] == prompt]
            cells.append(f"{np.mean(kappas):.3f}" if kappas else "")
        gains = [
            done["balanced"][run][-1] - fits[run][-1] for run in fits if run in done["balanced"]
        ]
        if len(gains) > 1 and name != "balanced":
            cells.append(f"{np.mean(gains):+.3f} ± {np.std(gains, ddof=1) / len(gains) ** 0.5:.3f}")
        print(f"| {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds a folder for each prompt")
    parser.add_argument("--work", type=Path, required=True, help="a new one for other settings")
    parser.add_argument("--prompts", nargs="+", default=["asap5", "asap10"])
    parser.add_argument("--recipes", nargs="+", default=["default", "paper"])
    parser.add_argument("--sizes", nargs="+", type=int, default=[50, 200])
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--conditions", nargs="+", choices=CONDITIONS, default=CONDITIONS)
    parser.add_argument("--encoder", default="sentence-transformers/paraphrase-MiniLM-L3-v2")
    parser.add_argument("--translator", default="google/flan-t5-base")
    parser.add_argument("--minutes", type=float, default=np.inf, help="start no fit after this")
    args = parser.parse_args()
    prepare()
    args.work.mkdir(exist_ok=True)
    deadline = time.monotonic() + 60 * args.minutes
    for fields in product(args.recipes, args.sizes, args.seeds, args.prompts, args.conditions):
        if not (fit := Fit(*fields)).file(args.work).exists() and time.monotonic() < deadline:
            started = time.process_time()
            run_fit(args, fit)
            print(f"{fit}: {time.process_time() - started:.0f} s of CPU", flush=True)
    for recipe, size in product(args.recipes, args.sizes):
        print_table(args, recipe, size)


if __name__ == "__main__":
    main()
