"""The one export: writes graphs into a model folder and proves that they match torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from inference.errors import UserError
from inference.model.encoder import Reading, run_session
from inference.model.graphs import EncoderSpec, GraphSpec, Probe
from inference.model.runtime import Session, open_cpu_session
from inference.model.tokenizer import Tokenizer, Tokens
from training.encoder.network import Network
from training.export.graph import GraphWriter
from training.export.int8 import Int8Writer
from training.export.trace import trace

_PROBES = (
    "図書館の窓から、ｷﾗｷﾗ光る川が２本見えた。",
    "A made-up sentence checks this PC.",
    "はい",
)
_FLOAT32_TOLERANCE = 2e-3
# Another CPU's last float digit can tip a rounding, which moves an output about as far as
# quantising does. Saturating arithmetic moves it much further.
_INT8_TOLERANCE = 0.1


class Exporter:
    """Traces once; serves every network of the same shape, such as a question's folds."""

    def __init__(self, example: Network, tokenizer: Tokenizer, folder: Path) -> None:
        self._trace = trace(example)
        self._tokenizer = tokenizer
        self._folder = folder

    def export(
        self, network: Network, name: str, int8_sample: Sequence[Tokens] | None = None
    ) -> EncoderSpec:
        """With a sample of ordinary texts, also writes an 8-bit graph.

        Pass one only when `read` has shown, on held-out texts, that 8 bits cost nothing.
        """
        encoded = self._tokenizer.encode(_PROBES)
        probes = [tokens.head(self._tokenizer.spec.window) for tokens in encoded]

        def write(sample: Sequence[Tokens] | None) -> GraphSpec:
            path = self._folder / f"{name}.{'float32' if sample is None else 'int8'}.onnx"
            weights = self._writer(network, sample).write(path)
            session = open_cpu_session(path)
            if sample is None:
                self._check_against_torch(session, network)
            return GraphSpec(
                file=path.name,
                weights=weights,
                known_outputs=run_session(session, probes).outputs.tolist(),
                tolerance=_FLOAT32_TOLERANCE if sample is None else _INT8_TOLERANCE,
            )

        return EncoderSpec(
            probes=[
                Probe(text=text, ids=tokens.ids.tolist())
                for text, tokens in zip(_PROBES, encoded, strict=True)
            ],
            float32=write(None),
            int8=None if int8_sample is None else write(int8_sample),
        )

    def read(
        self,
        network: Network,
        texts: Sequence[Tokens],
        int8_sample: Sequence[Tokens] | None = None,
    ) -> Reading:
        """What the app would compute with this network. Only frozen embeddings stay on disk."""
        path = self._folder / "trial.onnx"
        words, weights = self._writer(network, int8_sample).write(path)
        reading = run_session(open_cpu_session(path), texts)
        path.unlink()
        (self._folder / weights).unlink()
        if network.encoder.get_input_embeddings().weight.requires_grad:  # type: ignore[operator]
            (self._folder / words).unlink()
        return reading

    def _writer(self, network: Network, int8_sample: Sequence[Tokens] | None) -> GraphWriter:
        if int8_sample is None:
            return GraphWriter(self._trace, network)
        return Int8Writer(self._trace, network, int8_sample)

    @torch.no_grad()
    def _check_against_torch(self, session: Session, network: Network) -> None:
        window = self._tokenizer.spec.window
        random = np.random.default_rng(0)
        for shape in ((1, 3), (5, min(23, window)), (1, window)):
            ids = random.integers(5, self._tokenizer.backend.get_vocab_size(), shape)
            expected = network.eval()(torch.from_numpy(ids))
            for ours, theirs in zip(session.run(None, {"input_ids": ids}), expected, strict=True):
                if ours.shape != theirs.shape or not np.allclose(ours, theirs.numpy(), 1e-3, 1e-3):
                    raise UserError(
                        f"The ONNX export of this encoder differs from torch at shape {shape}, "
                        "so no model was written. Choose another encoder."
                    )
