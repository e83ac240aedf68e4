"""What every training command settles before it imports torch."""

import ctypes
import importlib.util
import os
import platform
from collections.abc import Callable

from inference.cli.failures import run_command
from inference.errors import UserError

_TRAIN_EXTRA = ("torch", "transformers", "optimum", "onnx", "onnxscript", "sentencepiece")
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3


def prepare() -> None:
    missing = [name for name in _TRAIN_EXTRA if importlib.util.find_spec(name) is None]
    if missing:
        raise UserError(
            f"Training needs the `train` extra, which is not installed (no {missing[0]}). "
            'In the Marutsuke source folder, run: pip install ".[train]"'
        )
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    # By default torch's threads spin for so long that one other busy program slows them tenfold.
    os.environ.setdefault("GOMP_SPINCOUNT", "10000")
    # torch's exporter can import ONNX Runtime, whose telemetry must be off by then.
    import inference.model.runtime  # noqa: F401

    if platform.libc_ver()[0] == "glibc":
        # Keep freed tensors' pages: asking the kernel for them again at each step is slow.
        libc = ctypes.CDLL(None)
        libc.mallopt(_MMAP_THRESHOLD, 32 << 20)
        libc.mallopt(_TRIM_THRESHOLD, 512 << 20)


def run_training_command(command: Callable[[], None]) -> int:
    def prepared() -> None:
        prepare()
        command()

    return run_command(prepared)
