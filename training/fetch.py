"""Download pretrained models into plain folders, to carry to an offline machine."""

import argparse
import shutil
import sys
from pathlib import Path

from inference.errors import UserError
from inference.files import atomic_folder
from training.environment import run_training_command
from training.hub import DEFAULT_ENCODER, DEFAULT_TRANSLATOR, download, folder_name, model_files


def fetch(names: list[str], out: Path) -> None:
    try:
        # All downloads come first, so that after a failure the same command can be run again.
        downloaded = {name: download(name) for name in names}
    except UserError as error:
        raise UserError(f"{error} Check the name and the connection, and try again.") from None
    for name, source in downloaded.items():
        with atomic_folder(out / folder_name(name)) as folder:
            for file in model_files(source):
                shutil.copyfile(file, folder / file.name)
        print(out / folder_name(name))


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.fetch", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        default=[DEFAULT_ENCODER, DEFAULT_TRANSLATOR],
        metavar="NAME",
        help="hub names (default: the default encoder and translator)",
    )
    parser.add_argument("--out", type=Path, required=True, help="gets a folder for each model")
    args = parser.parse_args(argv)
    return run_training_command(lambda: fetch(args.names, args.out))


if __name__ == "__main__":
    sys.exit(main())
