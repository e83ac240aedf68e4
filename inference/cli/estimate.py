"""Estimate questionnaire scores, such as self-compassion, from a sheet of free texts."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from inference.cli.sheet_options import add_sheet_options, read_sheet
from inference.errors import UserError
from inference.files import check_output
from inference.language import localized
from inference.progress import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sheet", type=Path, metavar="SHEET", help="a row for each person")
    parser.add_argument("--model", type=Path, required=True, help="a model folder")
    parser.add_argument(
        "--out", type=Path, metavar="RESULT", help=".xlsx or .csv (default: beside the sheet)"
    )
    parser.add_argument("--id", metavar="COLUMN", help="the ID column, if not the model's")
    parser.add_argument(
        "--texts",
        nargs="+",
        metavar="COLUMN",
        help="the answers' columns, in the model's order, if not the model's",
    )
    add_sheet_options(parser)


def run(args: Namespace) -> None:
    from inference.scales.estimator import Estimator
    from inference.scales.info import read_scale_model
    from inference.scales.results import suggested_output, summarise, write_estimates
    from inference.sheets.writer import SUFFIXES

    out = args.out or suggested_output(args.sheet)
    check_output(out, inputs=[args.sheet], suffixes=SUFFIXES)
    model = read_scale_model(args.model)
    expected = [prompt.column for prompt in model.spec.prompts]
    columns = args.texts or expected
    if len(set(columns)) != len(expected) or len(columns) != len(expected):
        raise UserError(
            f"This model reads {len(expected)} answers. Give --texts a different column for each "
            f"of {', '.join(expected)}, in that order.",
            f"このモデルは {len(expected)} 個の回答を読みます。--texts には "
            f"{'、'.join(expected)} に当たる列を、この順に一つずつ指定してください。",
        )
    table = read_sheet(args, args.sheet, args.id or model.spec.id_column, columns)
    people = list(zip(*map(table.texts, columns), strict=True))
    with progress_bar(localized("Estimating", "推定中")) as progress:
        estimates = Estimator(model).estimate(people, progress)
    write_estimates(out, model, table.ids, estimates, inputs=[args.sheet])
    print(*summarise(model, estimates), localized(f"Results: {out}", f"結果: {out}"), sep="\n")
