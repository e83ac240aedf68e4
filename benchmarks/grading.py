"""Train on each set, grade its test answers from a workbook, and compare with people's scores.

    python benchmarks/grading.py DATA --work FOLDER [--sets asap5 cesa4] [--recipe paper]

DATA holds a folder for each set, with rubric.toml, train.csv and test.csv. A set's model is kept
in FOLDER, and is not trained again. `span_A`… in test.csv give each item's true span, start:end.
"""

import argparse
import csv
from pathlib import Path

import commands
import numpy as np

from inference.grading.grader import Grader
from inference.sheets.reader import read_table
from inference.sheets.table import Table
from inference.sheets.writer import write_table
from inference.statistics.agreement import quadratic_kappa

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
ASAP = ["asap1", "asap3", "asap5", "asap7", "asap10"]


def graded(test: Table, model: Path) -> list[dict[str, str]]:
    sheet, out = model.with_suffix(".xlsx"), model.with_suffix(".csv")
    write_table(sheet, ["id", "answer"], zip(test.ids, test.texts("answer"), strict=True))
    commands.grade(sheet, model, out)
    with out.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def evidence_inside(test: Table, grader: Grader) -> str:
    """Among all marks, and among those that people gave points to."""
    question = grader.info.rubric.questions[0]
    if not all(test.has(f"span_{item.name}") for item in question.modelled_items):
        return ""
    suggestions = grader.suggest(question.name, test.texts("answer"))
    inside = []
    for item in suggestions[0]:
        for row, span, score in zip(
            suggestions, test.texts(f"span_{item}"), test.numbers(item), strict=True
        ):
            start, end = map(int, span.split(":"))
            found = row[item].evidence
            inside.append((bool(found and start <= found[0] and found[1] <= end), bool(score)))
    every, earning = np.array(inside).T
    return f"; evidence inside the span {every.mean():.1%} ({every[earning].mean():.1%} of earning)"


def measure(folder: Path, model: Path) -> tuple[float, int, int, int]:
    """The mean QWK of the items, and the numbers of marks, automatic ones and wrong ones."""
    test = read_table(folder / "test.csv", "id", ["answer"])
    rows = graded(test, model)
    kappas, automatic, wrong = [], 0, 0
    for item in dict.fromkeys(row["item"] for row in rows):
        human = dict(zip(test.ids, test.numbers(item), strict=True))
        marks = [row for row in rows if row["item"] == item]
        given = np.array([human[row["id"]] for row in marks])
        suggested = np.array([float(row["suggested"] or 0) for row in marks])
        settled = np.array([row["status"] == "auto" for row in marks])
        kappas.append(quadratic_kappa(given, suggested))
        automatic, wrong = automatic + settled.sum(), wrong + (given != suggested)[settled].sum()
    grader = Grader(model)
    print(
        f"{folder.name}: QWK {np.mean(kappas):.3f} ({grader.precision}); automatic {automatic} of "
        f"{len(rows)}, {wrong} wrong{evidence_inside(test, grader)}",
        flush=True,
    )
    return float(np.mean(kappas)), len(rows), automatic, wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--sets", nargs="+", default=ASAP)
    parser.add_argument("--encoder", default=ENGLISH)
    parser.add_argument("--recipe", default="default")
    parser.add_argument("--train", default="train.csv")
    args = parser.parse_args()
    results = []
    for name in args.sets:
        folder, model = args.data / name, args.work / name
        if not model.exists():
            options = "--encoder", args.encoder, "--recipe", args.recipe
            cost = commands.finetune(folder / args.train, folder / "rubric.toml", model, *options)
            print(f"{name}: trained in {cost}", flush=True)
        results.append(measure(folder, model))
    kappa, marks, automatic, wrong = np.sum(results, axis=0)
    print(
        f"mean QWK {kappa / len(results):.3f}; settled automatically {automatic / marks:.1%}, "
        f"of which wrong {wrong / max(1, automatic):.1%}"
    )


if __name__ == "__main__":
    main()
