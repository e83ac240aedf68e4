"""The one place that imports ONNX Runtime, so that its telemetry is always off."""

import os
from contextlib import redirect_stdout
from pathlib import Path
from typing import TypeAlias

# Linux builds heed only this variable, and only before the import; Windows heeds only the call.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()
onnxruntime.set_default_logger_severity(4)

Session: TypeAlias = onnxruntime.InferenceSession

_CPU = "CPUExecutionProvider"
_CUDA = "CUDAExecutionProvider"


def _options(threads: int) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # planned per shape, and nearly every batch has a new one
    # Without VNNI, the fast 8-bit kernel saturates; this selects the exact one on such CPUs.
    options.add_session_config_entry("session.x64quantprecision", "1")
    return options


def open_cpu_session(graph: Path | bytes, threads: int = 1) -> Session:
    return Session(graph, _options(threads), providers=[_CPU])


def open_cuda_session(graph: Path) -> Session | None:
    """None unless CUDA really works: the GPU package lists it on every machine."""
    # The packaged app's CPU build leaves this library out.
    has_library = any(Path(onnxruntime.__file__).parent.glob("capi/*providers_cuda*"))
    if not (has_library and _has_nvidia_driver()):
        return None
    try:
        with redirect_stdout(None):  # it prints what it cannot find
            onnxruntime.preload_dlls()
        # TF32 rounds more coarsely than the arithmetic that the thresholds were set with.
        providers = [(_CUDA, {"use_tf32": "0"}), _CPU]
        session = Session(graph, _options(1), providers=providers, enable_fallback=False)
    except Exception:  # ONNX Runtime's errors share no base class
        return None
    return session if _CUDA in session.get_providers() else None


def _has_nvidia_driver() -> bool:
    """Spares office PCs the time of loading the float graph only to discard it."""
    import ctypes

    try:
        ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return False
    return True
