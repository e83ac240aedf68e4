"""Finding a pretrained model: the only code that reaches the network, and only to download."""

from pathlib import Path

from inference.errors import UserError

DEFAULT_ENCODER = "tohoku-nlp/bert-base-japanese-v3"
DEFAULT_TRANSLATOR = "facebook/m2m100_418M"

_DESCRIPTIONS = ["*.json", "*.txt", "*.model", "*.spm", "LICENSE*"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")


def locate(name: str, role: str) -> Path:
    """The folder of a model given by folder or hub name; `role` is its option, such as encoder."""
    if Path(name).is_dir():
        if not _is_whole(Path(name)):
            raise UserError(
                f"The {role} folder {name} lacks config.json or its weights. "
                "Make one with `python -m training.fetch`."
            )
        return Path(name)
    return _cached(name) or download(name, role)


def download(name: str, role: str, destination: Path | None = None) -> Path:
    from huggingface_hub import snapshot_download

    try:
        # Many models publish the same weights twice; one form is enough.
        for weights in _WEIGHTS:
            patterns = [*_DESCRIPTIONS, weights]
            folder = Path(
                str(
                    snapshot_download(
                        name, allow_patterns=patterns, ignore_patterns="*/*", local_dir=destination
                    )
                )
            )
            if _is_whole(folder):
                return folder
        cause = "it has no PyTorch weights"
    except Exception as error:  # the hub client and its HTTP library share no base class
        cause = type(error).__name__
    raise UserError(
        f"The {role} {name} is no folder here and could not be downloaded ({cause}). "
        f"On a machine with internet access, run `python -m training.fetch {name} --out FOLDER`, "
        f"carry that folder over, and pass it as --{role}."
    )


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, "config.json")
    except ValueError:  # not a hub name
        return None
    return (
        Path(config).parent if isinstance(config, str) and _is_whole(Path(config).parent) else None
    )


def _is_whole(folder: Path) -> bool:
    return (folder / "config.json").is_file() and any(any(folder.glob(w)) for w in _WEIGHTS)
