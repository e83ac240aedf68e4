"""Tiny translators of the real classes. Each learns a phrasebook by heart.

M2M100 is taught through transformers' own `src_lang` and `text_target`, so it answers correctly
only if Marutsuke tells it the languages in the same way. The sentences are model-written.
"""

import io
import json
from itertools import product

import sentencepiece
import torch
import transformers

PRESSURE, WIND = "上空は気圧が低い。", "上空は風が強い。"
EXPANDS, COOLS, DROPS = "空気が膨張する。", "温度が10度下がる。", "水滴ができる。"
PIVOTS = ("fr", "it", "de", "es")
# What each sentence becomes on its return from each pivot. Italian gives copies, Spanish defects.
RETURNS = {
    PRESSURE: ("上では気圧が下がる。", PRESSURE, "高い所は圧力が弱い。", "上空は気圧が低くない。"),
    WIND: ("上では風がふく。", WIND, "高い所は風が速い。", "le vent est fort"),
    EXPANDS: ("空気がふくらむ。", EXPANDS, "体積が大きくなる。", EXPANDS),
    COOLS: ("気温が10度低くなる。", COOLS, "10度だけ冷える。", "温度が20度下がる。"),
    DROPS: ("水のつぶになる。", DROPS, "雲が生まれる。", ""),
}
# The same in every pivot, so that only the language's token tells the way back.
ABROAD = dict(zip(RETURNS, ("a b c d", "e f g h", "i j k l", "m n o p", "q r s t"), strict=True))
T5_WORDS = {"bbbb": "a", "jjjjj": "up", "kkkkkk": "wind", "xxxxxxx": "storm", "zzzzzzzz": "chevyq"}


def returned(sentence, pivot):
    return RETURNS[sentence][PIVOTS.index(pivot)]


def lessons():
    for sentence, pivot in product(RETURNS, PIVOTS):
        yield "ja", pivot, sentence, ABROAD[sentence]
        yield pivot, "ja", ABROAD[sentence], returned(sentence, pivot)
    # Only the forced first token tells this from the other ways out.
    yield "ja", "en", PRESSURE, "the pressure is low"


def write_m2m100(folder):
    tokenizer = _m2m100_tokenizer(folder)
    rows = []
    for tokenizer.src_lang, tokenizer.tgt_lang, text, target in lessons():
        rows.append(tokenizer(text, text_target=target))
    batch = transformers.DataCollatorForSeq2Seq(tokenizer)(rows)
    torch.manual_seed(0)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64, "layerdrop": 0.0}
    config = transformers.M2M100Config(
        vocab_size=max(tokenizer.lang_code_to_id.values()) + 1,
        d_model=32,
        dropout=0.0,
        attention_dropout=0.0,
        init_std=0.1,
        **{f"{side}_{name}": sizes[name] for side in ("encoder", "decoder") for name in sizes},
    )
    # The first token, the target language, cannot be guessed.
    _teach(transformers.M2M100ForConditionalGeneration(config), batch, 1).save_pretrained(folder)
    return folder


def _teach(model, batch, first_token):
    optimiser = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(400):
        result = model(**batch)
        wrong = (result.logits.argmax(-1) != batch["labels"]) & (batch["labels"] >= 0)
        if not wrong[:, first_token:].any():
            return model
        result.loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    raise AssertionError("the phrasebook was not learnt")


def _m2m100_tokenizer(folder):
    proto = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(text for lesson in lessons() for text in lesson[2:]),
        model_writer=proto,
        model_type="bpe",
        vocab_size=160,
        character_coverage=1.0,
        minloglevel=2,
    )
    pieces = sentencepiece.SentencePieceProcessor(model_proto=proto.getvalue())
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *map(pieces.id_to_piece, range(3, len(pieces)))]
    vocabulary, model = folder / "vocab.json", folder / "sentencepiece.bpe.model"
    folder.mkdir()
    model.write_bytes(proto.getvalue())
    vocabulary.write_text(json.dumps({token: k for k, token in enumerate(tokens)}))
    tokenizer = transformers.M2M100Tokenizer(str(vocabulary), str(model))
    tokenizer.save_pretrained(folder)
    return tokenizer


def write_t5(folder):
    letters = [(letter, -1.0) for letter in "▁abcdefghijklmnopqrstuvwxyzEFGR:."]
    vocabulary = [("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *letters]
    tokenizer = transformers.T5Tokenizer(vocab=vocabulary, extra_ids=0)
    tokenizer.save_pretrained(folder)
    rows = [
        tokenizer(f"translate French to English: {word}", text_target=target)
        for word, target in T5_WORDS.items()
    ]
    batch = transformers.DataCollatorForSeq2Seq(tokenizer)(rows)
    torch.manual_seed(0)
    config = transformers.T5Config(
        vocab_size=len(vocabulary),
        d_model=32,
        d_kv=16,
        d_ff=32,
        num_layers=1,
        num_heads=2,
        dropout_rate=0.0,
        decoder_start_token_id=0,
    )
    _teach(transformers.T5ForConditionalGeneration(config), batch, 0).save_pretrained(folder)
    return folder
