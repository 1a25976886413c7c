"""One audit, from rows to the bytes of its log."""

import pickle
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial

from carnot_guard.audit.jobs import batches, judge_batch
from carnot_guard.audit.tally import Tally
from carnot_guard.audit.workers import map_on_cluster, map_on_cores
from carnot_guard.files import BadRow, Row
from carnot_guard.pipeline import Judge


def audit_rows(
    rows: Iterable[Row | BadRow],
    judge: Judge,
    write: Callable[[bytes], object],
    *,
    include_text: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Tally], object] = lambda _: None,
) -> Tally:
    """Write one record for each row, in order. A bad row's record is `unchecked`, with an `error`."""
    work = partial(judge_batch, pickle.dumps(judge), include_text)
    items = batches(rows)
    total = Tally()
    with closing(map_on_cluster(work, items, scheduler) if scheduler else map_on_cores(work, items, workers)) as done:
        for lines, tally in done:
            write(lines)
            total.add(tally)
            on_progress(total)
    return total
