"""What a run will translate, settled and checked before any model is loaded."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from inference.errors import UserError
from inference.model.folder import MANIFEST, REPORT
from training.augmentation.cache import TranslationCache
from training.augmentation.families import HOW_TO_FETCH, M2M100, Family, family_of
from training.augmentation.languages import SOURCE_LANGUAGES, default_pivots, language_of
from training.augmentation.options import Options
from training.grading.examples import Examples
from training.hub import DEFAULT_TRANSLATOR, locate

_SOURCES = "Back-translation is for answers in Japanese (ja) and English (en)."


@dataclass(frozen=True)
class Route:
    examples: Examples
    language: str
    pivots: tuple[str, ...]


@dataclass(frozen=True)
class Plan:
    options: Options
    translator: Path
    family: Family
    routes: list[Route]
    cache: TranslationCache


def make_plan(options: Options, questions: Sequence[Examples], output: Path) -> Plan:
    if any(
        (folder / MANIFEST).is_file() and (folder / REPORT).is_file()
        for folder in output.resolve().parents
    ):
        raise UserError(
            f"{output} lies inside a model folder, which is handed on and must hold no answers. "
            "Choose a place outside it."
        )
    languages = [_source_language(examples, options.language) for examples in questions]
    # What no translator knows is refused before one is downloaded.
    if unknown := [code for code in options.pivots or () if code not in M2M100.languages]:
        raise UserError(
            f"The pivot language {unknown[0]} is not supported. "
            f"Give --pivots from: {' '.join(sorted(M2M100.languages))}."
        )
    translator = locate(options.translator, "translator")
    family = family_of(translator, options.translator)
    routes = [
        Route(examples, language, _pivots(options, language, family.languages))
        for examples, language in zip(questions, languages, strict=True)
    ]
    return Plan(options, translator, family, routes, TranslationCache(output, translator))


def _source_language(examples: Examples, given: str | None) -> str:
    name, found = examples.question.name, language_of(examples.answers)
    if given and given not in SOURCE_LANGUAGES:
        raise UserError(f"--language {given} is not supported. {_SOURCES}")
    if given and found and given != found:
        raise UserError(
            f"The answers to {name} are in {SOURCE_LANGUAGES[found]}, "
            f"not {SOURCE_LANGUAGES[given]}. Leave out --language."
        )
    if language := given or found:
        return language
    raise UserError(
        f"The language of the answers to {name} is not supported. {_SOURCES} "
        "If they are in one of these, name it with --language."
    )


def _pivots(options: Options, language: str, known: Collection[str]) -> tuple[str, ...]:
    pivots = tuple(dict.fromkeys(options.pivots or default_pivots(options.select, language, known)))
    if language in pivots:
        raise UserError(f"The answers are already in {language}. Take it out of --pivots.")
    if unknown := [code for code in (language, *pivots) if code not in known]:
        raise UserError(
            f"The translator {options.translator} does not support the language {unknown[0]}: it "
            f"knows {' '.join(sorted(known))}. {DEFAULT_TRANSLATOR} supports it. {HOW_TO_FETCH}"
        )
    return pivots
