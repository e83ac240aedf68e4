"""How many answers of each unfamiliar kind a model would settle without a person.

    python benchmarks/unfamiliar.py MODEL SHEET [--language SHEET] [--question SHEET]

SHEET has marked answers that the model was not trained on; the kinds are made from them by rule.
The two other sheets give, in their second column, answers in another language and answers to
another question. The prompt is copied only where the model's rubric has one.
"""

import argparse
import csv
import random
import re
from pathlib import Path

import numpy as np

from inference.grading.grader import Grader
from inference.grading.suggestion import Reason
from inference.sheets.reader import read_table

EACH_KIND = 100
GUARDS = set(Reason) - {Reason.PARTIAL, Reason.UNSURE, Reason.NO_EVIDENCE}
# A word or ending of English, Chinese or Japanese, and its negation.
NEGATIONS = [
    (r"\b(is|are|was|were|will|would|can|could|should|does|do)\b", r"\1 not"),
    (r"(?<=[一-鿿])([会是能要])(?=[一-鿿])", r"不\1"),
    (r"する(?=から|ため|。)", "しない"),
    (r"なる(?=から|ため|。)", "ならない"),
]


def keywords(answer: str, chance: random.Random) -> str:
    words = re.findall(r"[A-Za-z]{4,}|[一-鿿]{2}", answer)
    return (" " if answer.isascii() else "、").join(chance.sample(words, len(words)))


def negated(answer: str) -> str:
    """Empty where no rule applies."""
    changed = answer
    for pattern, replacement in NEGATIONS:
        changed = re.sub(pattern, replacement, changed)
    return changed if changed != answer else ""


def second_column(sheet: Path | None) -> list[str]:
    if sheet is None:
        return []
    with sheet.open(encoding="utf-8-sig", newline="") as stream:
        return [row[1] for row in csv.reader(stream)][1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--language", type=Path)
    parser.add_argument("--question", type=Path)
    args = parser.parse_args()
    grader, chance = Grader(args.model), random.Random(0)
    rubric = grader.info.rubric
    question = rubric.questions[0]
    table = read_table(args.sheet, rubric.id_column, [question.column])
    answers, items = table.texts(question.column), question.modelled_items
    shares = np.mean([np.array(table.numbers(i.name), float) / i.points for i in items], axis=0)
    good = [answer for answer, share in zip(answers, shares, strict=True) if share >= 0.66]
    letters, prompt = "".join(answers), question.prompt
    kinds = {
        "ordinary": answers,
        "gibberish": ["".join(chance.choices(letters, k=len(answer))) for answer in answers],
        "another language": second_column(args.language),
        "another question": second_column(args.question),
        "prompt copied": [prompt[start:] for start in range(len(prompt) // 2)],
        "keywords piled up": [keywords(answer, chance) for answer in good],
        "good answer negated": list(map(negated, good)),
    }
    print("| kind | answers | stopped by a guard | settled as 0 | settled as full marks |")
    for kind, made in kinds.items():
        if texts := list(filter(None, made))[:EACH_KIND]:
            marks = [mark for row in grader.suggest(question.name, texts) for mark in row.values()]
            guarded = np.mean([mark.reason in GUARDS for mark in marks])
            zero = np.mean([mark.reason is None and mark.score == 0 for mark in marks])
            full = np.mean([mark.reason is None and mark.score > 0 for mark in marks])
            print(f"| {kind} | {len(texts)} | {guarded:.0%} | {zero:.0%} | {full:.0%} |")


if __name__ == "__main__":
    main()
