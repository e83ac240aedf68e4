import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
TRAINING_LIBRARIES = {"torch", "transformers", "optimum", "onnx", "onnxscript", "huggingface_hub"}
FORBIDDEN = {
    "inference": {"gui", "training", "PySide6", *TRAINING_LIBRARIES},
    "gui": {"training", "sqlite3", *TRAINING_LIBRARIES},
    "training": {"gui", "PySide6"},
}


def imported_by(path):
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_run_towards_inference(package):
    found = {
        path: imported_by(path) & FORBIDDEN[package] for path in (ROOT / package).rglob("*.py")
    }
    assert found
    assert {path: names for path, names in found.items() if names} == {}


def test_one_module_imports_onnx_runtime():
    sources = [path for package in FORBIDDEN for path in (ROOT / package).rglob("*.py")]
    assert [path.name for path in sources if "onnxruntime" in imported_by(path)] == ["runtime.py"]


def test_grading_loads_no_training_library_and_no_qt(grading_model, sample_sheet, tmp_path):
    command = ["grade", sample_sheet, "--model", grading_model, "--out", tmp_path / "out.xlsx"]
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gui", *command],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "onnxruntime" in loaded
    assert not loaded & {"PySide6", "matplotlib", "scipy", *TRAINING_LIBRARIES}
