"""What a model folder says about an exported encoder."""

import numpy as np
from numpy.typing import NDArray

from inference.model.folder import FileName, Record


class Probe(Record):
    """A made-up input, run on load."""

    text: str
    ids: list[int]


class GraphSpec(Record):
    file: FileName
    weights: list[FileName]
    # The outputs for the encoder's probes, and how far another machine may stray from them.
    known_outputs: list[list[float]]
    tolerance: float

    def agrees(self, outputs: NDArray[np.float64]) -> bool:
        known = np.array(self.known_outputs)
        return known.shape == outputs.shape and np.allclose(outputs, known, 0, self.tolerance)


class EncoderSpec(Record):
    probes: list[Probe]
    float32: GraphSpec
    int8: GraphSpec | None = None
