"""What training may see of the variants."""

import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from inference.model.folder import REPORT
from inference.rubric import Item, Question
from tests.augmentation.phrasebook import RETURNS
from training.grading import build, paper, recipe
from training.grading.examples import Examples, Variants
from training.grading.trial import Workshop


@pytest.fixture
def fits(admin, monkeypatch):
    """For each real fit: the token ids that it trained on, and the answers it was then tried on."""
    found, observe = [], Workshop.observe

    def watch_fit(module, fit):
        def watched(network, texts, loss, schedule, *rest, **named):
            found.append({"trained": [tuple(tokens.ids) for tokens in texts]})
            fit(network, texts, loss, replace(schedule, epochs=1), *rest, **named)

        monkeypatch.setattr(module, "fit", watched)

    def watch_observe(self, tables, examples, rows):
        found[-1]["held_out"] = [examples.answers[row] for row in rows]
        found[-1]["tokenizer"] = self.pretrained.tokenizer
        return observe(self, tables, examples, rows)

    watch_fit(recipe, recipe.fit)
    watch_fit(paper, paper.fit)
    monkeypatch.setattr(Workshop, "observe", watch_observe)
    return found


@pytest.mark.parametrize(
    ("way", "name", "folds"), [("sheet", "default", 5), ("--augment", "paper", 1)]
)
def test_variants_train_in_their_sources_fold_and_are_never_validated_on(
    admin, fits, monkeypatch, way, name, folds
):
    assert admin.augment("--band", -1, 1) == 0
    rows = [row for row in admin.read(admin.out) if row["解答"] and row["A"]]
    originals = {row["番号"]: row["解答"] for row in rows if not row["pivot"]}
    results, build_model = [], build.build_model
    monkeypatch.setattr(build, "build_model", lambda *a: results.extend(build_model(*a)) or results)
    given = [admin.out] if way == "sheet" else [admin.sheet, way, "--band", -1, 1]
    assert admin.finetune(*given, "--recipe", name) == 0

    assert len(fits) == 2 * folds
    for plain, augmented in zip(fits[:folds], fits[folds:], strict=True):
        assert plain["held_out"] == augmented["held_out"]
        assert set(plain["held_out"]) < set(originals.values())
        allowed = [row for row in rows if originals[row["source_id"]] not in plain["held_out"]]
        for fit, wanted in ((plain, [r for r in allowed if not r["pivot"]]), (augmented, allowed)):
            texts = fit["tokenizer"].encode([row["解答"] for row in wanted])
            assert sorted(fit["trained"]) == sorted(tuple(tokens.ids) for tokens in texts)

    ((item,),) = (result.items for result in results)
    held_out = [answer for fit in fits[:folds] for answer in fit["held_out"]]
    assert sorted(originals[name] for name in item.ids) == sorted(held_out)
    report = (admin.model / REPORT).read_text(encoding="utf-8")
    choice, with_them, without = re.search(
        r"The 48 back-translated variants were (used|not used)\D+?(-?\d\.\d+)\D+?(-?\d\.\d+)",
        report,
    ).groups()
    assert with_them == without or (choice == "used") == (float(with_them) > float(without))
    assert not any(text in report for texts in RETURNS.values() for text in texts if text)
    assert admin.files() == {admin.out.name, admin.model.name}


@pytest.mark.parametrize(
    ("kappas", "count", "expected"),
    [
        ([0.7, 0.7], 1, "were used"),
        ([0.7, 0.69], 1, "were not used"),
        ([0.7], 0, "none was used"),
    ],
)
def test_the_choice_follows_the_held_out_agreement(monkeypatch, kappas, count, expected):
    scores = np.array([[0.0], [2.0]])
    question = Question(name="Q", column="answer", items=[Item(name="A", points=2)])
    variants = Variants(["c"] * count, np.zeros(count, np.intp), scores[:count])
    examples = Examples(question, ["1", "2"], ["a", "b"], scores, scores, variants)

    def trial(workshop, given, progress):
        return SimpleNamespace(given=given, rows=[0, 1], float32=[], marks=list)

    monkeypatch.setitem(build._RECIPES, "default", trial)
    monkeypatch.setattr(build, "mean_kappa", lambda *_: kappas.pop(0))
    chosen, (note,) = build._best_trial(None, examples, "default")
    assert expected in note
    assert (chosen.given.variants is not None) == (expected == "were used")
