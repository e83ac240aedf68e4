"""Makes one network of the folds' networks."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from inference.model.tokenizer import Tokens
from training.encoder.loop import predict
from training.encoder.network import AttentionHead, Network
from training.grading.wording import Floats
from training.sampling import evenly_spaced

_MOST_TEXTS_OF_A_FOLD = 60
# Outside these, the outputs are too nearly constant to measure.
_STRETCH_LIMITS = (2 / 3, 3 / 2)


class FoldAverage:
    """The mean of the weights, with the outputs' spread restored.

    Averaged weights give flatter outputs than any fold, yet the cut points are set on the folds'.
    So the mean is stretched until it matches them on texts that they were trained on.
    """

    def __init__(self) -> None:
        self._sums: dict[str, Tensor] = {}
        self._texts: list[Tokens] = []
        self._outputs: list[Floats] = []

    def add(self, network: Network, trained_on: Sequence[Tokens]) -> None:
        for name, weight in network.trained_weights().items():
            self._sums[name] = self._sums.get(name, 0) + weight
        sample = evenly_spaced(trained_on, _MOST_TEXTS_OF_A_FOLD)
        self._texts += sample
        self._outputs.append(predict(network, sample))

    def load_into(self, network: Network) -> None:
        means = {name: total / len(self._outputs) for name, total in self._sums.items()}
        network.load_state_dict(means, strict=False)
        wanted, given = np.vstack(self._outputs), predict(network, self._texts)
        stretch = np.clip(wanted.std(0) / np.maximum(given.std(0), 1e-9), *_STRETCH_LIMITS)
        shift = wanted.mean(0) - stretch * given.mean(0)
        assert isinstance(network.head, AttentionHead)
        network.head.rescale(torch.from_numpy(stretch), torch.from_numpy(shift))
