"""What the app remembers between runs: a name, two choices and recently used paths."""

import json
from pathlib import Path

from PySide6.QtCore import QSettings

GRADER, LANGUAGE, THEME, FOLDER, MODEL = "grader", "language", "theme", "folder", "model"
_RECENT = "recent"
_RECENT_COUNT = 8


def _settings() -> QSettings:
    scope = QSettings.Scope.UserScope
    return QSettings(QSettings.Format.IniFormat, scope, "Marutsuke", "Marutsuke")


def recall(name: str) -> str:
    return str(_settings().value(name, ""))


def remember(name: str, value: str) -> None:
    _settings().setValue(name, value)


def recent_exams() -> list[Path]:
    try:
        return [Path(text) for text in json.loads(recall(_RECENT))]
    except (ValueError, TypeError):
        return []


def note_recent(path: Path, *, keep: bool = True) -> None:
    path = path.absolute()
    paths = [path] * keep + [other for other in recent_exams() if other != path]
    remember(_RECENT, json.dumps([str(path) for path in paths[:_RECENT_COUNT]]))
