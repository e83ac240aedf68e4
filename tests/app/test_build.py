"""The build's parts. The build itself takes minutes: `python -m scripts.build_app`."""

import ast
import sys
from importlib.metadata import packages_distributions

import pytest

from scripts import check_app
from scripts.dependencies import ROOT, app_distributions, distributions_of, foreign_modules
from scripts.licences import write_licences


def imported_by_the_app():
    for path in (path for name in ("gui", "inference") for path in (ROOT / name).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_whatever_the_app_imports_is_declared_and_training_is_left_out():
    libraries = set(imported_by_the_app()) - {"gui", "inference", *sys.stdlib_module_names}
    foreign = set(foreign_modules())
    assert libraries <= packages_distributions().keys() - foreign
    assert {"torch", "transformers", "huggingface_hub"} <= foreign


def test_each_bundled_package_is_listed_with_its_notices(tmp_path):
    pytest.importorskip("PyInstaller")
    modules = ["fugashi.fugashi", "unidic_lite", "onnxruntime.capi", "PySide6.QtGui", "json"]
    write_licences(tmp_path, modules, [])
    listed = (tmp_path / "README.txt").read_text(encoding="utf-8")
    assert len(distributions_of(modules)) == 4 < len(app_distributions())
    assert all(f"\n{p.name} {p.version}: " in listed for p in distributions_of(modules))
    for name in ("LICENSE.mecab", "LICENSE.unidic", "ThirdPartyNotices.txt", "LGPL-3.0.txt"):
        assert any(tmp_path.rglob(f"*{name}"))
    assert (tmp_path / "Python" / "LICENSE.txt").is_file()


@pytest.mark.parametrize(
    ("extra", "size", "failure"),
    [("_internal/torch", 1, "torch"), ("_internal/large", 2_000_000, "over 1 MB")],
)
def test_the_check_refuses_torch_and_too_large_an_app(tmp_path, monkeypatch, extra, size, failure):
    monkeypatch.setattr(check_app, "LIMIT_MEGABYTES", 1)
    for name in ("models/README.txt", "LICENSE.txt", "licences/README.txt", "_internal/x"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    check_app.check_contents(tmp_path)
    (tmp_path / extra).write_bytes(bytes(size))
    with pytest.raises(SystemExit, match=failure):
        check_app.check_contents(tmp_path)
