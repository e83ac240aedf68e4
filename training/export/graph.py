"""Writes a traced graph, filled with one network's weights."""

import hashlib
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from training.encoder.network import Network
from training.export.trace import OPSET, Linear, Trace

_INLINE_BYTES = 1 << 14
# Weights that start on such a boundary can be mapped into memory, on Windows too.
_ALIGNMENT = 1 << 16


class GraphWriter:
    """Writes float32; a subclass may compute the steps in another way."""

    def __init__(self, trace: Trace, network: Network) -> None:
        self._trace = trace
        self._words = network.encoder.get_input_embeddings().weight  # type: ignore[operator]
        self.parameters = dict(network.named_parameters())
        self._nodes: list[onnx.NodeProto] = []
        self._tensors: dict[str, NDArray[Any]] = {}

    def weight(self, name: str) -> NDArray[np.float32]:
        return self.parameters[name].detach().numpy()

    def constant(self, name: str, value: NDArray[Any]) -> str:
        self._tensors[name] = value
        return name

    def node(self, operator: str, inputs: list[str], output: str, **attributes: Any) -> str:
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def plain(self, node: onnx.NodeProto) -> None:
        self._nodes.append(node)

    def linear(self, layer: Linear) -> None:
        name = layer.module
        weight = self.constant(f"{name}/weight", self.weight(f"{name}.weight").T)
        if layer.has_bias:
            product = self.node("MatMul", [layer.input, weight], f"{name}/product")
            bias = self.constant(f"{name}/bias", self.weight(f"{name}.bias"))
            self.node("Add", [product, bias], layer.output)
        else:
            self.node("MatMul", [layer.input, weight], layer.output)

    def write(self, path: Path) -> list[str]:
        """Returns the names of the weight files that the graph reads from its folder."""
        for step in self._trace.steps:
            if isinstance(step, Linear):
                self.linear(step)
            else:
                self.plain(step)
        self._tensors |= {name: self.weight(name) for name in self._trace.parameters}
        tensors = list(self._trace.constants)
        words_name = next(name for name, p in self.parameters.items() if p is self._words)
        words = self._tensors.pop(words_name)
        # Named by content, so that graphs with the same frozen embeddings share one file.
        words_file = path.with_name(f"words-{hashlib.sha256(words.data).hexdigest()[:12]}.weights")
        if not words_file.exists():
            words_file.write_bytes(words.data)
        tensors.append(_external(words_name, words, words_file.name, 0))
        weights_file = path.with_suffix(".weights")
        with weights_file.open("wb") as file:
            tensors += [
                _stored(name, value, file, weights_file.name)
                for name, value in self._tensors.items()
            ]
        graph = helper.make_graph(
            self._nodes, "encoder", self._trace.inputs, self._trace.outputs, tensors
        )
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
        path.write_bytes(model.SerializeToString())
        return [words_file.name, weights_file.name]


def _stored(name: str, value: NDArray[Any], file: BinaryIO, location: str) -> onnx.TensorProto:
    if value.nbytes < _INLINE_BYTES:
        return numpy_helper.from_array(value, name)
    file.write(bytes(-file.tell() % _ALIGNMENT))
    tensor = _external(name, value, location, file.tell())
    file.write(np.ascontiguousarray(value).data)
    return tensor


def _external(name: str, value: NDArray[Any], location: str, offset: int) -> onnx.TensorProto:
    tensor = onnx.TensorProto(
        name=name,
        dims=value.shape,
        data_type=helper.np_dtype_to_tensor_dtype(value.dtype),
        data_location=onnx.TensorProto.EXTERNAL,
    )
    for key, entry in (("location", location), ("offset", offset), ("length", value.nbytes)):
        tensor.external_data.add(key=key, value=str(entry))
    return tensor
