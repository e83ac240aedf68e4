"""The GPU package also runs on the CPU, and is an eighth of its size without CUDA's provider."""

import os

from PyInstaller.utils.hooks import collect_dynamic_libs

_PROVIDERS = ["shared", "cuda"] if os.environ.get("MARUTSUKE_BUILD_CUDA") else ["shared"]

binaries = collect_dynamic_libs(
    "onnxruntime", search_patterns=[f"*providers_{name}.*" for name in _PROVIDERS]
)
