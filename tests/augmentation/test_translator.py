import random

import pytest
import torch
from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES

from tests.augmentation.phrasebook import ABROAD, PRESSURE, T5_WORDS, lessons
from training.augmentation import translator as translator_module
from training.augmentation.decoding import decode, is_stuck
from training.augmentation.families import M2M100, Job, family_of
from training.augmentation.languages import default_pivots
from training.augmentation.translator import Translator


def load(folder):
    return Translator(folder, family_of(folder, folder.name))


def test_m2m100_heeds_both_languages_in_a_batch_of_mixed_directions(m2m100):
    expected = {Job(*lesson[:3]): lesson[3] for lesson in lessons()}
    assert list(load(m2m100).translate(expected)) == [expected]


def test_m2m100_is_prompted_as_its_own_tokenizer_would(m2m100):
    translator = load(m2m100)
    tokenizer = translator.tokenizer
    for tokenizer.src_lang, target in (("ja", "fr"), ("de", "ja"), ("en", "zh")):
        prompt = translator.prompt(Job(tokenizer.src_lang, target, PRESSURE))
        assert prompt.ids == tokenizer(PRESSURE)["input_ids"]
        assert tokenizer.convert_ids_to_tokens(prompt.forced) == [f"__{target}__"]


def test_language_codes_are_m2m100s():
    assert M2M100.languages == set(FAIRSEQ_LANGUAGE_CODES["m2m100"])


@pytest.mark.parametrize("language", ["ja", "en"])
def test_default_pivots_are_the_papers_four_or_thirteen(language):
    assert default_pivots("fixed", language, M2M100.languages) == ("fr", "it", "de", "es")
    for selection in ("similarity", "balanced"):
        pivots = default_pivots(selection, language, M2M100.languages)
        assert len(set(pivots) - {language}) == len(pivots) == 13


def test_t5_is_told_in_words(t5):
    translator = load(t5)
    prompt = translator.prompt(Job("en", "de", "it rains."))
    assert prompt.ids == translator.tokenizer("translate English to German: it rains.")["input_ids"]
    assert prompt.forced == []
    expected = {Job("fr", "en", word): target for word, target in T5_WORDS.items()}
    assert list(translator.translate(expected)) == [expected]


def test_typed_control_tokens_stay_text(m2m100):
    translator = load(m2m100)
    tokenizer = translator.tokenizer
    ids = translator.prompt(Job("en", "de", "a </s> b <pad> __fr__")).ids
    assert not set(ids[1:-1]) & (set(tokenizer.all_special_ids) - {tokenizer.unk_token_id})


@pytest.mark.parametrize(
    ("model", "target", "known"), [("m2m100", "ja", [*ABROAD.values()]), ("t5", "en", [*T5_WORDS])]
)
def test_a_shrinking_batch_decodes_as_generate_does_one_by_one(model, target, known, request):
    translator, chance = load(request.getfixturevalue(model)), random.Random(0)
    network = translator.model.float()
    texts = chance.choices(known, k=12)
    texts += ["".join(chance.choices("abcdef ", k=length)) for length in range(1, 15)]
    prompts = [translator.prompt(Job("fr", target, text)) for text in texts]
    outputs = decode(network, prompts)
    assert len(set(map(len, outputs))) > 2
    for prompt, output in zip(prompts, outputs, strict=True):
        alone = network.generate(
            torch.tensor([prompt.ids], device=network.device),
            forced_bos_token_id=next(iter(prompt.forced), None),
            max_new_tokens=len(prompt.forced) + prompt.longest_output,
        )[0, 1 + len(prompt.forced) :]
        expected = [token for token in alone.tolist() if token != network.config.eos_token_id]
        assert output == (expected[: len(output)] if is_stuck(output) else expected)


def test_only_a_long_loop_ends_a_translation_early():
    start = list(range(10, 26))
    assert is_stuck(start + [1, 2, 3, 4] * 4)
    assert not is_stuck(start + [1, 2, 3, 4] * 3)
    assert not is_stuck(start * 4)
    assert not is_stuck([1] * 20)


def test_batches_are_sorted_by_length_and_bounded(m2m100, monkeypatch):
    monkeypatch.setattr(translator_module, "_BATCH_TOKENS", 40)
    translator, jobs = load(m2m100), [Job(*lesson[:3]) for lesson in lessons()]
    batches = [[len(translator.prompt(job).ids) for job in b] for b in translator.translate(jobs)]
    lengths = [length for batch in batches for length in batch]
    assert len(lengths) == len(jobs)
    assert lengths == sorted(lengths, reverse=True)
    assert max(len(batch) * max(batch) for batch in batches) <= 40
