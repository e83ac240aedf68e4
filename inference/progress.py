"""How long work reports its progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Called with (done, total). It may raise errors.Cancelled.
Progress = Callable[[int, int], None]


def no_progress(done: int, total: int) -> None:
    """The default for callers that show nothing."""


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar with the time left, on standard error; sparse when that is a log file."""
    import sys

    from tqdm import tqdm

    with tqdm(
        desc=label,
        bar_format="{desc}: {percentage:3.0f}%|{bar:24}| {elapsed}, {remaining} left",
        mininterval=0.2 if sys.stderr and sys.stderr.isatty() else 15,
        maxinterval=30,
        smoothing=0,
        delay=1,
        disable=not sys.stderr,  # a windowed program on Windows has none
    ) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show


def part_of(progress: Progress, start: int, size: int, whole: int) -> Progress:
    """For a step that covers `size` units of `whole`, from `start`."""
    return lambda done, total: progress(start + done * size // max(1, total), whole)
