"""The build's parts. The build itself takes minutes: `python -m scripts.build_app`."""

import ast

import pytest

from scripts import check_app
from scripts.dependencies import ROOT, app_distributions, distributions_of, excluded_modules
from scripts.licences import write_licences


def imported_by_the_app():
    paths = [path for name in ("gui", "inference") for path in (ROOT / name).rglob("*.py")]
    for path in (path for path in paths if path.parent.name != "reports"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (f"{alias.name}." for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}." for alias in node.names)


def test_nothing_that_the_app_imports_is_left_out_of_the_build():
    """Whatever pyproject.toml does not declare for the app is left out too."""
    excluded = tuple(f"{module}." for module in excluded_modules())
    assert {"torch.", "transformers.", "huggingface_hub."} <= set(excluded)
    assert [name for name in imported_by_the_app() if name.startswith(excluded)] == []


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
