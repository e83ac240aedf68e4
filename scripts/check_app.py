"""Run a copy of a built app with no Python on the path, in a folder with a Japanese name."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from inference import sample

LIMIT_MEGABYTES = 700
_UNWANTED = re.compile(r"(lib)?(torch|transformers|huggingface_hub|training|Qt6?Network)\b")
# Without these, Windows or the display would not work.
_PASSED_ON = ("SYSTEMROOT", "DISPLAY", "XAUTHORITY")
_OWN_FOLDERS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "PATH")


def require(condition: object, failure: str) -> None:
    if not condition:
        raise SystemExit(f"The app failed its check: {failure}")


def check_contents(app: Path) -> None:
    paths = list(app.rglob("*"))
    megabytes = sum(path.lstat().st_size for path in paths) / 1e6
    print(f"Size: {megabytes:.0f} MB")
    cuda = any("providers_cuda" in path.name for path in paths)
    require(cuda or megabytes < LIMIT_MEGABYTES, f"it is over {LIMIT_MEGABYTES} MB")
    for name in ("models/README.txt", "LICENSE.txt", "licences/README.txt"):
        require((app / name).is_file(), f"{name} is missing")
    unwanted = [path.name for path in paths if _UNWANTED.match(path.name)]
    require(not unwanted, f"it holds {unwanted}")


def train_tiny_model(folder: Path) -> Path:
    """With the default encoder's tokeniser: MeCab and WordPiece."""
    from tests.tiny_models import write_japanese_bert
    from training.environment import prepare
    from training.finetune import main as finetune

    prepare()
    encoder, model = write_japanese_bert(folder / "encoder"), folder / "model"
    arguments = [sample.MARKED, "--rubric", sample.RUBRIC, "--encoder", encoder, "--out", model]
    require(finetune(list(map(str, arguments))) == 0, "no model could be trained")
    return model


def run_bare(program: Path, folder: Path, *arguments: object) -> str:
    """Where strace is installed, also proves that no network socket is opened."""
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    environment |= dict.fromkeys(_OWN_FOLDERS, str(folder))
    log, strace = folder / "sockets.txt", shutil.which("strace")
    tracing = [strace, "-f", "--seccomp-bpf", "-e", "trace=socket", "-o", log] if strace else []
    start = time.perf_counter()
    done = subprocess.run(
        list(map(str, [*tracing, program, *arguments])),
        env=environment,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=600,
    )
    print(f"{program.name} {arguments[0]}: {time.perf_counter() - start:.1f} s\n{done.stdout}")
    require(done.returncode == 0, done.stderr)
    require(not (strace and "AF_INET" in log.read_text()), "it opened a network socket")
    return done.stdout


def check_app(built: Path, model: Path | None) -> None:
    from inference.cli.grade import grade_sheet

    check_contents(built)
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name, "入試 採点")
        app = shutil.copytree(built, folder / "丸付け アプリ", symlinks=True)
        model = shutil.copytree(model or train_tiny_model(folder), app / "models" / "理科 Q1")
        sheet = folder / "答案 一覧.xlsx"
        sample.write_answer_sheet(sheet)
        program = app / f"marutsuke-cli{'.exe' * (sys.platform == 'win32')}"
        require("Q1" in run_bare(program, folder, "--self-test"), "it finds no model")
        run_bare(program, folder, "grade", sheet, "--model", model, "--exam", "試験.marutsuke")
        run_bare(program, folder, "export", "試験.marutsuke", "--out", "app.csv")
        windowed = program.with_stem("marutsuke")
        run_bare(windowed, folder, "grade", sheet, "--model", model, "--out", "windowed.csv")
        grade_sheet(sheet, model, folder / "source.csv")
        results = {(folder / f"{name}.csv").read_bytes() for name in ("app", "windowed", "source")}
        require(len(results) == 1, "its marks differ from those of the source code")
    print(f"{built} passed.")


def add_model_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        type=Path,
        help="a model of the sample exam (default: train a tiny one; needs the `train` extra)",
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.check_app", description=__doc__)
    parser.add_argument("app", type=Path, help="the built folder")
    add_model_option(parser)
    args = parser.parse_args()
    check_app(args.app, args.model)


if __name__ == "__main__":
    main()
