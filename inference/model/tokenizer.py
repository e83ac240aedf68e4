"""Text to token ids, the same for training and grading, and equal to transformers' own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import tokenizers
from numpy.typing import NDArray

from inference.model import mecab
from inference.model.folder import Record

TOKENIZER_FILE = "tokenizer.json"

# MeCab stops at a NUL, and a lone surrogate cannot be encoded at all.
_UNENCODABLE = re.compile("[\0\ud800-\udfff]")


class TokenizerSpec(Record):
    mecab: bool
    unknown_id: int | None
    # The most tokens that the encoder reads at once, the opening and closing ones included.
    window: int


@dataclass(frozen=True, slots=True)
class Tokens:
    ids: NDArray[np.int64]
    # Each token's start and end in the text as typed; (0, 0) for the opening and closing ones.
    spans: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.ids)

    def pieces(self, window: int) -> list["Tokens"]:
        """The whole text in even pieces that each fit the window."""
        if len(self) <= window:
            return [self]
        inner = np.arange(1, len(self) - 1)
        rows = (
            np.r_[0, part, -1] for part in np.array_split(inner, -(-len(inner) // (window - 2)))
        )
        return [Tokens(self.ids[row], self.spans[row]) for row in rows]

    def head(self, window: int) -> "Tokens":
        """As much of the text's beginning as fits the window."""
        if len(self) <= window:
            return self
        row = np.r_[: window - 1, -1]
        return Tokens(self.ids[row], self.spans[row])


class Tokenizer:
    def __init__(self, backend: tokenizers.Tokenizer, spec: TokenizerSpec) -> None:
        backend.no_padding()
        backend.no_truncation()
        backend.encode_special_tokens = True  # a typed [SEP] is text, not a control token
        self.backend = backend
        self.spec = spec

    @classmethod
    def load(cls, path: Path, spec: TokenizerSpec) -> "Tokenizer":
        return cls(tokenizers.Tokenizer.from_buffer(path.read_bytes()), spec)

    def save(self, folder: Path) -> None:
        (folder / TOKENIZER_FILE).write_text(self.backend.to_str(), encoding="utf-8")

    def encode(self, texts: Sequence[str]) -> list[Tokens]:
        """Whole texts, never cut; see `Tokens.head` and `Tokens.pieces`."""
        texts = [_UNENCODABLE.sub(" ", text) for text in texts]
        inputs = [mecab.split_words(text) for text in texts] if self.spec.mecab else texts
        encoded = []
        for text, given, encoding in zip(
            texts, inputs, self.backend.encode_batch(inputs), strict=True
        ):
            spans = encoding.offsets
            if self.spec.mecab:
                spans = mecab.original_spans(text, given, spans)
            encoded.append(Tokens(np.array(encoding.ids, np.int64), np.array(spans, np.int32)))
        return encoded
