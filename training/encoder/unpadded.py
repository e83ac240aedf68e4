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
        is_packed = inputs[0].shape[:-1] == mask.shape
        return inputs[0].flatten(0, 1).index_select(0, kept) if is_packed else inputs[0]

    def unpack(_: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        if not is_packed:
            return output
        spread = torch.zeros(mask.numel(), output.shape[1], dtype=output.dtype)
        return spread.index_copy_(0, kept, output).view(*mask.shape, -1)

    with ExitStack() as hooks:
        for layer in encoder.modules():
            if isinstance(layer, nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(pack))
                hooks.enter_context(layer.register_forward_hook(unpack))
        yield
