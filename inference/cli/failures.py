"""How every command ends: an exit code and, on failure, one message."""

import sys
from collections.abc import Callable

from inference.errors import UserError


def run_command(command: Callable[[], None]) -> int:
    try:
        command()
    except UserError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
