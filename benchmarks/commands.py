"""Runs Marutsuke's commands as users do, each in a new process, and measures them. Linux only."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} s of CPU), {self.gigabytes:.2f} GB"


def python(*arguments: str | Path) -> Cost:
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            log.seek(0)
            raise SystemExit(log.read())
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e6)


def finetune(sheet: Path, rubric: Path, model: Path, *options: str) -> Cost:
    return python("-m", "training.finetune", sheet, "--rubric", rubric, "--out", model, *options)


def grade(sheet: Path, model: Path, out: Path) -> Cost:
    return python("-m", "gui", "grade", sheet, "--model", model, "--out", out)
