"""Which installed packages the app may use, so that any environment gives the same build."""

import tomllib
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parent.parent
# Only training downloads models, which tokenizers would need the first for, or writes reports.
_LEFT_OUT = {"huggingface-hub", "jinja2", "matplotlib"}
_UNUSED_SCIPY = "fft integrate interpolate ndimage optimize signal spatial stats"
# readline is under the GPL.
_UNUSED = ["training", "inference.reports", "PySide6.QtNetwork", "readline", "tkinter"]


def app_distributions() -> dict[str, Distribution]:
    """The project's dependencies without any extra, and theirs."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    found: dict[str, Distribution] = {}
    waiting = list(project["dependencies"])
    while waiting:
        wanted = Requirement(waiting.pop())
        name = canonicalize_name(wanted.name)
        applies = not wanted.marker or wanted.marker.evaluate({"extra": ""})
        if applies and name not in found and name not in _LEFT_OUT:
            found[name] = distribution(name)
            waiting += found[name].requires or []
    return found


def _foreign_modules() -> list[str]:
    """All else that is installed, such as torch, which a library may try to import."""
    allowed = {*app_distributions(), "marutsuke"}
    return [
        module
        for module, names in packages_distributions().items()
        if module.isidentifier() and allowed.isdisjoint(map(canonicalize_name, names))
    ]


def excluded_modules() -> list[str]:
    return [*_foreign_modules(), *_UNUSED, *(f"scipy.{name}" for name in _UNUSED_SCIPY.split())]


def distributions_of(modules: Iterable[str]) -> list[Distribution]:
    owners, ours = packages_distributions(), app_distributions()
    tops = {module.partition(".")[0] for module in modules}
    names = {canonicalize_name(name) for top in tops for name in owners.get(top, [])}
    return [ours[name] for name in sorted(names & ours.keys())]
