"""Traces a network once into a graph without weights, which any fit of it can then fill."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import onnx
import torch
from onnx import NodeProto, helper, numpy_helper
from optimum.utils import DummyTextInputGenerator, NormalizedTextConfig

from training.encoder.network import Network

OPSET = 20
TRACED_SHAPE = (2, 9)


@dataclass(frozen=True)
class Linear:
    """One of the encoder's large matrix products, kept whole until its precision is chosen."""

    module: str
    input: str
    output: str
    has_bias: bool


@dataclass(frozen=True)
class Trace:
    steps: list[NodeProto | Linear]
    # The names of the parameters that the plain nodes read.
    parameters: list[str]
    constants: list[onnx.TensorProto]
    inputs: list[onnx.ValueInfoProto]
    outputs: list[onnx.ValueInfoProto]


def trace(network: Network) -> Trace:
    config = NormalizedTextConfig(network.encoder.config)
    batch, tokens = TRACED_SHAPE
    generator = DummyTextInputGenerator("feature-extraction", config, batch, tokens)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        program = torch.onnx.export(
            network.eval(),
            (generator.generate("input_ids"),),
            input_names=["input_ids"],
            output_names=["outputs", "attention"],
            dynamic_shapes=({0: "batch", 1: "tokens"},),
            opset_version=OPSET,
            optimize=False,  # folding would rename the parameters
            verbose=False,
        )
    assert program is not None
    parameters = dict(network.named_parameters())
    for name in parameters:
        program.model.graph.initializers.pop(name, None)
    graph = program.model_proto.graph
    for part in (*graph.node, *graph.input, *graph.output):
        part.ClearField("metadata_props")  # stack traces, with this machine's paths
    steps = _with_linears(graph.node)
    steps = _needed(_with_fused_attention(steps, set(parameters), config.num_attention_heads))
    read = {name for step in steps for name in _inputs(step)}
    return Trace(
        steps=steps,
        parameters=[name for name in parameters if name in read],
        constants=[tensor for tensor in graph.initializer if tensor.name in read],
        inputs=list(graph.input),
        outputs=list(graph.output),
    )


def _inputs(step: NodeProto | Linear) -> Sequence[str]:
    return [step.input] if isinstance(step, Linear) else step.input


def _outputs(step: NodeProto | Linear) -> Sequence[str]:
    return [step.output] if isinstance(step, Linear) else step.output


def _with_linears(nodes: Sequence[NodeProto]) -> list[NodeProto | Linear]:
    transposed = {
        node.output[0]: node.input[0].removesuffix(".weight")
        for node in nodes
        if node.op_type == "Transpose" and node.input[0].startswith("encoder.")
    }
    sums = {tuple(node.input): node for node in nodes if node.op_type == "Add"}
    steps: list[NodeProto | Linear] = []
    absorbed = set()
    for node in nodes:
        if node.op_type == "MatMul" and node.input[1] in transposed:
            module = transposed[node.input[1]]
            bias = sums.get((node.output[0], f"{module}.bias"))
            output = (node if bias is None else bias).output[0]
            absorbed.add(output)
            steps.append(Linear(module, node.input[0], output, bias is not None))
        elif node.output[0] not in absorbed:
            steps.append(node)
    return steps


def _with_fused_attention(
    steps: list[NodeProto | Linear], parameters: set[str], heads: int
) -> list[NodeProto | Linear]:
    """Plain BERT attention becomes one operator; rotary or biased attention stays as traced."""
    makers = {name: step for step in steps for name in _outputs(step)}
    learnt = set(parameters)
    for step in steps:
        if isinstance(step, Linear) or (step.op_type != "Shape" and learnt & set(step.input)):
            learnt.update(_outputs(step))

    def made_by(name: str, *operators: str) -> NodeProto:
        """Follows first inputs back through the operators, to the last one's node."""
        for operator in operators:
            node = makers[name]
            while isinstance(node, NodeProto) and node.op_type in ("Identity", "Cast"):
                node = makers[node.input[0]]
            if isinstance(node, Linear) or node.op_type != operator:
                raise LookupError(operator)
            name = node.input[0]
        assert isinstance(node, NodeProto)
        return node

    def fused(output: str) -> NodeProto:
        context = made_by(output, "Reshape", "Transpose", "MatMul")
        masked = made_by(context.input[0], "Softmax", "Add")
        scaled = made_by(masked.input[0], "Mul")
        scores = made_by(scaled.input[0], "MatMul")
        scale = numpy_helper.to_array(made_by_constant(scaled.input[1]))
        sources = [
            made_by(scores.input[0], "Transpose", "Reshape").input[0],
            made_by(scores.input[1], "Transpose", "Transpose", "Reshape").input[0],
            made_by(context.input[1], "Transpose", "Reshape").input[0],
        ]
        if masked.input[1] in learnt or not all(isinstance(makers[s], Linear) for s in sources):
            raise LookupError(output)
        return helper.make_node(
            "MultiHeadAttention",
            sources,
            [output],
            domain="com.microsoft",
            num_heads=heads,
            scale=float(scale),
        )

    def made_by_constant(name: str) -> onnx.TensorProto:
        node = makers[name]
        if isinstance(node, Linear) or node.op_type != "Constant":
            raise LookupError(name)
        value: onnx.TensorProto = node.attribute[0].t
        return value

    def rewritten() -> Iterator[NodeProto | Linear]:
        for step in steps:
            try:
                is_reshape = isinstance(step, NodeProto) and step.op_type == "Reshape"
                yield fused(_outputs(step)[0]) if is_reshape else step
            except LookupError:
                yield step

    return list(rewritten())


def _needed(steps: list[NodeProto | Linear]) -> list[NodeProto | Linear]:
    wanted, kept = {"outputs", "attention"}, []
    for step in reversed(steps):
        if wanted.intersection(_outputs(step)):
            wanted.update(_inputs(step))
            kept.append(step)
    return kept[::-1]
