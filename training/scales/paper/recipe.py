"""The paper's recipe, from the sample to the final model."""

from argparse import Namespace
from itertools import count, product
from pathlib import Path

import numpy as np
import torch

from inference.language import localized
from inference.progress import progress_bar
from inference.scales.answers import joined
from inference.scales.spec import Standardisation
from training.encoder.loop import Schedule
from training.folds import assign_folds
from training.scales.paper.fitting import Study, load_encoder, train
from training.scales.paper.grid import FOLDS, Fit, Setting
from training.scales.paper.nested import NestedValidation
from training.scales.paper.store import FitStore
from training.scales.paper.workers import on_cluster, on_this_machine
from training.scales.sample import Sample
from training.scales.trial import Trial


def new_study(sample: Sample, encoder: str, seed: int) -> Study:
    # A worker's working folder is not ours.
    encoder = str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder
    texts = [joined(answers) for answers in sample.people]
    folds = assign_folds(texts, np.zeros(len(texts)), FOLDS, seed)
    return Study(encoder, load_encoder(encoder)[1], sample.people, sample.scores, folds, seed)


def paper_trial(study: Study, args: Namespace, fits: Path) -> Trial:
    settings = product(args.grid_rates, args.grid_batches, args.grid_epochs)
    grid = list(dict.fromkeys(Setting(*values) for values in settings))
    prompts = range(len(args.texts))
    whole = tuple(True for _ in prompts)
    alone = [tuple(other == prompt for other in prompts) for prompt in prompts]
    alone = [] if args.joined_only or alone == [whole] else alone
    validation = NestedValidation(study, grid, FitStore(fits, study))
    with (
        on_cluster(study, args.scheduler)
        if args.scheduler
        else on_this_machine(study, torch.cuda.device_count())
    ) as workers:
        outcomes = validation.run([whole, *alone], workers)
    outcome = outcomes[whole]
    final = Fit(whole, frozenset(), outcome.overall)
    steps, done = Schedule(**final.setting._asdict()).steps(len(study.people)), count(1)
    with progress_bar("Final model") as progress:
        network = train(study, final, lambda: progress(min(steps, next(done)), steps))
    means, spreads = study.standardisation(final)
    notes = [
        localized(
            f"Fine-tuning under nested cross-validation, with {len(grid)} settings.",
            f"{len(grid)} 通りの設定による、入れ子型交差検証のファインチューニングです。",
        ),
        *(
            localized(f"Outer fold {fold} chose {setting}.", f"外側の分割 {fold}：{setting}")
            for fold, setting in enumerate(outcome.chosen, 1)
        ),
        localized(f"The final model uses {final.setting}.", f"最終モデル：{final.setting}"),
    ]
    return Trial(
        folds=study.folds,
        held_out=outcome.estimates.__getitem__,
        single_prompts=[outcomes[text].estimates[text] for text in alone],
        network=network,
        readout=Standardisation(means=means.tolist(), spreads=spreads.tolist()),
        notes=notes,
    )
