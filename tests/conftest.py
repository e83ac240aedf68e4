import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["MARUTSUKE_LANGUAGE"] = "en"

from inference.language import set_language

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english():
    set_language("en")
