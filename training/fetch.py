"""Download pretrained models into plain folders, to carry to an offline machine."""

import argparse
import sys
from pathlib import Path

from training.environment import run_training_command
from training.hub import DEFAULT_ENCODER, DEFAULT_TRANSLATOR, download


def fetch(names: list[str], out: Path) -> None:
    for name in names:
        print(download(name, "encoder", out / name.rpartition("/")[2]))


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
