"""Where fits run: in this process, in a process for each GPU, or on a Dask cluster."""

import logging
import multiprocessing
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any, TypeVar

import torch

from inference.errors import UserError
from training.scales.paper.fitting import Study
from training.scales.paper.grid import Fit

Result = TypeVar("Result")

_RESUME = "Run the same command again: finished fits are kept."


@dataclass(frozen=True)
class Workers:
    # The study or, on a cluster, what stands for it there.
    study: Any
    executor: Executor | None = None
    count: int = 1

    def run(
        self, work: Callable[[Study, Fit], Result], jobs: Sequence[Fit]
    ) -> Iterator[tuple[Fit, Result]]:
        """Yields each result as soon as it is there."""
        if self.executor is None:
            yield from ((job, work(self.study, job)) for job in jobs)
            return
        futures = {self.executor.submit(work, self.study, job): job for job in jobs}
        yield from ((futures[future], future.result()) for future in as_completed(futures))


@contextmanager
def on_this_machine(study: Study, processes: int) -> Iterator[Workers]:
    """`processes` is the number of GPUs."""
    if processes < 2:
        yield Workers(study)
        return
    # A forked process cannot use CUDA.
    context = multiprocessing.get_context("spawn")
    numbers = context.SimpleQueue()
    for number in range(processes):
        numbers.put(number)
    pool = ProcessPoolExecutor(processes, context, _take_gpu, (numbers,))
    try:
        yield Workers(study, pool, processes)
    except BrokenProcessPool:
        raise UserError(f"A training process died, perhaps for lack of memory. {_RESUME}") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _take_gpu(numbers: Any) -> None:
    if torch.cuda.is_available():
        torch.cuda.set_device(numbers.get())


@contextmanager
def on_cluster(study: Study, address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UserError(
            "--scheduler needs the `cluster` extra, which is not installed. "
            'In the Marutsuke source folder, run: pip install ".[cluster]"'
        ) from None
    # It would print tracebacks for what is explained below.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise UserError(
            f"No Dask scheduler could be reached at {address} ({error}). "
            "Check its address, such as tls://HOST:8786, and that it is running."
        ) from None
    with client:
        if not client.nthreads():
            print(f"Waiting for a worker to join {address}", file=sys.stderr)
            client.wait_for_workers(1)
        # As a task's result and not scattered, so that it outlives the worker that holds it.
        shared = client.submit(copy, study, pure=False)
        try:
            yield Workers(shared, client.get_executor(pure=False), len(client.nthreads()))
        except KilledWorker:
            raise UserError(
                f"One fit ended several workers, perhaps for lack of memory. {_RESUME}"
            ) from None
        except CancelledError:
            raise UserError(f"The scheduler at {address} was lost. {_RESUME}") from None
