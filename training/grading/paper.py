"""Kasuga and Urano's recipe: a [CLS] classifier for each item. It is the benchmark's baseline."""

from collections.abc import Callable
from itertools import count

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from inference.grading.routing import class_estimates
from inference.grading.spec import ItemSpec
from inference.model.graphs import EncoderSpec
from inference.model.tokenizer import Tokens
from inference.progress import Progress
from training.encoder.loop import Rows, Schedule, fit, predict
from training.encoder.network import ClsHead, Network
from training.encoder.pretrained import Pretrained
from training.folds import assign_folds
from training.grading.calibrate import calibrate, observed_levels
from training.grading.examples import Examples
from training.grading.tables import fit_tables
from training.grading.trial import Trial, Workshop
from training.grading.wording import Floats

SCHEDULE = Schedule(learning_rate=1e-5, epochs=10)


def paper_split(examples: Examples, seed: int) -> tuple[Rows, Rows]:
    """80% to train on and 20% to validate on, split before any variant is added."""
    folds = assign_folds(examples.answers, np.nansum(examples.scores, 1), 5, seed)
    return np.flatnonzero(folds != 0), np.flatnonzero(folds == 0)


def class_scores(examples: Examples, position: int) -> list[float]:
    """Incorrect, partial if there is any (suggested as its middle score), and correct."""
    points, scores = examples.question.modelled_items[position].points, examples.scores[:, position]
    partial = np.sort(scores[(scores > 0) & (scores < points)])
    return [0.0, *partial[len(partial) // 2 :][:1].tolist(), points]


def fit_paper(
    pretrained: Pretrained,
    examples: Examples,
    position: int,
    seed: int,
    after_step: Callable[[], None] = lambda: None,
) -> Network:
    """One item's classifier, as of the epoch with the lowest validation loss."""
    classes = class_scores(examples, position)

    def labelled(answers: list[str], scores: Floats) -> tuple[list[Tokens], Tensor]:
        marked = np.flatnonzero(~np.isnan(scores[:, position]))
        given = scores[marked, position]
        labels = np.where(given == classes[-1], len(classes) - 1, given > 0)
        return pretrained.encode_to_fit([answers[row] for row in marked]), torch.tensor(labels)

    rows, held_out = paper_split(examples, seed)
    texts, labels = labelled(*examples.for_training(rows))
    unseen, unseen_labels = labelled(*examples.without_variants().for_training(held_out))
    torch.manual_seed(seed)
    head = ClsHead(pretrained.config.hidden_size, len(classes))
    network = Network(pretrained.fresh_encoder(train_embeddings=True), head)
    lowest, best = np.inf, {}

    def keep_if_best() -> None:
        nonlocal lowest, best
        loss = float(cross_entropy(torch.from_numpy(predict(network, unseen)), unseen_labels))
        if loss < lowest:
            lowest, best = loss, network.trained_weights()

    def loss(batch: Rows, outputs: Tensor, attention: Tensor) -> Tensor:
        return cross_entropy(outputs, labels[batch].to(outputs.device))

    fit(network, texts, loss, SCHEDULE, seed, after_step=after_step, after_epoch=keep_if_best)
    network.load_state_dict(best, strict=False)
    return network


def paper_trial(workshop: Workshop, examples: Examples, progress: Progress) -> Trial:
    pretrained, seed = workshop.pretrained, workshop.seed
    rows, held_out = paper_split(examples, seed)
    unseen = pretrained.encode_to_fit([examples.answers[row] for row in held_out])
    marked = (~np.isnan(examples.for_training(rows)[1])).sum(0)
    steps, done = sum(map(SCHEDULE.steps, marked)), count(1)
    networks, outputs, items = [], [], []
    for position, item in enumerate(examples.question.modelled_items):
        network = fit_paper(
            pretrained, examples, position, seed, lambda: progress(next(done), steps)
        )
        logits = workshop.exporter(network).read(network, unseen).outputs
        classes, scores = class_scores(examples, position), examples.scores[:, position]
        estimates = class_estimates(logits, classes)
        calibration = calibrate(observed_levels(item, scores), estimates, scores[held_out])
        items.append(ItemSpec(name=item.name, class_scores=classes, calibration=calibration))
        networks.append(network)
        outputs.append(logits)

    def export(name: str, with_int8: bool) -> list[EncoderSpec]:
        return [
            workshop.exporter(network).export(network, f"{name}-{number}")
            for number, network in enumerate(networks, 1)
        ]

    # Only to tell unfamiliar answers: this recipe's estimate is the classifier's alone.
    tables = fit_tables(examples, rows, pretrained.tokenizer)
    seen = workshop.observe(tables, examples, held_out)
    return Trial(items, 1.0, tables, held_out, seen, outputs, None, export)
