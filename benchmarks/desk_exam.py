"""A large exam for the desk's benchmark. Its suggestions are drawn at random: no model runs."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from inference import sample
from inference.exam.exam import Exam
from inference.exam.marking import give_score
from inference.exam.regrading import Model, grade_exam
from inference.exam.status import Status
from inference.exam.suggestions import ModelStamp
from inference.grading.suggestion import Reason, Suggestion
from inference.progress import Progress
from inference.sheets.reader import read_table
from inference.sheets.writer import write_table


def write_sheet(path: Path, size: int) -> None:
    """Distinct answers of about 50 characters, made of the sample exam's clauses."""
    texts = read_table(sample.MARKED, "受験番号", ["解答"]).texts("解答")
    clauses = sorted({c for text in texts for c in re.split("[、。]", text) if 5 < len(c) < 25})
    rng, answers = random.Random(0), dict[str, None]()
    while len(answers) < size:
        answers["、".join(rng.sample(clauses, rng.choice((3, 4)))) + "。"] = None
    write_table(path, ["受験番号", "解答"], ((f"{n:06}", text) for n, text in enumerate(answers)))


def mark_nearly_all(path: Path) -> None:
    """Late in the work: half of the marks were queued, and people have given 9 in 10 of those."""
    rng = random.Random(0)
    choices = [Suggestion(s, 0.8, why, (3, 14)) for s in (0, 2) for why in (None, Reason.UNSURE)]

    def suggest(name: str, texts: Sequence[str], _: Progress) -> list[dict[str, Suggestion]]:
        items = exam.rubric.question(name).items
        return [{item.name: rng.choice(choices) for item in items} for _ in texts]

    with Exam.open(path) as exam:
        stamp = ModelStamp(name="random", model_id="0", error_budget=0.05)
        grade_exam(exam, Model(stamp, exam.rubric, suggest))
        for key in exam.keys:
            queued = np.flatnonzero(exam.marks(key).where(Status.REVIEW))
            for part in range(9):
                give_score(exam, key, queued[part::10], 2 * (part % 2))
