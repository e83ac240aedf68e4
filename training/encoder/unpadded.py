"""Spares the linear layers the padding and the hidden tokens, whose results nothing reads."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import torch
from torch import Tensor, nn


@contextmanager
def skipping_masked(encoder: nn.Module, mask: Tensor) -> Iterator[None]:
    """For one forward pass. Unmasked tokens' outputs, and all gradients, stay as they were."""
    kept = mask.flatten().nonzero()[:, 0]
    is_packed = False

    def pack(_: nn.Module, inputs: tuple[Tensor]) -> Tensor:
        nonlocal is_packed
        if inputs[0].shape[:-1] != mask.shape:
            return inputs[0]
        is_packed = True
        return inputs[0].flatten(0, 1).index_select(0, kept)

    def unpack(_: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        nonlocal is_packed
        if not is_packed:
            return output
        is_packed = False
        spread = torch.zeros(mask.numel(), output.shape[1], dtype=output.dtype)
        return spread.index_copy_(0, kept, output).view(*mask.shape, -1)

    with ExitStack() as hooks:
        for name, layer in encoder.named_modules():
            if isinstance(layer, nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(pack))
                # BERT's widest tensor stays packed: only an activation comes before the next layer.
                if not name.endswith("intermediate.dense"):
                    hooks.enter_context(layer.register_forward_hook(unpack))
        yield
