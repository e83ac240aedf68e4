"""What a reader of an estimate should know about the answers behind it."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from inference.grading.familiarity import Familiarity
from inference.language import localized
from inference.model.tokenizer import Tokenizer
from inference.scales.answers import Answers, length_of, pattern_of
from inference.scales.spec import Prompt

Kind = Literal["blank", "missing", "short", "unfamiliar"]


class Note(NamedTuple):
    kind: Kind
    # Numbered from 1; 0 stands for all of them.
    answer: int = 0

    @property
    def code(self) -> str:
        """For scripts: the same in every language."""
        return f"{self.kind} answer {self.answer}" if self.answer else self.kind

    def explain(self, prompts: Sequence[Prompt]) -> str:
        number, least = self.answer, prompts[self.answer - 1].min_characters
        english, japanese = {
            "blank": ("No answer, so no score.", "回答がないため推定しません。"),
            "missing": (
                f"Answer {number} is missing, so the estimate rests on the others.",
                f"回答 {number} が空欄のため、残りの回答から推定しました。",
            ),
            "short": (
                f"Answer {number} is short: under {least} characters.",
                f"回答 {number} が {least} 文字未満です。",
            ),
            "unfamiliar": (
                f"Answer {number} is unlike those the model learnt from, so the estimate may be "
                "further off than its interval says.",
                f"回答 {number} は学習した回答と似ておらず、大きく外れるおそれがあります。",
            ),
        }[self.kind]
        return localized(english, japanese)


def find_notes(
    people: Sequence[Answers],
    prompts: Sequence[Prompt],
    familiarities: Sequence[Familiarity],
    tokenizer: Tokenizer,
) -> list[list[Note]]:
    """For people who answered something."""
    notes: list[list[Note]] = [[] for _ in people]
    answered = np.array([pattern_of(answers) for answers in people])
    for position, (prompt, familiarity) in enumerate(zip(prompts, familiarities, strict=True)):
        for row in np.flatnonzero(~answered[:, position]).tolist():
            notes[row].append(Note("missing", position + 1))
        rows = np.flatnonzero(answered[:, position]).tolist()
        if not (answers := [people[row][position] for row in rows]):
            continue
        # Length is no concern here, where a long answer is read in pieces.
        texts = [tokens.head(tokenizer.spec.window) for tokens in tokenizer.encode(answers)]
        concerns = familiarity.concerns(answers, texts, tokenizer.spec, prompt.question)
        for row, answer, concern in zip(rows, answers, concerns, strict=True):
            if length_of(answer) < prompt.min_characters:
                notes[row].append(Note("short", position + 1))
            if concern:
                notes[row].append(Note("unfamiliar", position + 1))
    return notes


def save_familiarities(path: Path, familiarities: Sequence[Familiarity]) -> None:
    stacked = {
        field.name: np.array([getattr(each, field.name) for each in familiarities])
        for field in fields(Familiarity)
    }
    np.savez_compressed(path, allow_pickle=False, **stacked)


def load_familiarities(path: Path) -> list[Familiarity]:
    with np.load(path, allow_pickle=False) as arrays:
        stacked = [arrays[field.name] for field in fields(Familiarity)]
    return [Familiarity(*each) for each in zip(*stacked, strict=True)]
