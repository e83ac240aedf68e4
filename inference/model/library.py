"""Where the app looks for model folders."""

import sys
from pathlib import Path

from inference.errors import UserError
from inference.model.folder import MANIFEST, Kind, read_manifest


def models_folder() -> Path:
    """Beside the executable in the packaged app, else in the working folder."""
    return (Path(sys.executable).parent if getattr(sys, "frozen", False) else Path.cwd()) / "models"


def installed_models(kind: Kind = "grading") -> list[Path]:
    found = []
    for manifest in sorted(models_folder().glob(f"[!.]*/{MANIFEST}")):
        try:
            read_manifest(manifest.parent, kind)
        except UserError:
            continue
        found.append(manifest.parent)
    return found
