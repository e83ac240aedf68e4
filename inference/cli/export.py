"""Write the results of an exam file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from inference.language import localized


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("exam", type=Path, metavar="FILE", help="an exam file")
    parser.add_argument("--out", type=Path, required=True, metavar="RESULT", help=".xlsx or .csv")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument(
        "--final",
        action="store_true",
        help="finalise first; refused while a mark is open, held or in conflict, or a check is due",
    )
    kind.add_argument(
        "--training",
        action="store_true",
        help="write people's marks as a sheet to train on, with its rubric beside it",
    )


def run(args: Namespace) -> None:
    from inference.exam.exam import Exam
    from inference.exam.failures import CannotWrite
    from inference.results.export import export_results
    from inference.results.grading import summarise
    from inference.results.training_sheet import export_training_sheet

    try:
        opened = Exam.open(args.exam, read_only=not args.final)
    except CannotWrite:
        # Recovery after a crash needs to write, and a final exam in an archive does not.
        opened = Exam.open(args.exam, read_only=args.final)
    with opened as exam:
        if args.training:
            rows, rubric = export_training_sheet(exam, args.out)
            print(
                localized(
                    f"{rows:,} marked answers: {args.out}\nRubric: {rubric}",
                    f"採点済みの答案 {rows:,} 件: {args.out}\n採点基準: {rubric}",
                )
            )
            return
        export_results(exam, args.out, final=args.final)
        state = ("Final", "確定") if exam.settings.final else ("Draft", "暫定")
        print(summarise(exam))
        print(localized(f"{state[0]} results: {args.out}", f"結果（{state[1]}）: {args.out}"))
