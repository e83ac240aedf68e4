import os
import subprocess
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from inference.errors import UserError
from inference.scales.estimator import Estimator
from inference.scales.info import read_scale_model
from tests.csv_rows import read_rows
from tests.scales.support import COLUMNS, HARSH, KIND, sample_of, train
from training.scales.demo import write_people
from training.scales.paper import grid
from training.scales.paper.fitting import held_out_estimates
from training.scales.paper.grid import Fit, Setting, inner_fits
from training.scales.paper.nested import NestedValidation
from training.scales.paper.recipe import new_study
from training.scales.paper.store import FitStore
from training.scales.paper.workers import Workers, on_cluster, on_this_machine

JOINED = (True, True, True)
GRID = [Setting(1e-3, 8, 1), Setting(3e-3, 16, 1)]


@pytest.fixture(scope="module")
def small_sheet(tmp_path_factory):
    path = tmp_path_factory.mktemp("paper") / "people.csv"
    write_people(path, 30, seed=0)
    return path


@pytest.fixture(scope="module")
def study(small_sheet, encoder):
    return new_study(sample_of(small_sheet, *COLUMNS, "--targets", "SCS"), str(encoder), 0)


def validate(study, store, workers):
    return NestedValidation(study, GRID, store).run([JOINED], workers)[JOINED]


@pytest.fixture(scope="module")
def outcome(study, tmp_path_factory):
    return validate(study, FitStore(tmp_path_factory.mktemp("fits"), study), Workers(study))


def same(first, second):
    close = np.allclose(first.estimates[JOINED], second.estimates[JOINED], atol=1e-5)
    return close and (first.chosen, first.overall) == (second.chosen, second.overall)


class WatchedStore(FitStore):
    """Calls back once, after its third save."""

    saved, on_third = 0, staticmethod(lambda: None)

    def save(self, job, estimates):
        super().save(job, estimates)
        self.saved += 1
        if self.saved == 3:
            self.on_third()


def test_the_papers_grid_needs_405_fits():
    settings = list(product(grid.LEARNING_RATES, grid.BATCH_SIZES, grid.EPOCHS))
    assert len(settings) * 5 * 4 + 5 == 805
    assert len(set(inner_fits(JOINED, settings))) + grid.FOLDS == 405


def test_shared_fits_give_what_the_protocol_as_written_gives(study, outcome):
    def estimates(outer, inner, setting):
        """Trained afresh, with the outer fold's people removed from the study outright."""
        kept = np.flatnonzero(study.folds != outer)
        people = [study.people[row] for row in kept]
        part = replace(study, people=people, scores=study.scores[kept], folds=study.folds[kept])
        found = held_out_estimates(part, Fit(JOINED, frozenset([outer, inner]), setting))
        return found[0, part.folds == inner, 0]

    def inner_r(outer, setting):
        return sum(
            stats.pearsonr(estimates(outer, k, setting), study.scores[study.folds == k, 0])[0]
            for k in range(5)
            if k != outer
        )

    for outer in range(5):
        best = GRID[np.argmax([inner_r(outer, setting) for setting in GRID])]
        assert outcome.chosen[outer] == best
        tested = held_out_estimates(study, Fit(JOINED, frozenset([outer]), best))[0]
        rows = study.folds == outer
        assert np.array_equal(outcome.estimates[JOINED][rows], tested[rows])
    assert len(set(outcome.chosen)) == 2


def test_an_interrupted_run_resumes(study, outcome, tmp_path, capsys):
    def interrupt():
        raise KeyboardInterrupt

    first, second = WatchedStore(tmp_path, study), WatchedStore(tmp_path, study)
    first.on_third = interrupt
    with pytest.raises(KeyboardInterrupt):
        validate(study, first, Workers(study))
    assert "Expected time: about" in capsys.readouterr().err
    next(tmp_path.glob("*.npz")).write_bytes(b"PK\3\4 cut short")
    assert same(validate(study, second, Workers(study)), outcome)
    assert second.saved == 25 - 2
    job = inner_fits(JOINED, GRID)[0]
    for change in ({"seed": 1}, {"scores": study.scores + 1}, {"fingerprint": "another"}):
        assert FitStore(tmp_path, replace(study, **change)).load(job) is None


def test_a_workers_log_could_show_no_answer(study):
    assert study.people[0][0] not in repr(study)


def test_a_workers_other_encoder_is_refused(study):
    with pytest.raises(UserError, match="differs"):
        held_out_estimates(replace(study, fingerprint="another"), inner_fits(JOINED, GRID)[0])


def test_a_process_for_each_device_gives_the_same(study, outcome, tmp_path):
    with on_this_machine(study, 2) as workers:
        assert same(validate(study, FitStore(tmp_path, study), workers), outcome)


def test_a_cluster_that_loses_a_worker_gives_the_same(study, outcome, tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, silence_logs=50, **local) as cluster:
        command = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address]
        command += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
        command += ["--no-nanny", "--nthreads", "1", "--local-directory", str(tmp_path / "dask")]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        started = [
            subprocess.Popen([*command, "--name", str(n)], env=environment) for n in range(2)
        ]

        def kill_the_busier():
            busier = max(cluster.scheduler.workers.values(), key=lambda w: len(w.processing))
            assert busier.processing
            started[int(busier.name)].kill()

        store = WatchedStore(tmp_path / "fits", study)
        store.on_third = kill_the_busier
        try:
            cluster.wait_for_workers(2, timeout=120)
            with on_cluster(study, cluster.scheduler_address) as workers:
                assert workers.count == 2
                assert same(validate(study, store, workers), outcome)
            assert [process.poll() for process in started].count(None) == 1
        finally:
            for process in started:
                process.kill()
                process.wait()


def test_the_command_makes_a_model_and_table_2(small_sheet, encoder, tmp_path, capsys):
    options = ["--recipe", "paper", "--grid-rates", "2e-3", "--grid-batches", 8, "--grid-epochs", 1]
    options += ["--encoder", encoder, "--targets", "SCS", "isolation", "--demonstration"]
    assert train(small_sheet, tmp_path / "model", *COLUMNS, *options) == 0
    assert "60 fits (15 for each text)" in capsys.readouterr().err
    assert len(list((tmp_path / "model-fits").iterdir())) == 60
    report = (tmp_path / "model/report.html").read_text(encoding="utf-8")
    assert "3. 回答3" in report and "no validity" in report
    assert "Outer fold 5 chose learning rate 0.002, batch 8, epochs 1" in report
    rows = read_rows(tmp_path / "model-out-of-fold.csv")
    assert len(rows) == 60 and all(
        r["estimate_from_3"] and "no validity" in r["note"] for r in rows
    )
    estimator = Estimator(read_scale_model(tmp_path / "model"))
    values = estimator.estimate([[KIND * 9, HARSH, ""], [KIND] * 3]).values
    assert values.shape == (2, 2, 3) and (np.abs(values[..., 0] - 3) < 1).all()
