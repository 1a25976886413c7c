"""Batches on a Dask cluster. Dask runs a lost worker's batches again elsewhere, and each result is taken once."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from carnot_guard.audit.workers import in_order

T = TypeVar("T")
R = TypeVar("R")

_POLL_SECONDS = 1.0


class Cluster(NamedTuple):
    address: str
    patience: float = 30.0
    """The seconds to wait for the scheduler to answer, or for a worker to join."""
    on_wait: Callable[[str], object] = lambda _: None


def map_on_cluster(function: Callable[[T], R], items: Iterable[T], cluster: Cluster) -> Generator[R, None, None]:
    with _quiet_dask(), _connected(cluster) as client:
        link = _Link(client, cluster)
        yield from in_order(lambda item: link.submit(function, item), items, link.threads)


class _Link:
    """Calls to the cluster, with each way of failing as an error that names it."""

    def __init__(self, client: Any, cluster: Cluster) -> None:
        self._client, self._cluster = client, cluster

    def threads(self) -> int:
        with self._explained():
            return sum(self._client.nthreads().values())

    def submit(self, function: Callable[[T], R], item: T) -> Callable[[], R]:
        with self._explained():
            future = self._client.submit(function, item, pure=False)
        return lambda: self._result(future)

    def _result(self, future: Any) -> Any:
        """Workers are awaited only once there is work, since an adaptive cluster starts none before."""
        empty_since = None
        while True:
            with self._explained(), suppress(TimeoutError):
                return future.result(_POLL_SECONDS)
            address, patience, on_wait = self._cluster
            if self.threads():
                empty_since = None
            elif empty_since is None:
                empty_since = monotonic()
                on_wait(f"The cluster at {address} has no workers. Waiting up to {patience:g} s for one.")
            elif monotonic() - empty_since >= patience:
                raise ChildProcessError(
                    f"the cluster at {address} has no workers: start one with `dask worker {address}`, "
                    "or allow more time with --cluster-wait"
                )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            raise ChildProcessError(f"the cluster gave up on a batch: {error}") from None
        except (ImportError, AttributeError) as error:
            self._require_scheduler()
            raise ChildProcessError(f"every worker needs this release, and your own modules: {error}") from None
        except (Exception, CancelledError) as error:
            self._require_scheduler()
            if isinstance(error, OSError | CancelledError):
                raise ChildProcessError(f"lost the scheduler at {self._cluster.address} ({error})") from None
            raise

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise ChildProcessError(f"lost the scheduler at {self._cluster.address}") from None


@contextmanager
def _connected(cluster: Cluster) -> Iterator[Any]:
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    get_address_host_port(cluster.address)  # A client that fails on a malformed address hangs the process at exit.
    try:
        client: Any = Client(cluster.address, timeout=cluster.patience, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        raise ChildProcessError(f"no scheduler answered at {cluster.address} in {cluster.patience:g} s") from None
    try:
        yield client
    finally:
        with suppress(OSError):  # A lost scheduler can't be told goodbye.
            client.close()


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """Dask logs a traceback for each try at a lost connection, around the one error that says it all."""
    import distributed  # noqa: F401  (importing it sets its loggers' levels)

    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado.application")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
