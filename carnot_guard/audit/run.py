"""One audit, from rows to the bytes of its log."""

import pickle
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial

from carnot_guard.audit.cluster import Cluster, map_on_cluster
from carnot_guard.audit.jobs import Quoting, batches, judge_batch
from carnot_guard.audit.tally import Tally
from carnot_guard.audit.workers import map_on_cores
from carnot_guard.files import BadRow, Row
from carnot_guard.pipeline import Judge


def audit_rows(
    rows: Iterable[Row | BadRow],
    judge: Judge,
    write: Callable[[bytes], object],
    *,
    quoting: Quoting = "nothing",
    time_format: str | None = None,
    workers: int | None = None,
    cluster: Cluster | None = None,
    on_progress: Callable[[Tally], object] = lambda _: None,
) -> Tally:
    """Write one record for each answer, in order. A bad row's record is `unchecked`, with an `error`."""
    work = partial(judge_batch, _pickled(judge), quoting)
    items = batches(rows, time_format)
    total = Tally()
    with closing(map_on_cluster(work, items, cluster) if cluster else map_on_cores(work, items, workers)) as done:
        for lines, tally in done:
            write(lines)
            total.add(tally)
            on_progress(total)
    return total


def _pickled(judge: Judge) -> bytes:
    try:
        return pickle.dumps(judge)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ValueError(f"workers need a rule or router defined with `def` at the top of a module: {error}") from None
