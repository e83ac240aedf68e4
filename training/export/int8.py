"""8-bit linear layers with a scale for each token, so that batch mates cannot matter.

BERT's activations have a few channels far larger than the rest, which would use up the 8 bits.
Each channel is therefore centred and evened out first, and the weights take up the difference.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import NodeProto
from torch import Tensor

from inference.model.tokenizer import Tokens
from training.encoder.loop import predict
from training.encoder.network import Network
from training.export.graph import GraphWriter
from training.export.trace import Linear, Trace
from training.sampling import evenly_spaced

_SAMPLE_TEXTS = 32

Vector = NDArray[np.float32]


class Int8Writer(GraphWriter):
    def __init__(self, trace: Trace, network: Network, texts: Sequence[Tokens]) -> None:
        """`texts` show what ordinary activations look like; only channel statistics are kept."""
        super().__init__(trace, network)
        self._layers = [step for step in trace.steps if isinstance(step, Linear)]
        self._statistics = _input_statistics(network, self._layers, texts)
        self._channel_scales: dict[str, Vector] = {}

    def plain(self, node: NodeProto) -> None:
        if node.op_type == "Gelu":
            # The tanh form is faster, and strays far less than the rounding to 8 bits.
            self.node("FastGelu", list(node.input), node.output[0], domain="com.microsoft")
        else:
            super().plain(node)

    def linear(self, layer: Linear) -> None:
        name, source = layer.module, layer.input
        centre, _ = self._statistics[name]
        if source not in self._channel_scales:
            self._quantise_input(layer)
        weight = self.weight(f"{name}.weight")
        bias = weight @ centre + (self.weight(f"{name}.bias") if layer.has_bias else 0)
        weight = weight * self._channel_scales[source]
        steps = np.maximum(np.abs(weight).max(1), 1e-12) / 127
        inputs = [
            f"{source}/bytes",
            self.constant(f"{name}/bytes", np.rint(weight.T / steps).astype(np.int8)),
            "int8/step",
            self.constant(f"{name}/steps", steps),
            "int8/zero",
        ]
        product = self.node(
            "MatMulIntegerToFloat", inputs, f"{name}/product", domain="com.microsoft"
        )
        scaled = self.node("Mul", [product, f"{source}/peak"], f"{name}/scaled")
        self.node("Add", [scaled, self.constant(f"{name}/bias", bias)], layer.output)

    def _quantise_input(self, layer: Linear) -> None:
        """Once for each tensor: query, key and value share theirs."""
        source = layer.input
        centre, spread = self._statistics[layer.module]
        readers = [self.weight(f"{o.module}.weight") for o in self._layers if o.input == source]
        weight_spread = np.sqrt(np.mean(np.vstack(readers) ** 2, axis=0))
        scales = np.sqrt((spread + 0.1 * spread.mean() + 1e-6) / (weight_spread + 1e-6))
        self._channel_scales[source] = scales
        last_axis = self.constant("int8/last_axis", np.array([-1]))
        step = self.constant("int8/step", np.array(1 / 127, np.float32))
        zero = self.constant("int8/zero", np.array(128, np.uint8))

        def node(operator: str, inputs: list[str], role: str) -> str:
            return self.node(operator, inputs, f"{source}/{role}")

        centred = node("Sub", [source, self.constant(f"{source}/centre", centre)], "centred")
        even = node("Mul", [centred, self.constant(f"{source}/evener", 1 / scales)], "even")
        peak = node("ReduceMax", [node("Abs", [even], "size"), last_axis], "peak")
        node("QuantizeLinear", [node("Div", [even, peak], "unit"), step, zero], "bytes")


def _input_statistics(
    network: Network, layers: Sequence[Linear], texts: Sequence[Tokens]
) -> dict[str, tuple[Vector, Vector]]:
    """The mean and standard deviation of each input channel of each layer."""
    sums: dict[str, Tensor] = {}
    real_tokens = torch.empty(0)

    def note_mask(_: torch.nn.Module, inputs: tuple[Tensor, Tensor]) -> None:
        nonlocal real_tokens
        real_tokens = inputs[1]

    def add(name: str, _: torch.nn.Module, inputs: tuple[Tensor]) -> None:
        values = inputs[0][real_tokens].float()
        moments = [torch.full_like(values[0], len(values)), values.sum(0), values.square().sum(0)]
        sums[name] = sums.get(name, 0) + torch.stack(moments).double()

    hooks = [network.register_forward_pre_hook(note_mask)] + [
        network.get_submodule(layer.module).register_forward_pre_hook(partial(add, layer.module))
        for layer in layers
    ]
    try:
        predict(network, evenly_spaced(texts, _SAMPLE_TEXTS))
    finally:
        for hook in hooks:
            hook.remove()
    statistics = {}
    for name, (count, total, squares) in sums.items():
        mean = total / count
        spread = (squares / count - mean.square()).clamp(min=0).sqrt()
        statistics[name] = (mean.float().numpy(), spread.float().numpy())
    return statistics
