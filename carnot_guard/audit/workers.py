"""Where batches run: in this process, on every core, or on a Dask cluster. All three are an ordered `map`."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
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
        yield from _in_order(pool, function, chain(head, rest), lambda: workers)
    except BrokenExecutor:
        raise ChildProcessError("a worker process was killed, perhaps for memory; try fewer --workers") from None
    finally:
        pool.shutdown(cancel_futures=True)


def map_on_cluster(function: Callable[[T], R], items: Iterable[T], scheduler: str) -> Generator[R, None, None]:
    """Dask runs a lost worker's batches again elsewhere, and each result is taken once."""
    from distributed import Client, KilledWorker
    from distributed.comm.addressing import get_address_host_port

    get_address_host_port(scheduler)  # A client that fails on a malformed address hangs the process at exit.
    with Client(scheduler, set_as_default=False) as client:  # type: ignore[no-untyped-call]
        try:
            yield from _in_order(
                client.get_executor(pure=False), function, items, lambda: sum(client.nthreads().values())
            )
        except (KilledWorker, CancelledError) as error:
            raise ChildProcessError(f"the cluster gave up on a batch: {error}") from None


def _in_order(
    executor: Executor, function: Callable[[T], R], items: Iterable[T], workers: Callable[[], int]
) -> Generator[R, None, None]:
    """`Executor.map`, but reading only a little ahead. A cluster may grow, so its size is asked now and then."""
    running: deque[Future[R]] = deque()
    for number, item in enumerate(items):
        if number % 64 == 0:
            limit = _AHEAD * max(1, workers())
        running.append(executor.submit(function, item))
        while len(running) >= limit:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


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
