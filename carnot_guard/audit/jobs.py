"""The unit of work: a batch of rows in, lines of the score log out."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from time import perf_counter
from typing import Any, Literal, NamedTuple, cast, get_args

from carnot_guard.audit.tally import Tally
from carnot_guard.audit.times import read_time
from carnot_guard.conversation import Conversation
from carnot_guard.files import BadRow, Row
from carnot_guard.files.shapes import is_logged
from carnot_guard.pipeline import Judge
from carnot_guard.sinks import Details, Record
from carnot_guard.sinks.record import AttemptKind, Text

BATCH_ROWS = 200
BATCH_CHARACTERS = 1_000_000

_TIME_COLUMNS = ("time", "timestamp", "start_time", "created_at", "created", "datetime", "date")

Quoting = Literal["nothing", "text", "conversation"]


class Job(NamedTuple):
    """The part of a row that a worker needs. Other columns may be large, and stay behind."""

    prompt: Conversation
    response: str
    sources: tuple[str, ...]
    details: Details
    unread_time: str | None

    @classmethod
    def of(cls, row: Row, time_format: str | None) -> "Job":
        usage = row.cells.get("usage")
        time, unread_time = _time_of(row, time_format)
        details = Details(
            id=row.id,
            turn=row.turn,
            time=time,
            model=row.cell("model"),
            input_tokens=_whole(usage, "input_tokens", "prompt_tokens", "input"),
            output_tokens=_whole(usage, "output_tokens", "completion_tokens", "output"),
        )
        if is_logged(row.cells):
            details.update(_attempt(row))
        return cls(row.prompt, row.response, row.sources, details, unread_time)


Batch = list[Job | BadRow]


def batches(rows: Iterable[Row | BadRow], time_format: str | None) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for row in rows:
        if isinstance(row, BadRow):
            batch.append(row)
        else:
            batch.append(Job.of(row, time_format))
            size += row.prompt.size + len(row.response) + sum(map(len, row.sources))
        if len(batch) >= BATCH_ROWS or size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def judge_batch(pickled_judge: bytes, quoting: Quoting, batch: Batch) -> tuple[bytes, Tally]:
    judge, tally, lines = _judge(pickled_judge), Tally(), []
    for job in batch:
        if isinstance(job, BadRow):
            record = Record(id=job.id or job.where, verdict="unchecked", domain="other", error=str(job))
            tally.bad_rows += 1
        else:
            record = _record(judge, job, quoting)
            tally.verdicts[record.verdict] += 1
            tally.unread_times += job.unread_time is not None
            tally.unread_time = tally.unread_time or job.unread_time
        lines.append(record.to_line())
    return b"".join(lines), tally


@lru_cache(maxsize=1)
def _judge(pickled: bytes) -> Judge:
    """The judge travels with every batch, so a worker that joins late needs no set-up, but is unpacked once."""
    judge: Judge = pickle.loads(pickled)
    return judge


def _record(judge: Judge, job: Job, quoting: Quoting) -> Record:
    started = perf_counter()
    judge = judge.with_sources(job.sources)
    verification = judge.verify(job.prompt, job.response)
    details = job.details.copy()
    details["check_ms"] = round((perf_counter() - started) * 1000, 3)
    text = None if quoting == "nothing" else Text(job.prompt, job.response, judge.sources, quoting == "conversation")
    return Record.of(verification, text, **details)


def _time_of(row: Row, time_format: str | None) -> tuple[datetime | None, str | None]:
    """The row's first time that can be read, or else the first that cannot.

    A column called `time` may hold only the time of day, or how long the call took.
    """
    written = [text for column in _TIME_COLUMNS if (text := row.cell(column))]
    for text in written:
        if time := read_time(text, time_format):
            return time, None
    return None, written[0] if written else None


def _attempt(row: Row) -> Details:
    """A replayed record keeps its place in its call, so that a report's rates count the same attempts."""
    kind = row.cell("kind")
    return Details(
        run_id=row.cell("run_id"),
        turn=_whole(row.cells, "turn"),
        attempts=_whole(row.cells, "attempts") or 1,
        kind=cast(AttemptKind, kind) if kind in get_args(AttemptKind) else None,
    )


def _whole(fields: Any, *names: str) -> int | None:
    """The first of these fields that holds a whole number."""
    if isinstance(fields, dict):
        for name in names:
            with suppress(KeyError, TypeError, ValueError):
                return int(fields[name])
    return None
