"""Build the app to carry in, and check it as its user would run it."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from scripts.check_app import add_model_option, check_app
from scripts.dependencies import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.build_app", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="gets the folder Marutsuke")
    parser.add_argument("--cuda", action="store_true", help="include the CUDA provider")
    add_model_option(parser)
    args = parser.parse_args()
    places = ["--distpath", args.out, "--workpath", args.out / "work"]
    options = ["--noconfirm", "--clean", "--log-level", "WARN", *places]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", *options, ROOT / "build_app.spec"],
        env=os.environ | {"MARUTSUKE_BUILD_CUDA": "1" * args.cuda},
        check=True,
    )
    check_app(args.out / "Marutsuke", args.model)


if __name__ == "__main__":
    main()
