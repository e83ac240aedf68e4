"""Accuracy and speed of scale models, through the real commands.

    python benchmarks/scales.py accuracy DATA --work FOLDER [--sets phq9 jsts]
    python benchmarks/scales.py speed DATA MODEL [--people 10000] [--english] [--peer ENCODER]

`accuracy` trains on each set's train.csv, unless FOLDER has its model, and estimates test.csv.
`speed` gives everyone answers of their own: about 46 Japanese characters each, joined from the
sentences of DATA/jsts or, with --english, the answers of DATA/phq9 with their words reordered.
The peer's time is only tokenising and running one loaded regressor on the joined texts.
"""

import argparse
import csv
import random
import tempfile
import time
from pathlib import Path

import commands
import numpy as np
import speed

from inference.scales.answers import joined
from inference.scales.info import read_scale_model
from inference.sheets.reader import read_table
from inference.sheets.writer import write_table
from inference.statistics.correlation import correlate

# The encoder, the texts, the target and the criteria.
SETS = {
    "phq9": (
        "sentence-transformers/all-MiniLM-L6-v2",
        ["Deptext", "Wortext", "Depphrase"],
        "PHQ9tot",
        ["--criteria", "GAD7tot", "MentalSickDaysYear"],
    ),
    "jsts": (
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        ["sentence1", "sentence2"],
        "similarity",
        [],
    ),
}


def estimate(sheet: Path, model: Path, out: Path) -> commands.Cost:
    return commands.python("-m", "gui", "estimate", sheet, "--model", model, "--out", out)


def accuracy(args: argparse.Namespace) -> None:
    for name in args.sets:
        encoder, texts, target, criteria = SETS[name]
        data, model, out = args.data / name, args.work / name, args.work / f"{name}.csv"
        if not model.exists():
            options = ["--id", "id", "--texts", *texts, "--targets", target, *criteria]
            places = [data / "train.csv", "--out", model, "--encoder", encoder]
            print(
                f"{name}: trained in", commands.python("-m", "training.finetune", *places, *options)
            )
        print(f"{name}: estimated in", estimate(data / "test.csv", model, out))
        truth = np.array(read_table(data / "test.csv", "id", [target]).numbers(target), float)
        with out.open(encoding="utf-8-sig", newline="") as stream:
            rows = list(csv.DictReader(stream))
        value, low, high = (
            np.array([row[column] or "nan" for row in rows], float)
            for column in ("estimate", "low", "high")
        )
        found, covered = correlate(truth, value), np.mean((low <= truth) & (truth <= high))
        short, unfamiliar = (
            np.mean([k in row["note"] for row in rows]) for k in ("short", "unfam")
        )
        print(
            f"{name}: test r = {found.r:.3f} ({found.low:.2f} to {found.high:.2f}, {found.people} "
            f"rows), cross-validated {read_scale_model(model).spec.scales[0].r:.3f}; intervals "
            f"cover {covered:.1%}; short {short:.1%}, unfamiliar {unfamiliar:.1%}"
        )


def made_up_people(data: Path, count: int, prompts: int, english: bool) -> list[list[str]]:
    if not english:
        answers = speed.japanese_answers(data, count * prompts)
        return [answers[start::count] for start in range(count)]
    texts, chance = SETS["phq9"][1][:prompts], random.Random(0)
    table = read_table(data / "phq9" / "train.csv", "id", texts)
    real = list(zip(*map(table.texts, texts), strict=True))
    words = (map(str.split, real[row % len(real)]) for row in range(count))
    return [[" ".join(chance.sample(each, len(each))) for each in person] for person in words]


def throughput(args: argparse.Namespace) -> None:
    spec = read_scale_model(args.model).spec
    header = [spec.id_column, *(prompt.column for prompt in spec.prompts)]
    with tempfile.TemporaryDirectory() as temporary:
        sheet = Path(temporary, "people.xlsx")
        for count in sorted(args.people):
            people = made_up_people(args.data, count, len(spec.prompts), args.english)
            write_table(sheet, header, ([row, *answers] for row, answers in enumerate(people)))
            cost = estimate(sheet, args.model, sheet.with_stem("estimates"))
            print(f"{count:,} people: {cost}, {count / cost.seconds:.1f} people/s", flush=True)
        if args.peer:
            name, peer = next(iter(speed.peers(args.peer, sheet.parent).items()))
            start, start_cpu = time.perf_counter(), time.process_time()
            peer([joined(answers) for answers in people])
            seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - start_cpu
            print(f"{name}: {seconds:.1f} s ({cpu_seconds:.1f} s of CPU)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    kinds = parser.add_subparsers(required=True)
    first, second = kinds.add_parser("accuracy"), kinds.add_parser("speed")
    for kind, run in ((first, accuracy), (second, throughput)):
        kind.add_argument("data", type=Path)
        kind.set_defaults(run=run)
    first.add_argument("--work", type=Path, required=True)
    first.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    second.add_argument("model", type=Path)
    second.add_argument("--people", type=int, nargs="+", default=[1, 10_000])
    second.add_argument("--english", action="store_true")
    second.add_argument("--peer", metavar="ENCODER", help="the encoder that MODEL came from")
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
