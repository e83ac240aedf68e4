"""Runs an exported encoder, so that each text's result depends on that text alone."""

import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inference.errors import UserError
from inference.model.folder import ModelFolder, damaged
from inference.model.graphs import EncoderSpec, GraphSpec
from inference.model.runtime import Session, open_cpu_session, open_cuda_session
from inference.model.tokenizer import Tokenizer, Tokens
from inference.progress import Progress, no_progress

# On a CPU, a batch's activations should stay in the cache.
_CPU_BATCH_TOKENS = 384
_CUDA_BATCH_TOKENS = 8192
_MOST_WORKERS = 16


class Reading(NamedTuple):
    outputs: NDArray[np.float64]  # [texts, outputs]
    attention: list[NDArray[np.float32]]  # for each text, [tokens, outputs]


def run_session(
    session: Session, texts: Sequence[Tokens], progress: Progress = no_progress
) -> Reading:
    """Batches hold texts of exactly one length, so there is no padding and no mask."""
    cuda = _on_cuda(session)
    by_length = defaultdict(list)
    for row, tokens in enumerate(texts):
        by_length[len(tokens)].append(row)
    batches = []
    for length, rows in sorted(by_length.items(), reverse=True):
        size = max(1, (_CUDA_BATCH_TOKENS if cuda else _CPU_BATCH_TOKENS) // length)
        batches += [rows[start : start + size] for start in range(0, len(rows), size)]

    def run(rows: list[int]) -> list[NDArray[np.float32]]:
        return list(session.run(None, {"input_ids": np.stack([texts[row].ids for row in rows])}))

    outputs: dict[int, NDArray[np.float64]] = {}
    attention: dict[int, NDArray[np.float32]] = {}
    # One-thread runs side by side waste less than one run spread over the cores.
    pool = ThreadPoolExecutor(1 if cuda else min(_MOST_WORKERS, os.cpu_count() or 1))
    try:
        for rows, (values, weights) in zip(batches, pool.map(run, batches), strict=True):
            # Copies, because the originals pin the session's memory arena.
            outputs.update(zip(rows, values.astype(np.float64), strict=True))
            attention.update(zip(rows, weights.copy(), strict=True))
            progress(len(outputs), len(texts))
    finally:
        pool.shutdown(cancel_futures=True)
    order = range(len(texts))
    return Reading(np.array([outputs[row] for row in order]), [attention[row] for row in order])


def _on_cuda(session: Session) -> bool:
    return bool(session.get_providers()[0] == "CUDAExecutionProvider")


class Encoder:
    """The fastest of a model's graphs that gives its known outputs on this machine."""

    def __init__(self, folder: ModelFolder, spec: EncoderSpec, tokenizer: Tokenizer) -> None:
        probes = tokenizer.encode([probe.text for probe in spec.probes])
        if [tokens.ids.tolist() for tokens in probes] != [probe.ids for probe in spec.probes]:
            raise _computes_differently(folder)
        probes = [tokens.head(tokenizer.spec.window) for tokens in probes]
        self._source = folder, spec, tokenizer
        for graph, cuda in ((spec.float32, True), (spec.int8, False), (spec.float32, False)):
            if graph is None:
                continue
            session = _open(folder, graph, cuda)
            if session is not None and graph.agrees(run_session(session, probes).outputs):
                self._session = session
                self.device = "CUDA" if cuda else "CPU"
                self.precision = "int8" if graph is spec.int8 else "float32"
                return
        raise _computes_differently(folder)

    @cached_property
    def exact(self) -> "Encoder":
        """The same encoder in float32, loaded when first wanted."""
        folder, spec, tokenizer = self._source
        return Encoder(folder, spec.model_copy(update={"int8": None}), tokenizer)

    def run(self, texts: Sequence[Tokens], progress: Progress = no_progress) -> Reading:
        """Each text must fit the window."""
        return run_session(self._session, texts, progress)


def _open(folder: ModelFolder, graph: GraphSpec, cuda: bool) -> Session | None:
    for name in graph.weights:
        folder.file(name)
    path = folder.file(graph.file)
    try:
        return open_cuda_session(path) if cuda else open_cpu_session(path)
    except Exception:  # ONNX Runtime's errors share no base class
        raise damaged(folder.path, graph.file) from None


def _computes_differently(folder: ModelFolder) -> UserError:
    return UserError(
        f"This PC does not reproduce the known results stored in {folder.path}, so the model's "
        "output could be wrong here. Reinstall Marutsuke, or use another PC.",
        f"この PC では {folder.path} の確認用の計算結果を再現できないため、結果を誤るおそれが"
        "あります。Marutsuke を入れ直すか、別の PC を使ってください。",
    )
