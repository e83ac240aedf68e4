"""Turns a transformers tokeniser into the one that ships, and proves them equal."""

import json
from collections.abc import Sequence
from typing import Any

import tokenizers
from tokenizers import models, normalizers, pre_tokenizers, processors

from inference.errors import UserError
from inference.model.tokenizer import Tokenizer, TokenizerSpec


def convert_tokenizer(source: Any, window: int) -> Tokenizer:
    mecab = getattr(source, "word_tokenizer_type", None) == "mecab"
    if mecab and source.subword_tokenizer_type == "wordpiece":
        backend = _wordpiece(source)
    elif getattr(source, "backend_tokenizer", None) is not None:
        backend = _without_typed_controls(source.backend_tokenizer, source.all_special_tokens)
    else:
        raise UserError(
            f"The encoder's tokeniser ({type(source).__name__}) is not supported. "
            "Choose an encoder with a tokenizer.json, or with MeCab and WordPiece."
        )
    # The heads take the first and last token for the opening and closing ones.
    if len(backend.encode("").ids) != 2:
        raise UserError(
            "The encoder's tokeniser does not put one token before and one after a text, "
            "as BERT's does. Choose a BERT-like encoder."
        )
    return Tokenizer(
        backend, TokenizerSpec(mecab=mecab, unknown_id=source.unk_token_id, window=window)
    )


def check_same_ids(tokenizer: Tokenizer, source: Any, texts: Sequence[str]) -> None:
    controls = ["\0", *source.all_special_tokens]
    plain = [text for text in texts if not any(control in text for control in controls)]
    for text, tokens in zip(plain, tokenizer.encode(plain), strict=True):
        if tokens.ids.tolist() != source(text, verbose=False)["input_ids"]:
            raise UserError(
                "The encoder's tokeniser cannot be reproduced without transformers. "
                "Choose an encoder with a tokenizer.json, or with MeCab, unidic-lite and WordPiece."
            )


def _wordpiece(source: Any) -> tokenizers.Tokenizer:
    backend = tokenizers.Tokenizer(models.WordPiece(dict(source.vocab), unk_token=source.unk_token))
    if source.do_lower_case:
        backend.normalizer = normalizers.Lowercase()
    backend.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    backend.post_processor = processors.BertProcessing(
        (source.sep_token, source.sep_token_id), (source.cls_token, source.cls_token_id)
    )
    return backend


def _without_typed_controls(
    backend: tokenizers.Tokenizer, controls: list[str]
) -> tokenizers.Tokenizer:
    """A Unigram vocabulary holds its control tokens as pieces that typed text would match."""
    description = json.loads(backend.to_str()) | {"padding": None, "truncation": None}
    if description["model"]["type"] == "Unigram":
        for piece in description["model"]["vocab"]:
            if piece[0] in controls:
                piece[0] = "\0" + piece[0]  # no text reaches the vocabulary with a NUL in it
        # Renamed pieces would give these entries new ids; typed text never matches them anyway.
        description["added_tokens"] = [
            token for token in description["added_tokens"] if token["content"] not in controls
        ]
    return tokenizers.Tokenizer.from_str(json.dumps(description))
