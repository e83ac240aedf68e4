"""The paper's measure of how alike two answers are: the cosine of their [CLS] vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from torch import Tensor, nn

from inference.progress import Progress
from training.encoder.device import best_device
from training.encoder.loop import predict
from training.encoder.network import Network
from training.encoder.pretrained import Pretrained
from training.grading.wording import Floats

_CHUNK = 256


class _FirstToken(nn.Module):
    def forward(self, encoded: Any, mask: Tensor | None) -> tuple[Tensor, None]:
        return encoded.last_hidden_state[:, 0].float(), None


def cls_vectors(
    pretrained: Pretrained, texts: Sequence[str], progress: Progress
) -> dict[str, Floats]:
    """Each text's vector, of length 1, from the encoder as it is before fine-tuning."""
    encoder = pretrained.fresh_encoder(train_embeddings=True)
    network = Network(encoder, _FirstToken()).to(best_device())
    distinct = sorted(dict.fromkeys(texts), key=len)
    vectors: dict[str, Floats] = {}
    for start in range(0, len(distinct), _CHUNK):
        chunk = distinct[start : start + _CHUNK]
        found = predict(network, pretrained.encode_to_fit(chunk))
        vectors.update(zip(chunk, found / np.linalg.norm(found, axis=1)[:, None], strict=True))
        progress(len(vectors), len(distinct))
    return vectors


def usual_similarity(vectors: Floats) -> float:
    """The mean cosine of two different answers, or 0 where there is only one."""
    pairs = len(vectors) * (len(vectors) - 1)
    return float((np.square(vectors.sum(0)).sum() - len(vectors)) / pairs) if pairs else 0.0
