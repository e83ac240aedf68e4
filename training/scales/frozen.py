"""The default recipe: the encoder reads each answer once, and ridge regression does the rest."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from inference.errors import UserError
from inference.language import localized
from inference.model.tokenizer import Tokens
from inference.progress import progress_bar
from inference.scales.answers import Pattern, joined
from inference.scales.regression import Measures, measure
from inference.statistics.agreement import Scores
from training.encoder.device import best_device
from training.encoder.loop import Rows, predict
from training.encoder.network import Network
from training.encoder.pretrained import Pretrained
from training.folds import assign_folds
from training.scales.regression import fit_regression
from training.scales.sample import Sample
from training.scales.trial import Trial

FOLDS = 5
_TEXTS_AT_ONCE = 64


class PoolingHead(nn.Module):
    """Gives what `reading.pool_whole` expects. The export leaves out the layers above `top`."""

    def __init__(self, depth: int, top: int) -> None:
        super().__init__()
        self._layers = (min(depth // 2, top - 1), top)

    def forward(self, encoded: Any, mask: Tensor | None) -> tuple[Tensor, Tensor]:
        states = torch.cat([encoded.hidden_states[layer].float() for layer in self._layers], -1)
        if mask is None:
            pooled = [states.mean(1), states.amax(1), states.amin(1)]
        else:
            real = mask[..., None]
            pooled = [
                (states * real).sum(1) / real.sum(1),
                states.masked_fill(~real, -torch.inf).amax(1),
                states.masked_fill(~real, torch.inf).amin(1),
            ]
        return torch.cat(pooled, -1), states[..., :1] * 0


def frozen_network(pretrained: Pretrained, layers: int | None) -> Network:
    depth = pretrained.config.num_layers
    if layers is not None and not 1 <= layers <= depth:
        raise UserError(f"The encoder has {depth} layers. Give --layers from 1 to {depth}.")
    encoder = pretrained.fresh_encoder(train_embeddings=False)
    encoder.config.output_hidden_states = True
    return Network(encoder, PoolingHead(depth, layers or depth)).eval()


def measure_sample(sample: Sample, pretrained: Pretrained, network: Network) -> Measures:
    def run(texts: Sequence[Tokens]) -> Scores:
        order = np.argsort([len(tokens) for tokens in texts], kind="stable")
        work = np.cumsum([len(texts[row]) for row in order])
        outputs = []
        with progress_bar("Reading the answers") as progress:
            for start in range(0, len(order), _TEXTS_AT_ONCE):
                rows = order[start : start + _TEXTS_AT_ONCE]
                outputs.append(predict(network, [texts[row] for row in rows]))
                progress(int(work[start + len(rows) - 1]), int(work[-1]))
        return np.vstack(outputs)[np.argsort(order)]

    network.to(best_device())
    measures = measure(sample.people, pretrained.tokenizer, run)
    network.to("cpu")
    return measures


def default_trial(sample: Sample, pretrained: Pretrained, seed: int, layers: int | None) -> Trial:
    network = frozen_network(pretrained, layers)
    measures = measure_sample(sample, pretrained, network)
    strata = np.nan_to_num(sample.scores[:, 0], nan=float(np.nanmean(sample.scores[:, 0])))
    folds = assign_folds([joined(answers) for answers in sample.people], strata, FOLDS, seed)
    return cross_validate(measures, sample.scores, folds, network)


def cross_validate(measures: Measures, scores: Scores, folds: Rows, network: Network) -> Trial:
    final = fit_regression(measures, scores, np.arange(len(scores)))
    prompts = measures.answered.shape[1]
    alone = list(range(prompts)) if prompts > 1 else []
    needs = [features.prompts for features in measures.features(final.norms)]
    means, parts = np.zeros(scores.shape), np.zeros((len(needs), *scores.shape))
    singles = np.full((len(alone), *scores.shape), np.nan)
    fits, done = FOLDS * (1 + len(alone)) + 1, count(2)
    with progress_bar("Cross-validating") as progress:
        for fold in range(FOLDS):
            rows, unseen = np.flatnonzero(folds != fold), folds == fold
            model = fit_regression(measures, scores, rows)
            means[unseen], parts[:, unseen] = model.means, model.contributions(measures)[:, unseen]
            progress(next(done), fits)
            for prompt in alone:
                read = unseen & measures.answered[:, prompt]
                model = fit_regression(measures, scores, rows, only=prompt)
                singles[prompt, read] = model.estimate(measures)[read]
                progress(next(done), fits)

    def held_out(pattern: Pattern) -> Scores:
        read = [all(pattern[prompt] for prompt in needed) for needed in needs]
        has_text = (measures.answered & pattern).any(1, keepdims=True)
        return np.where(has_text, means + parts[read].sum(0), np.nan)

    note = localized(
        f"Ridge regression on a frozen encoder: {fits} fits and no fine-tune. Each fold's "
        "penalties, scaling and vocabulary come from its training rows alone.",
        f"固定したエンコーダーの出力へのリッジ回帰です（{fits} 回の当てはめ）。罰則の強さ、"
        "標準化、語彙は、各分割の学習データだけから決めています。",
    )
    return Trial(folds, held_out, list(singles), network, final, [note])
