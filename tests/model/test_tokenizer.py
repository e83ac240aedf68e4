import unicodedata

import numpy as np
import pytest
import transformers
from hypothesis import given
from hypothesis import strategies as st

from inference.model.tokenizer import TOKENIZER_FILE, Tokenizer
from tests.tiny_models import unigram_tokenizer
from training.encoder.tokenizer import convert_tokenizer

PIECES = [*"空気が冷え水滴、。 　\n\tａＡb１㍉①ｶﾞ゛😀", "上昇する", "露点", "か\u3099", "\u200b"]
typed = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@pytest.fixture(scope="module", params=["mecab", "unigram"])
def pair(request, tiny_encoder, tmp_path_factory):
    """Transformers' tokeniser, and ours as the app loads it."""
    if request.param == "mecab":
        source = transformers.AutoTokenizer.from_pretrained(tiny_encoder)
    else:
        source = unigram_tokenizer()
    converted, folder = convert_tokenizer(source, 96), tmp_path_factory.mktemp("tokenizer")
    converted.save(folder)
    return source, Tokenizer.load(folder / TOKENIZER_FILE, converted.spec)


@given(text=typed)
def test_ids_equal_those_of_transformers(pair, text):
    source, ours = pair
    assert ours.encode([text])[0].ids.tolist() == source(text)["input_ids"]


@given(text=typed)
def test_spans_lie_in_the_typed_text_in_order(pair, text):
    spans = pair[1].encode([text])[0].spans[1:-1]
    assert (spans[:, 0] <= spans[:, 1]).all()
    assert (np.diff(spans[:, 0]) >= 0).all()
    assert spans.max(initial=0) <= len(text)


def test_spans_survive_a_change_of_length_by_normalising(pair):
    text = "ｶﾞｽ㍉の露点"
    tokens = pair[1].encode([text])[0]
    assert len(unicodedata.normalize("NFKC", text[:4])) != len(text[:3])
    assert text[slice(*tokens.spans[-2])].endswith("点")


def test_a_typed_control_token_stays_text(pair):
    source, ours = pair
    ids = ours.encode([f"空気{source.sep_token}{source.cls_token}水滴"])[0].ids
    assert not {source.sep_token_id, source.cls_token_id} & set(ids[1:-1].tolist())


@pytest.mark.parametrize("stray", ["\0", "\ud800"])
def test_text_after_a_stray_character_is_read(pair, stray):
    broken, clean = pair[1].encode([f"空気{stray}水滴", "空気 水滴"])
    assert broken.ids.tolist() == clean.ids.tolist()


@given(length=st.integers(1, 60), window=st.integers(3, 20))
def test_pieces_fit_the_window_and_hold_the_whole_text(pair, length, window):
    tokens = pair[1].encode(["空気が" * length])[0]
    pieces = tokens.pieces(window)
    assert max(map(len, pieces)) <= window
    assert np.concatenate([p.ids[1:-1] for p in pieces]).tolist() == tokens.ids[1:-1].tolist()
