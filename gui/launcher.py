"""The `marutsuke` command. Qt is imported only when a window is wanted."""

import argparse
import sys
from pathlib import Path

from gui import demo, self_test
from gui.display import open_window
from inference.cli import estimate, export, grade
from inference.cli.failures import run_command

_COMMANDS = {"demo": demo, "grade": grade, "export": export, "estimate": estimate}


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    # A file dropped on the app's icon, or opened with it.
    if len(arguments) == 1 and arguments[0] not in _COMMANDS and Path(arguments[0]).is_file():
        return run_command(lambda: open_window(Path(arguments[0])))
    args = _parser().parse_args(arguments)
    if args.version:
        from importlib.metadata import version

        print("Marutsuke", version("marutsuke"))
        return 0
    if args.self_test:
        return run_command(self_test.run)
    if args.command is None:
        return run_command(open_window)
    return run_command(lambda: _COMMANDS[args.command].run(args))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="marutsuke",
        description="Grade written answers offline. With no command, or a file, opens the window.",
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    parser.add_argument("--self-test", action="store_true", help=self_test.__doc__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, module in _COMMANDS.items():
        about = module.__doc__
        module.add_arguments(commands.add_parser(name, help=about, description=about))
    return parser
