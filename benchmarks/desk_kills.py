"""Kill a marking process at random moments, and count the acknowledged marks that were lost.

    python -m benchmarks.desk_kills [--kills 200]

Needs fork, so it does not run on Windows.
"""

import argparse
import os
import random
import signal
import struct
import tempfile
import time
from pathlib import Path
from typing import NamedTuple, NoReturn

from inference.exam.exam import Exam
from inference.exam.intake import Submissions, new_exam, save_new, starter_rubric
from inference.exam.marking import give_score

ANSWERS, GROUP = 500, 5
_NUMBER = struct.Struct("q")


class Outcome(NamedTuple):
    acknowledged: int
    lost: int
    # Steps of which only a part was saved.
    torn: int
    # Kills that left a transaction half written, for the next opener to roll back.
    mid_write: int


def _step(number: int) -> tuple[range, int]:
    start = number * GROUP % ANSWERS
    return range(start, start + GROUP), number % 3


def _mark_until_killed(path: Path, first: int, pipe: int) -> NoReturn:
    try:
        exam = Exam.open(path)
        for number in range(first, 10**9):
            give_score(exam, exam.keys[0], *_step(number))
            # Where the window would show the next answer.
            os.write(pipe, _NUMBER.pack(number))
    finally:
        os._exit(1)


def kill_while_marking(folder: Path, kills: int) -> Outcome:
    path, rng = folder / "exam.marutsuke", random.Random(0)
    rubric, names = starter_rubric("id", ["answer"]), [str(n) for n in range(ANSWERS)]
    save_new(new_exam(rubric, Submissions("", names, {rubric.questions[0].name: names})), path)
    saved = acknowledged = lost = torn = mid_write = 0
    for kill in range(kills):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            _mark_until_killed(path, saved, writing)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            # One kill in five may fall while the file is being opened.
            heard = pipe.read(_NUMBER.size) if kill % 5 else b""
            time.sleep(rng.uniform(0, 0.1))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL, "the child failed by itself"
            heard += pipe.read()
        journal = path.with_name(f"{path.name}-journal")
        mid_write += journal.exists() and any(journal.read_bytes()[:8])
        promised = saved + len(heard) // _NUMBER.size
        with Exam.open(path) as exam:
            assert exam.store.database.rows("PRAGMA integrity_check") == [("ok",)]
            now = len(exam.store.steps()) - 1
            torn += exam.store.change_count() != now * GROUP
            scores = exam.marks(exam.keys[0]).score
            recent = map(_step, range(max(0, now - ANSWERS // GROUP), now))
            wrong = sum((scores[list(answers)] != score).any() for answers, score in recent)
        acknowledged += promised - saved
        lost += max(0, promised - now) + int(wrong)
        saved = now
    return Outcome(acknowledged, lost, torn, mid_write)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    with tempfile.TemporaryDirectory() as scratch:
        print(kill_while_marking(Path(scratch), parser.parse_args().kills))
