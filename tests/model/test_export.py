import numpy as np
import pytest
import torch

from inference import sample
from inference.errors import UserError
from inference.model.encoder import run_session
from inference.model.runtime import open_cpu_session
from inference.sheets.reader import read_table
from tests.tiny_models import write_unigram_encoder
from training.encoder.network import AttentionHead, Network
from training.encoder.pretrained import Pretrained
from training.encoder.unpadded import skipping_masked
from training.export.exporter import Exporter


class Exported:
    def __init__(self, encoder, folder):
        pretrained = Pretrained(str(encoder))
        head = AttentionHead(pretrained.config.hidden_size, 3)
        for parameter in head.parameters():
            torch.nn.init.normal_(parameter, std=0.1)
        self.network = Network(pretrained.fresh_encoder(train_embeddings=False), head).eval()
        answers = read_table(sample.MARKED, "受験番号", ["解答"]).texts("解答")
        self.texts = pretrained.encode_to_fit(answers[:80])
        self.exporter = Exporter(self.network, pretrained.tokenizer, folder)
        self.spec = self.exporter.export(self.network, "q1", self.texts)
        self.folder = folder

    def run(self, precision, texts):
        graph = getattr(self.spec, precision)
        return run_session(open_cpu_session(self.folder / graph.file), texts).outputs


@pytest.fixture(scope="module", params=["bert", "modernbert", "mpnet"])
def exported(request, tiny_encoder, tmp_path_factory):
    encoder = tiny_encoder
    if request.param != "bert":
        encoder = write_unigram_encoder(tmp_path_factory.mktemp("encoder"), request.param)
    return Exported(encoder, tmp_path_factory.mktemp("書き出し 先"))


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-4), ("int8", 0.02)])
@torch.no_grad()
def test_graphs_match_torch(exported, precision, tolerance):
    expected = [exported.network(torch.from_numpy(t.ids)[None])[0][0] for t in exported.texts]
    assert exported.run(precision, exported.texts) == pytest.approx(
        torch.stack(expected).numpy(), abs=tolerance
    )


@pytest.mark.parametrize("precision", ["float32", "int8"])
def test_an_output_does_not_depend_on_batch_mates(exported, precision):
    together = exported.run(precision, exported.texts)
    session = open_cpu_session(exported.folder / getattr(exported.spec, precision).file)
    alone = np.vstack([run_session(session, [text]).outputs for text in exported.texts])
    assert (together == alone).all()
    assert (exported.run(precision, exported.texts[::-1])[::-1] == together).all()


def test_graphs_name_no_path_of_this_machine(exported):
    assert b"site-packages" not in (exported.folder / exported.spec.float32.file).read_bytes()


def test_an_export_that_differs_from_torch_fails(exported):
    hook = exported.network.register_forward_hook(lambda _, given, out: (out[0] + 0.01, out[1]))
    with hook, pytest.raises(UserError, match="differs from torch"):
        exported.exporter.export(exported.network, "q2")


def test_skipping_masked_tokens_changes_no_output_or_gradient(exported):
    network = exported.network
    ids = torch.randint(5, 100, (3, 12), generator=torch.Generator().manual_seed(0))
    mask = torch.arange(12) < torch.tensor([[12], [7], [3]])
    mask[0, 4] = False
    trained = [
        p for name, p in network.named_parameters() if p.requires_grad and "pool" not in name
    ]

    def outputs_and_gradients():
        outputs = network(ids, mask)[0]
        return [outputs, *torch.autograd.grad(outputs.square().sum(), trained)]

    plain = outputs_and_gradients()
    with skipping_masked(network.encoder, mask):
        torch.testing.assert_close(outputs_and_gradients(), plain, atol=1e-4, rtol=1e-3)
