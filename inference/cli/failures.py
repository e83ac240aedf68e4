"""How every command ends: an exit code and, on failure, one message that quotes no answer."""

import io
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from inference.errors import UserError
from inference.language import localized

_NO_WINDOWS_ERROR_REPORT = 0x0002


def run_command(command: Callable[[], None]) -> int:
    _forbid_memory_dumps()
    # A cp932 pipe cannot take every character of a name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        command()
    except UserError as error:
        show(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader of the output, such as `head`, has had enough
        return 141
    except MemoryError:
        show(
            localized(
                "There is not enough memory. Close other programs, or split the sheet.",
                "メモリーが足りません。ほかのアプリを閉じるか、シートを分割してください。",
            )
        )
        return 1
    except Exception as error:
        if os.environ.get("MARUTSUKE_TRACEBACK"):
            raise
        apology = localized(
            "Something went wrong in Marutsuke. These details hold no answers, so pass them on:",
            "Marutsuke で問題が起きました。以下に解答は含まれないので、そのまま報告できます:",
        )
        show(f"{apology}\n{describe_crash(error)}")
        return 70
    return 0


def describe_crash(error: BaseException) -> str:
    """Where the program failed. The exception's text is left out: it may quote an answer."""
    frames = traceback.extract_tb(error.__traceback__)
    places = (f"  {'/'.join(Path(f.filename).parts[-2:])}:{f.lineno} {f.name}" for f in frames)
    return "\n".join([type(error).__name__, *places])


def show(message: str) -> None:
    """On standard error or, in the windowed executable, which has none, in a box."""
    if sys.stderr:
        print(message, file=sys.stderr)
    elif sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "Marutsuke", 0)


def _forbid_memory_dumps() -> None:
    """After a crash in native code, the system would save the memory, answers and all."""
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        kernel.SetErrorMode(kernel.GetErrorMode() | _NO_WINDOWS_ERROR_REPORT)
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
