"""The default recipe's fit: one encoder, with attention pooling and a regression for each item."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor

from inference.grading.ngrams import Ngrams
from inference.grading.tables import Tables
from inference.model.tokenizer import Tokens
from training.encoder.loop import Rows, Schedule, fit
from training.encoder.network import AttentionHead, Network
from training.encoder.pretrained import Pretrained
from training.grading.examples import Examples
from training.grading.wording import Floats

_FOCUS_WEIGHT = 0.3


def default_schedule(pretrained: Pretrained, answers: int, epochs: int | None = None) -> Schedule:
    return Schedule(
        # Wider encoders need smaller steps.
        learning_rate=2e-4 * min(1.0, 384 / pretrained.config.hidden_size) ** 1.3,
        epochs=epochs or int(np.clip(round(6 * (170 / answers) ** 0.4), 3, 10)),
        lowest_layer_share=1 / 3,
        head_learning_rate=1e-3,
        query_learning_rate=1e-2 * min(1.0, 384 / pretrained.config.hidden_size),
        dropout=False,
        token_dropout=0.1,
        group_by_length=True,
    )


def standardisation(examples: Examples) -> tuple[Floats, Floats]:
    """Each item's mean and spread. All folds share them, so that their weights can be averaged."""
    return np.nanmean(examples.scores, 0), np.maximum(np.nanstd(examples.scores, 0), 1e-6)


def new_network(pretrained: Pretrained, examples: Examples, seed: int) -> Network:
    torch.manual_seed(seed)
    head = AttentionHead(pretrained.config.hidden_size, examples.scores.shape[1])
    return Network(pretrained.fresh_encoder(train_embeddings=False), head)


def fit_default(
    network: Network,
    pretrained: Pretrained,
    examples: Examples,
    rows: Rows,
    tables: Tables,
    seed: int,
    after_step: Callable[[], None] = lambda: None,
    epochs: int | None = None,
) -> None:
    answers, scores = examples.for_training(rows)
    texts = pretrained.encode_to_fit(answers)
    mean, spread = standardisation(examples)
    targets = torch.from_numpy((scores - mean) / spread).float()
    on_topic = _token_focus(answers, texts, tables)

    def loss(batch: Rows, outputs: Tensor, attention: Tensor) -> Tensor:
        wanted = targets[batch].to(outputs.device)
        misfit = (outputs - wanted.nan_to_num()).square() * ~wanted.isnan()
        focus = torch.nn.utils.rnn.pad_sequence([on_topic[row] for row in batch], batch_first=True)
        # Draws each item's attention to the part of the answer that is about it.
        attended = (attention[:, : focus.shape[1]] * focus.to(outputs.device)).sum(1)
        return misfit.mean() - _FOCUS_WEIGHT * (attended + 0.05).log().mean()

    schedule = default_schedule(pretrained, len(answers), epochs)
    fit(network, texts, loss, schedule, seed, after_step=after_step)


def _token_focus(answers: Sequence[str], texts: Sequence[Tokens], tables: Tables) -> list[Tensor]:
    ngrams = Ngrams(answers, tables.unit)
    by_answer = np.split(tables.focus.of(ngrams), np.cumsum(list(map(len, ngrams.spans)))[:-1])
    unfocused = tables.focus.topic_of_item < 0
    weights = []
    for tokens, spans, focus in zip(texts, ngrams.spans, by_answer, strict=True):
        about = focus[np.searchsorted([end for _, end in spans], tokens.spans[:, 1])]
        about[[0, -1]] = unfocused
        weights.append(torch.from_numpy(about).float())
    return weights
