"""The whole `marutsuke grade` command beside ONNX Runtime's stock path, on the same answers.

    python benchmarks/speed.py DATA MODEL --encoder NAME [--answers 5000] [--pipeline]

The answers are distinct Japanese texts of about 46 characters, joined from the sentences of
DATA/jsts. MODEL is any grading model trained from the encoder NAME. The peers' time is only
tokenising and running one loaded classifier; ours is the command, from start to workbook.
"""

import argparse
import random
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import commands

from inference.grading.grader import Grader
from inference.sheets.reader import read_table
from inference.sheets.writer import write_table

BATCH = 32
Peer = Callable[[list[str]], object]


def japanese_answers(data: Path, count: int) -> list[str]:
    table = read_table(data / "jsts" / "test.csv", "id", ["sentence1", "sentence2"])
    sentences, chance = table.texts("sentence1") + table.texts("sentence2"), random.Random(0)
    answers: dict[str, None] = {}
    while len(answers) < count:
        answers["".join(chance.sample(sentences, 2))] = None
    return list(answers)


def peers(encoder: str, folder: Path) -> dict[str, Peer]:
    import torch
    import transformers

    from inference.model.runtime import Session
    from training.hub import locate

    source = locate(encoder, "encoder")
    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    classifier = transformers.AutoModelForSequenceClassification.from_pretrained(source).eval()
    names = ["input_ids", "attention_mask"]
    example = tokenizer(["空気が冷える。", "雲"], padding=True, return_tensors="pt")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            classifier,
            (),
            folder / "peer.onnx",
            kwargs={name: example[name] for name in names},
            dynamic_shapes={name: {0: "batch", 1: "tokens"} for name in names},
            verbose=False,
        )
    session = Session(folder / "peer.onnx", providers=["CPUExecutionProvider"])

    def stock(answers: list[str]) -> None:
        ids = sorted(tokenizer(answers)["input_ids"], key=len)
        for start in range(0, len(ids), BATCH):
            batch = tokenizer.pad({"input_ids": ids[start : start + BATCH]}, return_tensors="np")
            session.run(None, {name: batch[name] for name in names})

    pipeline = transformers.pipeline("text-classification", classifier, tokenizer=tokenizer)
    return {
        "ONNX Runtime float32, sorted by length": stock,
        "transformers pipeline": lambda answers: pipeline(answers, batch_size=BATCH),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--encoder", help="without it, no peer is run")
    parser.add_argument("--answers", type=int, nargs="+", default=[30, 5000])
    parser.add_argument("--pipeline", action="store_true", help="also run transformers' pipeline")
    args = parser.parse_args()
    grader = Grader(args.model)
    rubric, precision = grader.info.rubric, grader.precision
    question = rubric.questions[0]
    items = len(question.modelled_items)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for count in sorted(args.answers):
            answers = japanese_answers(args.data, count)
            sheet = folder / "answers.xlsx"
            write_table(sheet, [rubric.id_column, question.column], enumerate(answers))
            cost = commands.grade(sheet, args.model, folder / "results.xlsx")
            ours = count / cost.seconds
            print(f"{count:,} answers, {items} items, {precision}: {cost}, {ours:.1f} answers/s")
        if not args.encoder:
            return
        for name, peer in list(peers(args.encoder, folder).items())[: 1 + args.pipeline]:
            peer(answers[:BATCH])
            start = time.perf_counter()
            peer(answers)
            theirs = len(answers) / (time.perf_counter() - start)
            print(
                f"{name}: {theirs:.1f} answers/s for one item. Ours is {ours / theirs:.2f} times "
                f"that, and {items * ours / theirs:.2f} times a model for each of {items} items."
            )


if __name__ == "__main__":
    main()
