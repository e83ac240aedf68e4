"""Where training runs, and in which precision."""

import torch


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_mixed_precision(device: torch.device) -> bool:
    # Without the instructions for it, bfloat16 is far slower than float32.
    return device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()


def mixed_precision(device: torch.device) -> torch.autocast:
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.autocast("cuda", torch.bfloat16 if native else torch.float16)
    return torch.autocast("cpu", torch.bfloat16, enabled=has_mixed_precision(device))
