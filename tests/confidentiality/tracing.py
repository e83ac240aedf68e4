"""Run Python as a user's machine would, and see its system calls."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass

_WRITE = re.compile(r'open(?:at)?\((?:\w+, )?"([^"]*)", [^)]*O_(?:WRONLY|RDWR)')
_SOCKET = re.compile(r"socket\((AF_\w+)")


@dataclass
class Trace:
    calls: str
    printed: str

    @property
    def network_sockets(self):
        """A Unix socket, as to the display, never leaves the machine."""
        return set(_SOCKET.findall(self.calls)) - {"AF_UNIX"}

    @property
    def written(self):
        """The files opened for writing, however briefly."""
        return set(_WRITE.findall(self.calls))


def traced(folder, *arguments, typed="", **environment):
    """Runs in `folder`/work, with a home and a temporary folder beside it."""
    for name in ("home", "tmp", "work"):
        (folder / name).mkdir(exist_ok=True)
    # Nothing that switches telemetry or downloads off is passed on.
    passed = {name: value for name, value in os.environ.items() if name.startswith("PYTHON")}
    places = {"HOME": str(folder / "home"), "TMPDIR": str(folder / "tmp"), "PATH": os.defpath}
    log = folder / "calls"
    strace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=%network,?open,openat", "-o", log]
    done = subprocess.run(
        [*strace, sys.executable, *arguments],
        env=passed | places | {"OMP_NUM_THREADS": "1"} | environment,
        cwd=folder / "work",
        input=typed,
        encoding="utf-8",
        capture_output=True,
        umask=0o022,
        timeout=900,
    )
    assert done.returncode == 0, done.stderr
    return Trace(log.read_text(), done.stdout + done.stderr)
