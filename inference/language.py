"""The user's language, for messages and files that are made without Qt."""

import locale
import os
from typing import Literal

Language = Literal["en", "ja"]


def system_language() -> Language:
    names = ("MARUTSUKE_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    named = next(filter(None, map(os.environ.get, names)), None) or locale.getlocale()[0] or ""
    # Windows says "Japanese_Japan" where other systems say "ja_JP".
    return "ja" if named.lower().startswith("ja") else "en"


_language = system_language()


def current_language() -> Language:
    return _language


def set_language(language: Language) -> None:
    global _language
    _language = language


def localized(english: str, japanese: str) -> str:
    return japanese if _language == "ja" else english
