"""The licence notices of everything in a build."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution
from pathlib import Path

from scripts.dependencies import ROOT, distributions_of

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|/sboms/.*(cdx|cyclonedx)", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi")
_INTRODUCTION = """\
Marutsuke is under the MIT licence (../LICENSE.txt). It includes the software below, whose notices
are in the folders beside this file. Where a package brings no text of its licence, see texts/.

Qt and PySide6 are used under the LGPL 3.0. They are unmodified, and are separate libraries in
_internal/PySide6, which you may replace. Their source is at https://download.qt.io/official_releases/.
MeCab and UniDic are used under the BSD licence.
PyInstaller's GPL has an exception for the programs that it builds.
"""


def write_licences(folder: Path, modules: Iterable[str], libraries: Iterable[Path]) -> None:
    shutil.copytree(ROOT / "scripts" / "licence_texts", folder / "texts")
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(home / "LICENSE.txt" for home in homes if (home / "LICENSE.txt").exists())
    _copy(python, folder / "Python" / "LICENSE.txt")
    lines = [f"Python {platform.python_version()}: PSF-2.0"]
    # PyInstaller's own code starts the app.
    for package in (*distributions_of(modules), distribution("pyinstaller")):
        lines.append(f"{package.name} {package.version}: {_licence_name(package)}")
        for file in package.files or ():
            if _NOTICE.search(file.as_posix()) and file.suffix not in _CODE:
                _copy(
                    Path(file.locate()),
                    folder / package.name / "-".join(file.parts[1:][-3:] or file.parts),
                )
    for name in _debian_packages(libraries):
        lines.append(f"{name} (a system library)")
        _copy(Path("/usr/share/doc", name, "copyright"), folder / "system" / f"{name}.txt")
    (folder / "README.txt").write_text("\n".join([_INTRODUCTION, *lines, ""]), encoding="utf-8")


def _licence_name(package: Distribution) -> str:
    fields = package.metadata
    classifiers = [c for c in fields.get_all("Classifier", []) if c.startswith("License ::")]
    names = fields.get_all("License-Expression") or [c.split(" :: ")[-1] for c in classifiers]
    return ", ".join(names or fields.get_all("License", ["see its folder"])).splitlines()[0]


def _debian_packages(libraries: Iterable[Path]) -> list[str]:
    """A Linux build takes the system's libraries along."""
    patterns = [f"*/{path.name}" for path in libraries if path.parts[1] in ("lib", "usr")]
    if not (patterns and shutil.which("dpkg-query")):
        return []
    found = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True)
    return sorted({line.partition(":")[0] for line in found.stdout.splitlines()})


def _copy(source: Path, target: Path) -> None:
    # A slim system image has no documentation folders.
    if source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
