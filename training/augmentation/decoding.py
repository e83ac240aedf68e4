"""Greedy decoding that spends little on padding, finished sentences and loops.

`generate` carries every row of a batch until the last one ends, and a looping row ends late.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import Cache
from transformers.modeling_outputs import BaseModelOutput

# Rows leave in groups: each departure copies the cache, and each new size costs new CPU kernels.
_GROUP = 8
_SHORTEST_LOOP = 16  # tokens


@dataclass(frozen=True)
class Prompt:
    ids: list[int]
    # What the output must begin with, such as a language's token. Equally long within a batch.
    forced: list[int]
    longest_output: int


@torch.inference_mode()
def decode(model: Any, prompts: Sequence[Prompt]) -> list[list[int]]:
    """Each output after its forced start, without the end token."""
    config, device = model.config, model.device
    states, mask = _encode(model, [tuple(prompt.ids) for prompt in prompts])
    starts = [[config.decoder_start_token_id, *prompt.forced] for prompt in prompts]
    latest = torch.tensor(starts, device=device)
    outputs: list[list[int]] = [[] for _ in prompts]
    in_batch = list(range(len(prompts)))
    unfinished = set(in_batch)
    caches: dict[str, Any] = {}
    while unfinished:
        step = model(
            encoder_outputs=BaseModelOutput(last_hidden_state=states),
            attention_mask=mask,
            decoder_input_ids=latest,
            use_cache=True,
            **caches,
        )
        # The cache's keyword differs between versions of transformers.
        caches = {name: value for name, value in step.items() if isinstance(value, Cache)}
        latest = step.logits[:, -1:].max(-1).indices
        for row, token in zip(in_batch, latest[:, 0].tolist(), strict=True):
            if token == config.eos_token_id:
                unfinished.discard(row)
            elif row in unfinished:
                outputs[row].append(token)
                if len(outputs[row]) >= prompts[row].longest_output or is_stuck(outputs[row]):
                    unfinished.remove(row)
        size = -(-len(unfinished) // _GROUP) * _GROUP
        if 0 < size < len(in_batch):
            kept = sorted(range(len(in_batch)), key=lambda k: in_batch[k] not in unfinished)[:size]
            in_batch, index = [in_batch[k] for k in kept], torch.tensor(kept, device=device)
            states, mask, latest = states[index], mask[index], latest[index]
            for cache in caches.values():
                cache.reorder_cache(index)
    return outputs


def is_stuck(output: list[int]) -> bool:
    """Its second half is one phrase, three times or more: enough to be dropped as looping."""
    half = output[len(output) // 2 :]
    periods = range(1, len(half) // 3 + 1)
    return len(half) >= _SHORTEST_LOOP and any(half[p:] == half[:-p] for p in periods)


def _encode(model: Any, inputs: list[tuple[int, ...]]) -> tuple[Tensor, Tensor]:
    """The encoder's states and their mask. M2M100 reads the same input for every pivot."""
    distinct = sorted(dict.fromkeys(inputs), key=len)
    # Padding costs a CPU as much as text does; a GPU pays for each call instead.
    size = 2 * _GROUP if model.device.type == "cpu" else len(distinct)
    states: dict[tuple[int, ...], Tensor] = {}
    for start in range(0, len(distinct), size):
        group = distinct[start : start + size]
        ids, mask = _padded(list(map(torch.tensor, group)), model.config.pad_token_id, model.device)
        encoded = model.get_encoder()(input_ids=ids, attention_mask=mask).last_hidden_state
        states |= {row: state[: len(row)] for row, state in zip(group, encoded, strict=True)}
    return _padded([states[row] for row in inputs], 0, model.device)


def _padded(rows: list[Tensor], value: int, device: torch.device) -> tuple[Tensor, Tensor]:
    lengths = torch.tensor(list(map(len, rows)))
    mask = torch.arange(int(lengths.max())) < lengths[:, None]
    return pad_sequence(rows, batch_first=True, padding_value=value).to(device), mask.to(device)
