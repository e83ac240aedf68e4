import unicodedata

import pytest

from inference.model.mecab import split_words
from inference.scales.estimator import Estimator
from inference.scales.info import read_scale_model
from tests.scales.support import COLUMNS, train
from tests.tiny_models import write_japanese_bert
from training.scales.demo import SENTENCES, write_people


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    text = unicodedata.normalize("NFKC", SENTENCES.read_text(encoding="utf-8"))
    words = sorted({word for word in split_words(text).split() if not word.isascii()})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "/", *words]
    folder = tmp_path_factory.mktemp("encoder") / "小さい encoder"
    return write_japanese_bert(folder, hidden=32, layers=2, window=128, vocabulary=vocabulary)


@pytest.fixture(scope="session")
def sheet(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "調査 1.csv"
    write_people(path, 120, seed=0)
    return path


@pytest.fixture(scope="session")
def new_sheet(sheet):
    write_people(sheet.with_name("new.csv"), 300, seed=1)
    return sheet.with_name("new.csv")


@pytest.fixture(scope="session")
def model(tmp_path_factory, sheet, encoder):
    """Really trained, on all seven scales. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("models") / "SCS モデル"
    assert train(sheet, folder, *COLUMNS, "--encoder", encoder) == 0
    return folder


@pytest.fixture(scope="session")
def estimator(model):
    return Estimator(read_scale_model(model))
