from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse, stats

from inference.scales.info import read_scale_model
from inference.statistics.correlation import correlate, correlate_by_fold
from tests.csv_rows import read_rows
from tests.scales.support import COLUMNS, sample_of
from training.encoder.pretrained import Pretrained
from training.scales import ridge
from training.scales.calibrate import Calibrator, conformal_margin
from training.scales.frozen import cross_validate, default_trial, frozen_network, measure_sample
from training.scales.regression import fit_regression


@pytest.fixture(scope="module")
def sample(sheet):
    return sample_of(sheet, *COLUMNS, "--targets", "SCS")


@pytest.fixture(scope="module")
def measures(sample, encoder):
    pretrained = Pretrained(str(encoder))
    return measure_sample(sample, pretrained, frozen_network(pretrained, None))


def test_a_folds_estimates_owe_nothing_to_its_scores(sample, measures):
    folds = np.arange(120) % 5
    changed = np.where(folds[:, None] == 0, 6 - sample.scores, sample.scores)
    first, second = (cross_validate(measures, s, folds, None) for s in (sample.scores, changed))
    pairs = [*zip(first.single_prompts, second.single_prompts, strict=True)]
    pairs.append((first.held_out((True,) * 3), second.held_out((True,) * 3)))
    for before, after in pairs:
        assert np.array_equal(before[folds == 0], after[folds == 0])
        assert not np.allclose(before[folds == 1], after[folds == 1])


def test_a_fit_owes_nothing_to_other_peoples_texts(sample, measures):
    order = np.r_[:80, [119] * 40]
    others = replace(
        measures, meanings=measures.meanings[:, order], ngrams=[n[order] for n in measures.ngrams]
    )
    first, second = (fit_regression(m, sample.scores, np.arange(80)) for m in (measures, others))
    assert np.array_equal(first.estimate(measures), second.estimate(measures))


def test_the_exported_model_is_the_one_that_was_fitted(sample, measures, estimator):
    fitted = fit_regression(measures, sample.scores, np.arange(120)).estimate(measures)
    exported = estimator.estimate(sample.people).values[:, 0, :1]
    assert np.abs(exported - fitted.clip(1, 5)).max() < 0.05


def test_gaps_in_answers_and_scores_cost_only_those_cells(sample, encoder):
    people = [
        (a, "" if n % 2 else b, c if n % 3 else " ") for n, (a, b, c) in enumerate(sample.people)
    ]
    scores = np.c_[sample.scores, np.where(np.arange(120) % 4, 10 * sample.scores[:, 0], np.nan)]
    gappy = replace(sample, people=people, scores=scores, limits=[(1, 5), (10, 50)])
    trial = default_trial(gappy, Pretrained(str(encoder)), 0, layers=1)
    calibrator = Calibrator(gappy, trial)
    for scale in range(2):
        values = calibrator.out_of_fold(scale)
        assert not np.isnan(values).any()
        assert correlate(values[:, 0], scores[:, scale]).r > 0.4
        assert len(calibrator.calibrations(scale)) == 7
    assert np.isnan(trial.single_prompts[1][1::2]).all()


def test_the_report_and_the_export_agree_and_the_folder_names_nobody(model, sheet):
    rows = [row for row in read_rows(Path(f"{model}-out-of-fold.csv")) if row["scale"] == "SCS"]
    column = {name: np.array([row[name] for row in rows], float) for name in list(rows[0])[2:-1]}
    report = (model / "report.html").read_text(encoding="utf-8")
    tables = report.split("<table>")
    for name in ("estimate", "estimate_from_1", "estimate_from_2", "estimate_from_3"):
        folds = (column["fold"] == fold for fold in range(1, 6))
        r = np.mean([stats.pearsonr(column["score"][f], column[name][f])[0] for f in folds])
        assert f"<b>{r:.2f}</b>" in tables[1].split("<tr>")[2]
    for line, name in zip(tables[2].split("<tr>")[2:4], ("score", "estimate"), strict=True):
        assert f"<b>{stats.pearsonr(column[name], column['SWLS'])[0]:.2f}</b>" in line
    assert report.count("data:image/png") == 7 and "SCS1 (R), SCS2 (R), SCS3," in report
    assert [p.min_characters for p in read_scale_model(model).spec.prompts] == [40] * 3
    for file in model.iterdir():
        assert b"demo001" not in file.read_bytes()
        assert read_rows(sheet)[0]["回答1"].encode() not in file.read_bytes()


def centred_group(values):
    return ridge.Group(values, np.ones((values.shape[0], 1)), np.asarray(values.mean(0))[None])


def test_ridge_finds_the_group_that_matters_at_any_size(monkeypatch):
    random = np.random.default_rng(0)
    useful, truth = random.normal(3, 1, (300, 5)), np.array([2.0, -1, 0, 1, 3])
    useless = sparse.random_array((300, 400), density=0.05, format="csr", rng=random)
    groups = list(map(centred_group, (useful, useless, np.ones((300, 2)))))
    scores = (useful @ truth + random.normal(size=300))[:, None]
    centred = useless.toarray() - useless.mean(0)
    assert np.allclose(groups[1].gram(), centred @ centred.T)
    direct = ridge.fit_ridge(groups, scores)
    monkeypatch.setattr(ridge, "TUNING_PEOPLE", 150)
    for weights in (direct, ridge.fit_ridge(groups, scores)):
        assert np.allclose(weights[0][:, 0], truth, atol=0.2)
        assert (centred @ weights[1]).std() < 0.4 and not weights[2].any()


def test_the_margin_is_the_conformal_rank():
    assert conformal_margin(-np.arange(1.0, 100)) == 90
    assert conformal_margin(np.arange(1.0, 21)) == 19


def test_correlations_match_scipy_and_skip_gaps():
    first, noise = np.random.default_rng(0).normal(size=(2, 60))
    expected = stats.pearsonr(first[1:], (first + noise)[1:])
    noise[0] = np.nan
    found = correlate(first, first + noise)
    assert found == pytest.approx((expected[0], *expected.confidence_interval(), 59))
    assert np.isnan(correlate_by_fold(first, np.ones(60), np.arange(60) % 5).r)
