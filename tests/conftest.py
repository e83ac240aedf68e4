import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["MARUTSUKE_LANGUAGE"] = "en"
os.environ["MARUTSUKE_TRACEBACK"] = "1"
os.environ["HF_HUB_OFFLINE"] = "1"
# Tiny models train faster on one thread.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import pytest
from hypothesis import settings

from inference import sample
from inference.language import set_language
from tests.tiny_models import write_japanese_bert
from training.environment import prepare

prepare()
settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english():
    set_language("en")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    return write_japanese_bert(tmp_path_factory.mktemp("encoder") / "小さい encoder")


@pytest.fixture(scope="session")
def grading_model(tmp_path_factory, tiny_encoder):
    """Really trained on the sample exam. Copy it before changing it."""
    from training.finetune import main

    folder = tmp_path_factory.mktemp("models") / "理科 モデル"
    arguments = [sample.MARKED, "--rubric", sample.RUBRIC, "--encoder", tiny_encoder]
    assert main([*map(str, arguments), "--out", str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def sample_sheet():
    return sample.ANSWERS
