"""Greedy decoding that spends nothing on finished sentences.

`generate` carries every row of a batch until the last one ends, and a looping row ends late.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import Cache
from transformers.modeling_outputs import BaseModelOutput

# Rows leave in groups: each departure copies the cache, and each new size costs new CPU kernels.
_GROUP = 8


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
    rows = [torch.tensor(prompt.ids) for prompt in prompts]
    ids = pad_sequence(rows, batch_first=True, padding_value=config.pad_token_id).to(device)
    # M2M100 reads the same input for every pivot.
    distinct, copies = ids.unique(dim=0, return_inverse=True)
    encoded = model.get_encoder()(
        input_ids=distinct, attention_mask=distinct != config.pad_token_id
    )
    states, mask = encoded.last_hidden_state[copies], ids != config.pad_token_id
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
            if row in unfinished and token != config.eos_token_id:
                outputs[row].append(token)
            if token == config.eos_token_id or len(outputs[row]) >= prompts[row].longest_output:
                unfinished.discard(row)
        size = -(-len(unfinished) // _GROUP) * _GROUP
        if 0 < size < len(in_batch):
            kept = sorted(range(len(in_batch)), key=lambda k: in_batch[k] not in unfinished)[:size]
            in_batch, index = [in_batch[k] for k in kept], torch.tensor(kept, device=device)
            states, mask, latest = states[index], mask[index], latest[index]
            for cache in caches.values():
                cache.reorder_cache(index)
    return outputs
