# The app to carry in: `python -m scripts.build_app` builds this and checks the result.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata
from PySide6.QtGui import QImage

sys.path.insert(0, SPECPATH)
from scripts.dependencies import ROOT, excluded_modules
from scripts.licences import write_licences

own_data = [
    (str(path), str(path.parent.relative_to(ROOT)))
    for package in ("gui", "inference")
    for path in (ROOT / package).rglob("*.*")
    if path.is_file() and path.suffix not in (".py", ".pyc", ".ts")
]
analysis = Analysis(
    [str(ROOT / "gui" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[
        *own_data,
        *collect_data_files("unidic_lite", excludes=["**/*.pdf"]),
        *copy_metadata("marutsuke"),
    ],
    # fugashi's compiled module imports these, where PyInstaller cannot see it.
    hiddenimports=["csv", "shlex"],
    hookspath=[str(ROOT / "scripts" / "hooks")],
    excludes=excluded_modules(),
)


def is_wanted(name):
    if name.endswith(".qm"):
        return name.endswith("_ja.qm")
    # This one holds the path of the folder that the app was built in.
    return not name.endswith("direct_url.json")


icon = Path(workpath, "icon.ico")
QImage(str(ROOT / "gui" / "common" / "icon.svg")).save(str(icon))
archive = PYZ(analysis.pure)
# On Windows a program has either a console or none, so there is one of each.
programs = [
    EXE(
        archive,
        analysis.scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        icon=str(icon) if sys.platform == "win32" else None,
        disable_windowed_traceback=True,
        upx=False,
    )
    for name, console in (("marutsuke", False), ("marutsuke-cli", True))
]
datas = [entry for entry in analysis.datas if is_wanted(entry[0])]
app = Path(COLLECT(*programs, analysis.binaries, datas, name="Marutsuke", upx=False).name)

(app / "models").mkdir()
# An empty folder would be lost in a zip file.
(app / "models" / "README.txt").write_text(
    "モデルのフォルダーを、このフォルダーの中に置いてください。\nPut each model's folder in here.\n",
    encoding="utf-8-sig",
)
shutil.copyfile(ROOT / "LICENSE", app / "LICENSE.txt")
write_licences(
    app / "licences",
    [name for name, *_ in analysis.pure],
    [Path(source) for _, source, kind in analysis.binaries if kind == "BINARY"],
)
