"""One fine-tune, as it runs here, on a GPU's process or on a cluster's worker."""

import hashlib
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from inference.errors import Cancelled, UserError
from inference.scales.answers import Answers, Pattern, joined, patterns
from inference.scales.reading import read_whole
from inference.statistics.agreement import Scores
from training.encoder.device import best_device
from training.encoder.loop import Rows, Schedule, fit, predict
from training.encoder.network import ClsHead, Network
from training.encoder.pretrained import Pretrained
from training.environment import prepare
from training.scales.paper.grid import Fit

# torch has one random generator, so fits on a worker's threads would disturb each other.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Study:
    """All that decides a fit's result, beside the fit itself."""

    encoder: str
    fingerprint: str
    # A Dask worker logs the arguments of a task that fails.
    people: Sequence[Answers] = field(repr=False)
    scores: Scores = field(repr=False)
    folds: Rows
    seed: int

    def training_rows(self, job: Fit) -> Rows:
        has_text = np.array([bool(joined(answers, job.text)) for answers in self.people])
        return np.flatnonzero(has_text & ~np.isin(self.folds, list(job.held_out)))

    def standardisation(self, job: Fit) -> tuple[Scores, Scores]:
        """From the training rows alone. It lets one grid serve scales of any range."""
        scores = self.scores[self.training_rows(job)]
        return np.nanmean(scores, 0), np.maximum(np.nanstd(scores, 0), 1e-6)


@lru_cache(maxsize=1)
def load_encoder(name: str) -> tuple[Pretrained, str]:
    """With a fingerprint of its weights and vocabulary."""
    prepare()
    pretrained = Pretrained(name)
    digest = hashlib.sha256(pretrained.tokenizer.backend.to_str().encode())
    for part, weight in pretrained.fresh_encoder(train_embeddings=False).named_parameters():
        # A pooler that the checkpoint lacks is random, and may differ between CPUs.
        if "pooler" not in part:
            digest.update(weight.detach().contiguous().numpy().data)
    return pretrained, digest.hexdigest()


def train(study: Study, job: Fit, after_step: Callable[[], None] = lambda: None) -> Network:
    pretrained, fingerprint = load_encoder(study.encoder)
    if fingerprint != study.fingerprint:
        raise UserError(
            f"A worker's copy of the encoder {study.encoder} differs from this machine's. "
            "Put the same files on every worker, and restart the workers."
        )
    rows, (mean, spread) = study.training_rows(job), study.standardisation(job)
    whole = pretrained.tokenizer.encode([joined(study.people[row], job.text) for row in rows])
    pieces = [tokens.pieces(pretrained.tokenizer.spec.window) for tokens in whole]
    owners = np.repeat(rows, list(map(len, pieces)))
    targets = torch.from_numpy((study.scores[owners] - mean) / spread).float()

    def mean_squared_error(batch: Rows, outputs: Tensor, _: Tensor) -> Tensor:
        wanted = targets[batch].to(outputs.device)
        return (outputs - wanted)[~wanted.isnan()].square().mean()

    torch.manual_seed(study.seed)
    head = ClsHead(pretrained.config.hidden_size, study.scores.shape[1])
    network = Network(pretrained.fresh_encoder(train_embeddings=True), head)
    schedule = Schedule(**job.setting._asdict(), warmup=0.1)
    texts = [piece for parts in pieces for piece in parts]
    fit(network, texts, mean_squared_error, schedule, study.seed, after_step=after_step)
    return network


def texts_read(job: Fit) -> list[Pattern]:
    """The joined text's outer fits also show what a missing answer costs."""
    return patterns(len(job.text)) if all(job.text) and len(job.held_out) == 1 else [job.text]


def held_out_estimates(study: Study, job: Fit) -> Scores:
    """[texts read, people, scales], with NaN for those who were trained on or have no text."""
    estimates = np.full((len(texts_read(job)), *study.scores.shape), np.nan)
    mean, spread = study.standardisation(job)
    with _ONE_AT_A_TIME:
        network = train(study, job).to(best_device())
        tokenizer = load_encoder(study.encoder)[0].tokenizer
        for position, pattern in enumerate(texts_read(job)):
            unseen = np.flatnonzero(np.isin(study.folds, list(job.held_out))).tolist()
            texts = {row: text for row in unseen if (text := joined(study.people[row], pattern))}
            if texts:
                whole = tokenizer.encode(list(texts.values()))
                outputs = read_whole(whole, tokenizer.spec.window, lambda p: predict(network, p))
                estimates[position, list(texts)] = mean + spread * outputs
    return estimates


def seconds_per_person(study: Study, job: Fit) -> float:
    """Times a few steps of the fit. The first, which warms up, does not count."""
    times: list[float] = []

    def note_time() -> None:
        times.append(time.perf_counter())
        if len(times) > 3 and times[-1] - times[0] > 2:
            raise Cancelled

    with _ONE_AT_A_TIME, suppress(Cancelled):
        train(study, job, note_time)
    return (times[-1] - times[0]) / max(1, len(times) - 1) / job.setting.batch_size
