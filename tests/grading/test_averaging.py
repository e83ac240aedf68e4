import numpy as np
import pytest
import torch

from training.encoder.loop import predict
from training.encoder.network import AttentionHead, Network
from training.encoder.pretrained import Pretrained
from training.grading.averaging import FoldAverage

ANSWERS = ["空気が冷える。", "雲", "温度が下がるから。", "水蒸気が水滴になる。", "気圧が低い"]


@pytest.fixture(scope="module")
def pretrained(tiny_encoder):
    return Pretrained(str(tiny_encoder))


def network_with(pretrained, seed):
    torch.manual_seed(seed)
    head = AttentionHead(pretrained.config.hidden_size, 2)
    for parameter in head.parameters():
        torch.nn.init.normal_(parameter)
    return Network(pretrained.fresh_encoder(train_embeddings=False), head)


def averaged(pretrained, folds, texts):
    average, network = FoldAverage(), network_with(pretrained, 99)
    for fold in folds:
        average.add(fold, texts)
    average.load_into(network)
    return predict(network, texts)


def test_equal_folds_average_to_themselves(pretrained):
    texts, fold = pretrained.encode(ANSWERS), network_with(pretrained, 0)
    assert np.allclose(averaged(pretrained, [fold] * 3, texts), predict(fold, texts), atol=0.02)


def test_the_average_spreads_its_outputs_as_the_folds_do(pretrained):
    texts, folds = pretrained.encode(ANSWERS), [network_with(pretrained, 0) for _ in range(2)]
    spread = torch.from_numpy(predict(folds[0], texts).std(0))
    # A plain mean of these two would have nine tenths of their spread.
    folds[1].head.rescale(torch.tensor([0.8, 0.8]), spread)
    theirs = np.vstack([predict(fold, texts) for fold in folds])
    ours = averaged(pretrained, folds, texts)
    assert ours.mean(0) == pytest.approx(theirs.mean(0), abs=0.02)
    assert ours.std(0) == pytest.approx(theirs.std(0), rel=0.02)
