"""The one training loop, and prediction in torch."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from inference.model.tokenizer import Tokens
from training.encoder.device import best_device, has_mixed_precision, mixed_precision
from training.encoder.network import Network
from training.encoder.unpadded import skipping_masked

Rows = NDArray[np.intp]
# Takes a batch's rows, outputs and attention.
Loss = Callable[[Rows, Tensor, Tensor], Tensor]


@dataclass(frozen=True)
class Schedule:
    """AdamW with a linear warm-up and a linear decay. The defaults are a textbook fine-tune."""

    learning_rate: float
    epochs: int
    batch_size: int = 8
    warmup: float = 0.1
    weight_decay: float = 0.01
    # The lowest layer's share of the learning rate; the layers above rise evenly to all of it.
    lowest_layer_share: float = 1.0
    head_learning_rate: float | None = None
    query_learning_rate: float | None = None
    dropout: bool = True
    # The share of tokens hidden from attention at each step.
    token_dropout: float = 0.0
    # Batches of similar lengths spend less on padding.
    group_by_length: bool = False

    def steps(self, examples: int) -> int:
        return self.epochs * math.ceil(examples / self.batch_size)


def fit(
    network: Network,
    texts: Sequence[Tokens],
    loss: Loss,
    schedule: Schedule,
    seed: int,
    *,
    device: torch.device | None = None,
    after_step: Callable[[], None] = lambda: None,
    after_epoch: Callable[[], None] = lambda: None,
) -> None:
    """Train in place on texts that fit the window; the network ends on the CPU, in eval mode."""
    device = device or best_device()
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    network.to(device)
    optimiser = torch.optim.AdamW(
        _parameter_groups(network, schedule), weight_decay=schedule.weight_decay, fused=True
    )
    steps = schedule.steps(len(texts))
    rising = max(1.0, schedule.warmup * steps)
    decay = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / rising, (steps - step) / max(1.0, steps - rising))
    )
    precision, is_mixed = mixed_precision(device), has_mixed_precision(device)
    scaler = torch.amp.GradScaler(device.type, enabled=precision.fast_dtype == torch.float16)
    lengths = np.array([len(tokens) for tokens in texts])
    for _ in range(schedule.epochs):
        network.train(schedule.dropout)
        for rows in _shuffled_batches(lengths, schedule, random):
            ids, mask = _padded([texts[row] for row in rows], network)
            mask[:, 1:] &= torch.rand(len(rows), mask.shape[1] - 1) >= schedule.token_dropout
            # Skipping gives each batch a new shape, and mixed-precision kernels are made per shape.
            with precision if is_mixed else skipping_masked(network.encoder, mask):
                outputs, attention = network(ids.to(device), mask.to(device))
            scaler.scale(loss(rows, outputs, attention)).backward()
            scaler.unscale_(optimiser)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            scaler.step(optimiser)
            scaler.update()
            decay.step()
            optimiser.zero_grad()
            after_step()
        after_epoch()
    network.to("cpu").eval()


@torch.no_grad()
def predict(network: Network, texts: Sequence[Tokens]) -> NDArray[np.float64]:
    """The outputs for texts that fit the window, in mixed precision on the network's device."""
    device = next(network.parameters()).device
    network.eval()
    order = np.argsort([len(tokens) for tokens in texts], kind="stable")
    batches = []
    for start in range(0, len(order), 16):
        ids, mask = _padded([texts[row] for row in order[start : start + 16]], network)
        with mixed_precision(device):
            batches.append(network(ids.to(device), mask.to(device))[0].cpu())
    outputs: NDArray[np.float64] = torch.cat(batches).double().numpy()[np.argsort(order)]
    return outputs


def _parameter_groups(network: Network, schedule: Schedule) -> list[dict[str, object]]:
    trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
    layers = {name: int(found[1]) for name in trained if (found := re.search(r"\.(\d+)\.", name))}
    top = max([1, *layers.values()])
    head_rate = schedule.head_learning_rate or schedule.learning_rate
    by_rate: dict[float, list[Tensor]] = {}
    for name, parameter in trained.items():
        if name.startswith("head.query"):
            rate = schedule.query_learning_rate or head_rate
        elif name.startswith("head."):
            rate = head_rate
        else:
            layer = 0 if "embeddings" in name else layers.get(name, top)
            rate = schedule.learning_rate * schedule.lowest_layer_share ** (1 - layer / top)
        by_rate.setdefault(rate, []).append(parameter)
    return [{"params": parameters, "lr": rate} for rate, parameters in by_rate.items()]


def _shuffled_batches(
    lengths: NDArray[np.int64], schedule: Schedule, random: np.random.Generator
) -> Iterator[Rows]:
    if schedule.group_by_length:
        order = np.argsort(np.log(lengths) + random.normal(0, 0.2, len(lengths)))
    else:
        order = random.permutation(len(lengths))
    for start in random.permutation(np.arange(0, len(order), schedule.batch_size)):
        yield order[start : start + schedule.batch_size]


def _padded(texts: Sequence[Tokens], network: Network) -> tuple[Tensor, Tensor]:
    longest = max(map(len, texts))
    # Few distinct shapes let the CPU kernels be reused; padding may not pass the window.
    config: Any = network.encoder.config
    width = max(longest, min(-(-longest // 8) * 8, config.max_position_embeddings - 2))
    ids = torch.zeros(len(texts), width, dtype=torch.long)
    mask = torch.zeros(len(texts), width, dtype=torch.bool)
    for row, tokens in enumerate(texts):
        ids[row, : len(tokens)] = torch.from_numpy(tokens.ids)
        mask[row, : len(tokens)] = True
    return ids, mask
