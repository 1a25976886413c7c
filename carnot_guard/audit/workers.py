"""Where batches run: in this process, or on every core. Both are an ordered `map`."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_AHEAD = 4
"""Batches in flight for each worker: enough that none waits, few enough that memory stays flat."""


def map_on_cores(function: Callable[[T], R], items: Iterable[T], workers: int | None) -> Generator[R, None, None]:
    workers = workers or _usable_cores()
    rest = iter(items)
    head = list(islice(rest, 3))
    if workers == 1 or len(head) < 3:  # Starting processes would take longer than the work.
        yield from map(function, chain(head, rest))
        return
    for library in ("OMP", "OPENBLAS", "MKL"):  # The workers fill the cores; NumPy's threads would fight them.
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield from in_order(lambda item: pool.submit(function, item).result, chain(head, rest), lambda: workers)
    except BrokenExecutor:
        raise ChildProcessError("a worker process was killed, perhaps for memory; try fewer --workers") from None
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    submit: Callable[[T], Callable[[], R]], items: Iterable[T], workers: Callable[[], int]
) -> Generator[R, None, None]:
    """`Executor.map`, but reading only a little ahead. `submit` gives a function that waits for the result."""
    running: deque[Callable[[], R]] = deque()
    for number, item in enumerate(items):
        if number % 64 == 0:  # A cluster may grow.
            limit = _AHEAD * max(1, workers())
        running.append(submit(item))
        while len(running) >= limit:
            yield running.popleft()()
    while running:
        yield running.popleft()()


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
