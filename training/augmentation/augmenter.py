"""Carries out a plan: translate, measure, select."""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice

import numpy as np

from inference.progress import progress_bar
from training.augmentation.defects import defect
from training.augmentation.languages import SOURCE_LANGUAGES
from training.augmentation.options import VARIANTS_PER_ANSWER, Options
from training.augmentation.outcome import Outcome
from training.augmentation.plan import Plan
from training.augmentation.round_trips import RoundTrip, round_trips
from training.augmentation.selection import (
    Candidate,
    default_band,
    quotas,
    select_balanced,
    select_fixed,
    select_similar,
)
from training.augmentation.similarity import cls_vectors, usual_similarity
from training.augmentation.translator import Translator
from training.encoder.device import best_device
from training.encoder.pretrained import Pretrained
from training.grading.examples import Examples
from training.grading.wording import Floats

# For each answer, one through each pivot.
Trips = Sequence[Sequence[RoundTrip]]


def augment(plan: Plan, pretrained: Pretrained) -> list[Outcome]:
    outcomes = []
    for route, trips in zip(plan.routes, translate_plan(plan), strict=True):
        vectors = measure(pretrained, route.examples, trips)
        outcomes.append(select(plan.options, route.examples, trips, vectors))
    return outcomes


def translate_plan(plan: Plan) -> list[Trips]:
    for route in plan.routes:
        print(
            f"{route.examples.question.name}: {SOURCE_LANGUAGES[route.language]} through "
            f"{' '.join(route.pivots)}, with {plan.options.translator} on the "
            f"{'CPU' if best_device().type == 'cpu' else 'GPU'}",
            file=sys.stderr,
        )
    print(
        f"Resuming with the translations in {plan.cache.folder}"
        if plan.cache.folder.exists()
        else f"If this run stops, the same command resumes it from {plan.cache.folder}",
        file=sys.stderr,
    )
    # A run whose translations are all cached loads no translator.
    translator = cache(lambda: Translator(plan.translator, plan.family))
    answers = [(a, r.language, r.pivots) for r in plan.routes for a in r.examples.answers]
    with progress_bar("Translating") as progress:
        trips = iter(
            round_trips(answers, lambda jobs: translator().translate(jobs), plan.cache, progress)
        )
    return [list(islice(trips, len(route.examples.answers))) for route in plan.routes]


def measure(pretrained: Pretrained, examples: Examples, trips: Trips) -> dict[str, Floats]:
    texts = [*examples.answers, *(trip.text for of_answer in trips for trip in of_answer)]
    with progress_bar(f"Comparing {examples.question.name}") as progress:
        return cls_vectors(pretrained, texts, progress)


def select(
    options: Options, examples: Examples, trips: Trips, vectors: Mapping[str, Floats]
) -> Outcome:
    answers = examples.answers
    candidates = [
        Candidate(
            row, trip.pivot, trip.text, float(vectors[answer] @ vectors[trip.text]), defect(trip)
        )
        for row, answer in enumerate(answers)
        for trip in trips[row]
    ]
    count = options.variants or VARIANTS_PER_ANSWER * len(answers)
    if options.select == "fixed":
        return Outcome(examples, candidates, select_fixed(candidates), None)
    if options.select == "similarity":
        return Outcome(examples, candidates, select_similar(candidates, count), None)
    usual = usual_similarity(np.array([vectors[answer] for answer in dict.fromkeys(answers)]))
    low, high = options.band or default_band(usual)
    verdicts = select_balanced(candidates, answers, quotas(examples.scores, count), (low, high))
    return Outcome(examples, candidates, verdicts, (low, high))
