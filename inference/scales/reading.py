"""Reading texts whole, in pieces where they pass the encoder's window."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from inference.model.tokenizer import Tokens
from inference.statistics.agreement import Scores

# Gives [texts, outputs] for texts that fit the window, in torch or in ONNX Runtime.
Run = Callable[[Sequence[Tokens]], Scores]

# A frozen encoder's outputs are the mean, the maximum and the minimum over the tokens, in that
# order, each of two layers.
POOLS, LAYERS = 3, 2


def read_whole(texts: Sequence[Tokens], window: int, run: Run) -> Scores:
    """The mean of each text's pieces, which are of one length."""
    outputs, starts = _read_pieces(texts, window, run)
    return _means(outputs, starts)


def pool_whole(texts: Sequence[Tokens], window: int, run: Run) -> NDArray[np.float32]:
    """A frozen encoder's outputs, pooled over all the tokens of all the pieces."""
    outputs, starts = _read_pieces(texts, window, run)
    means, highs, lows = np.split(outputs, POOLS, axis=1)
    pooled = [
        _means(means, starts),
        np.maximum.reduceat(highs, starts),
        np.minimum.reduceat(lows, starts),
    ]
    return np.hstack(pooled, dtype=np.float32)


def _read_pieces(texts: Sequence[Tokens], window: int, run: Run) -> tuple[Scores, NDArray[np.intp]]:
    pieces = [tokens.pieces(window) for tokens in texts]
    starts = np.cumsum([0, *map(len, pieces[:-1])])
    return run([piece for parts in pieces for piece in parts]), starts


def _means(outputs: Scores, starts: NDArray[np.intp]) -> Scores:
    counts = np.diff(starts, append=len(outputs))
    return np.asarray(np.add.reduceat(outputs, starts) / counts[:, None])
