"""Finished fits' held-out estimates, kept so that a run can resume. No text or weight is stored."""

import hashlib
import json
from pathlib import Path

import numpy as np

from inference.errors import UserError
from inference.files import atomic_file
from inference.statistics.agreement import Scores
from training.scales.paper.fitting import Study
from training.scales.paper.grid import Fit

# Part of each file's name, so a fit made in another way is never taken for one of these.
_FORMAT = 1


class FitStore:
    def __init__(self, folder: Path, study: Study) -> None:
        try:
            folder.mkdir(0o700, exist_ok=True)
        except OSError as error:
            raise UserError(
                f"Finished fits cannot be kept in {folder} ({error.strerror}). "
                "Choose another folder with --fits."
            ) from None
        self.folder = folder
        data = [study.people, study.scores.tolist(), study.folds.tolist()]
        self._study = _digest([_FORMAT, study.fingerprint, study.seed, data])

    def load(self, job: Fit) -> Scores | None:
        try:
            with np.load(self._path(job), allow_pickle=False) as arrays:
                return np.asarray(arrays["estimates"])
        except Exception:  # absent or damaged; numpy, zipfile and zlib share no base class
            return None

    def save(self, job: Fit, estimates: Scores) -> None:
        with atomic_file(self._path(job)) as unfinished:
            np.savez_compressed(unfinished, estimates=estimates)

    def _path(self, job: Fit) -> Path:
        name = _digest([self._study, job.text, sorted(job.held_out), job.setting])
        return self.folder / f"{name}.npz"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]
