"""The kinds of translation model, and how each is told its languages. No torch here."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from inference.errors import UserError
from training.hub import DEFAULT_TRANSLATOR, folder_name

HOW_TO_FETCH = (
    f"On a machine with internet access, run `python -m training.fetch {DEFAULT_TRANSLATOR} "
    "--out FOLDER`, carry the folder over, "
    f"and pass --translator FOLDER/{folder_name(DEFAULT_TRANSLATOR)}."
)
_M2M100_CODES = """
    af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr fy ga gd gl gu ha
    he hi hr ht hu hy id ig ilo is it ja jv ka kk km kn ko lb lg ln lo lt lv mg mk ml mn mr ms my
    ne nl no ns oc or pa pl ps pt ro ru sd si sk sl so sq sr ss su sv sw ta th tl tn tr uk ur uz vi
    wo xh yi yo zh zu
"""


class Job(NamedTuple):
    source: str
    target: str
    sentence: str


class Family(ABC):
    languages: Collection[str]

    @abstractmethod
    def input_ids(self, tokenizer: Any, job: Job) -> list[int]: ...

    def forced_ids(self, tokenizer: Any, job: Job) -> list[int]:
        return []


class M2M100(Family):
    """The input opens with its language's token, and the output is made to open with its own."""

    languages = frozenset(_M2M100_CODES.split())

    def input_ids(self, tokenizer: Any, job: Job) -> list[int]:
        words = text_ids(tokenizer, job.sentence)
        return [tokenizer.get_lang_id(job.source), *words, tokenizer.eos_token_id]

    def forced_ids(self, tokenizer: Any, job: Job) -> list[int]:
        return [tokenizer.get_lang_id(job.target)]


class T5(Family):
    """Is told in words. Its vocabulary spells only these four languages."""

    languages: dict[str, str]

    def __init__(self) -> None:
        self.languages = {"en": "English", "de": "German", "fr": "French", "ro": "Romanian"}

    def input_ids(self, tokenizer: Any, job: Job) -> list[int]:
        task = f"translate {self.languages[job.source]} to {self.languages[job.target]}"
        return [*text_ids(tokenizer, f"{task}: {job.sentence}"), tokenizer.eos_token_id]


def text_ids(tokenizer: Any, text: str) -> list[int]:
    ids: list[int] = tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
    return ids


def family_of(folder: Path, name: str) -> Family:
    try:
        kind = json.loads((folder / "config.json").read_bytes())["model_type"]
    except (OSError, ValueError, LookupError, TypeError):
        kind = "unknown"
    if kind == "t5":
        return T5()
    # NLLB has M2M100's architecture, but other language codes and no vocab.json.
    if kind == "m2m_100" and (folder / "vocab.json").is_file():
        return M2M100()
    raise UserError(
        f"{name} is no complete M2M100 or Flan-T5 translator (its model type is {kind}). "
        f"{HOW_TO_FETCH}"
    )
