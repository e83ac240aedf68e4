"""Finding a pretrained model: the only code that reaches the network, and only to download."""

from pathlib import Path

from inference.errors import UserError

DEFAULT_ENCODER = "tohoku-nlp/bert-base-japanese-v3"
DEFAULT_TRANSLATOR = "facebook/m2m100_418M"

# Data only: a model's own code is never downloaded.
_DESCRIPTIONS = ["*.json", "*.txt", "*.model", "*.spm", "LICENSE*", "README.md"]
# Many models publish the same weights in both forms; the first is enough.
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
    if _is_hub_name(name) and (cached := _cached(name)):
        return cached
    # A mistyped path is not for the hub to see.
    if not _is_hub_name(name) or Path(Path(name).parts[0]).exists():
        raise UserError(f"There is no {role} folder {name}. Check the path given to --{role}.")
    try:
        return download(name)
    except UserError as error:
        raise UserError(
            f"The {role} is no folder here. {error} On a machine with internet access, run "
            f"`python -m training.fetch {name} --out FOLDER`, carry the folder over, "
            f"and pass --{role} FOLDER/{folder_name(name)}."
        ) from None


def download(name: str) -> Path:
    """Into the hub client's cache, where an interrupted download resumes."""
    from huggingface_hub import snapshot_download

    try:
        # Weights last, so that a folder that has them has the rest too.
        for patterns in (_DESCRIPTIONS, *_WEIGHTS):
            found = snapshot_download(name, allow_patterns=patterns, ignore_patterns="*/*")
            if _is_whole(Path(str(found))):
                return Path(str(found))
        cause = "it has no config.json or no PyTorch weights"
    except Exception as error:  # the hub client and its HTTP library share no base class
        cause = _cause(error)
    raise UserError(f"{name} could not be downloaded: {cause}.")


def folder_name(name: str) -> str:
    return name.rpartition("/")[2]


def model_files(folder: Path) -> list[Path]:
    weights = next(pattern for pattern in _WEIGHTS if any(folder.glob(pattern)))
    return sorted({file for pattern in (*_DESCRIPTIONS, weights) for file in folder.glob(pattern)})


def _cause(error: Exception) -> str:
    response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
    if getattr(response, "status_code", None) in (401, 403, 404):
        return "the hub has no such model, or refuses it"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    if isinstance(error, ValueError) and not isinstance(error, OSError):
        return "that is no hub name"
    return f"the hub cannot be reached ({type(error).__name__})"


def _is_hub_name(name: str) -> bool:
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    try:
        validate_repo_id(name)
    except ValueError:
        return False
    return name.isascii()


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json")
    return (
        Path(config).parent if isinstance(config, str) and _is_whole(Path(config).parent) else None
    )


def _is_whole(folder: Path) -> bool:
    return (folder / "config.json").is_file() and any(any(folder.glob(w)) for w in _WEIGHTS)
