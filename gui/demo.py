"""Train on the bundled sample exam, grade it, and open the review queue."""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gui.display import has_display, open_window
from inference import sample
from inference.cli.grade import grade_sheet
from inference.errors import UserError
from inference.language import localized
from inference.progress import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path("marutsuke-demo"),
        help="where the demo keeps its files (default: %(default)s)",
    )
    parser.add_argument("--encoder", default=sample.ENCODER, help="a hub name or a folder")


def run(args: Namespace) -> None:
    from inference.exam.schema import EXAM_SUFFIX
    from inference.results.export import unused_path

    print(
        localized(
            "The sample's answers are model-written and model-labelled: "
            "they show how Marutsuke works, not how well.",
            "見本の答案と得点は言語モデルが作成したものです。精度の目安にはなりません。",
        ),
        flush=True,
    )
    folder = args.folder.absolute()
    model, exam = folder / "model", folder / f"sample{EXAM_SUFFIX}"
    if not model.exists():
        _train(model, args.encoder)
    sheet, out = folder / "answers.xlsx", unused_path(folder / "results.xlsx")
    if not sheet.exists():
        sample.write_answer_sheet(sheet)
    with progress_bar(localized("Grading", "採点中")) as progress:
        print(grade_sheet(sheet, model, out, exam, progress=progress), flush=True)
    if has_display():
        open_window(exam, review=True)


def _train(model: Path, encoder: str) -> None:
    """As an admin would, in a process of its own: the app never loads torch."""
    if getattr(sys, "frozen", False):
        raise UserError(
            "The demo trains a model, which this packaged app cannot do. "
            "Run it where Marutsuke is installed with the `train` extra.",
            "デモはモデルの学習を含むため、このアプリでは実行できません。"
            "学習用のマシンで実行してください。",
        )
    options = ["--rubric", sample.RUBRIC, "--encoder", encoder, "--out", model]
    options += ["--epochs", "3"]  # half the usual, which is enough for so regular a sample
    command = [sys.executable, "-P", "-m", "training.finetune", sample.MARKED, *options]
    if status := subprocess.run(list(map(str, command)), check=False).returncode:
        raise SystemExit(status)  # it has said why
