"""Runs the nested cross-validation for each text."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inference.progress import progress_bar
from inference.scales.answers import Pattern, joined
from inference.statistics.agreement import Scores
from inference.statistics.correlation import correlate
from training.scales.paper.fitting import Study, held_out_estimates, seconds_per_person, texts_read
from training.scales.paper.grid import FOLDS, Fit, Setting, best_setting, inner_fits
from training.scales.paper.store import FitStore
from training.scales.paper.workers import Workers


@dataclass(frozen=True)
class Outcome:
    # The setting that each outer fold chose, and the best on all twenty inner splits.
    chosen: list[Setting]
    overall: Setting
    # Out-of-fold estimates [people, scales], for each text that the outer fits read.
    estimates: dict[Pattern, Scores]


class NestedValidation:
    def __init__(self, study: Study, grid: Sequence[Setting], store: FitStore) -> None:
        self._study, self._grid, self._store = study, grid, store
        self._results: dict[Fit, Scores] = {}

    def run(self, texts: Sequence[Pattern], workers: Workers) -> dict[Pattern, Outcome]:
        """The first text is the joined one."""
        inner = [job for text in texts for job in inner_fits(text, self._grid)]
        self._announce(texts, inner, workers)
        self._finish(inner, workers, "Inner fits")
        outer = {
            text: [Fit(text, frozenset([k]), self._best(text, [k])) for k in range(FOLDS)]
            for text in texts
        }
        self._finish([job for jobs in outer.values() for job in jobs], workers, "Outer fits")
        return {text: self._outcome(text, jobs) for text, jobs in outer.items()}

    def _best(self, text: Pattern, outer: Sequence[int]) -> Setting:
        def mean_r(job: Fit, fold: int) -> float:
            rows = self._study.folds == fold
            columns = zip(self._study.scores[rows].T, self._results[job][0, rows].T, strict=True)
            return float(np.nan_to_num([correlate(*pair).r for pair in columns]).mean())

        return best_setting(text, self._grid, outer, mean_r)

    def _outcome(self, text: Pattern, jobs: Sequence[Fit]) -> Outcome:
        by_fold = np.array([self._results[job] for job in jobs])
        own = by_fold[self._study.folds, :, np.arange(len(self._study.folds))].swapaxes(0, 1)
        return Outcome(
            chosen=[job.setting for job in jobs],
            overall=self._best(text, range(FOLDS)),
            estimates=dict(zip(texts_read(jobs[0]), own, strict=True)),
        )

    def _pending(self, jobs: Sequence[Fit]) -> list[Fit]:
        for job in jobs:
            if job not in self._results and (kept := self._store.load(job)) is not None:
                self._results[job] = kept
        return [job for job in jobs if job not in self._results]

    def _finish(self, jobs: Sequence[Fit], workers: Workers, label: str) -> None:
        costs = self._costs(self._pending(jobs))
        done, total = 0, sum(costs.values())
        with progress_bar(label) as progress:
            for job, estimates in workers.run(held_out_estimates, list(costs)):
                self._store.save(job, estimates)
                self._results[job] = estimates
                done += costs[job]
                progress(done, total)

    def _costs(self, jobs: Sequence[Fit]) -> dict[Fit, int]:
        """In characters trained on. Reading a held-out text costs a third of training on it."""
        sizes = {text: self._characters(text) for text in {job.text for job in jobs}}
        costs = {}
        for job in jobs:
            unseen = len(job.held_out) / FOLDS
            costs[job] = round(sizes[job.text] * ((1 - unseen) * job.setting.epochs + unseen / 3))
        return costs

    def _characters(self, text: Pattern) -> int:
        return sum(len(joined(answers, text)) for answers in self._study.people)

    def _announce(self, texts: Sequence[Pattern], inner: Sequence[Fit], workers: Workers) -> None:
        pending, each = self._pending(inner), len(inner) // len(texts) + FOLDS
        print(
            f"{each * len(texts)} fits ({each} for each text) and the final model; "
            f"{len(inner) - len(pending)} inner fits are already in {self._store.folder}",
            file=sys.stderr,
        )
        typical = sorted(self._grid, key=lambda setting: setting.epochs)[len(self._grid) // 2]
        outer = [Fit(text, frozenset([k]), typical) for text in texts for k in range(FOLDS)]
        final = Fit(texts[0], frozenset(), typical)
        ((_, pace),) = workers.run(seconds_per_person, [final])
        spread = sum(self._costs([*pending, *outer]).values()) / max(1, workers.count)
        people = (spread + self._costs([final])[final]) / self._characters(texts[0])
        seconds = pace * people * len(self._study.people)
        print(
            f"Expected time: about {_duration(seconds)} on {workers.count} worker"
            + "s" * (workers.count != 1),
            file=sys.stderr,
        )


def _duration(seconds: float) -> str:
    if seconds < 2 * 3600:
        return f"{max(1, round(seconds / 60))} min"
    return f"{seconds / 3600:.0f} hours" if seconds < 3 * 86400 else f"{seconds / 86400:.0f} days"
