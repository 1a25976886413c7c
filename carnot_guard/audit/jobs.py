"""The unit of work: a batch of rows in, lines of the score log out."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from time import perf_counter
from typing import Any, NamedTuple

from carnot_guard.audit.tally import Tally
from carnot_guard.conversation import Conversation
from carnot_guard.files import BadRow, Row
from carnot_guard.pipeline import Judge
from carnot_guard.sinks import Record

BATCH_ROWS = 200
BATCH_CHARACTERS = 1_000_000

_TIME_COLUMNS = ("time", "timestamp", "created_at", "created", "datetime", "start_time", "date")


class Job(NamedTuple):
    """The part of a row that a worker needs. Other columns may be large, and stay behind."""

    id: str
    prompt: Conversation
    response: str
    model: str | None
    time: str | None
    usage: Any


Batch = list[Job | BadRow]


def batches(rows: Iterable[Row | BadRow]) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for row in rows:
        if isinstance(row, BadRow):
            batch.append(row)
        else:
            model, time = row.cell("model", "model_name"), row.cell(*_TIME_COLUMNS)
            batch.append(Job(row.id, row.prompt, row.response, model, time, row.cells.get("usage")))
            size += row.prompt.size + len(row.response)
        if len(batch) >= BATCH_ROWS or size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def judge_batch(pickled_judge: bytes, include_text: bool, batch: Batch) -> tuple[bytes, Tally]:
    judge, tally, lines = _judge(pickled_judge), Tally(), []
    for job in batch:
        if isinstance(job, BadRow):
            record = Record(id=job.id or job.where, verdict="unchecked", domain="other", error=str(job))
            tally.bad_rows += 1
        else:
            record = _record(judge, job, include_text)
            tally.verdicts[record.verdict] += 1
            tally.unread_times += job.time is not None and record.time is None
        lines.append(record.to_line())
    return b"".join(lines), tally


@lru_cache(maxsize=1)
def _judge(pickled: bytes) -> Judge:
    """The judge travels with every batch, so a worker that joins late needs no set-up, but is unpacked once."""
    judge: Judge = pickle.loads(pickled)
    return judge


def _record(judge: Judge, job: Job, include_text: bool) -> Record:
    started = perf_counter()
    verification = judge.verify(job.prompt, job.response)
    return Record.of(
        verification,
        (job.prompt, job.response) if include_text else None,
        check_ms=round((perf_counter() - started) * 1000, 3),
        id=job.id,
        model=job.model,
        time=read_time(job.time) if job.time else None,
        input_tokens=_tokens(job.usage, "input_tokens", "prompt_tokens"),
        output_tokens=_tokens(job.usage, "output_tokens", "completion_tokens"),
    )


def read_time(text: str) -> datetime | None:
    """A year-first date or a Unix time. Without a zone, it is taken as UTC."""
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(text.replace("/", "-").removesuffix(" UTC")) if _is_date(text) else _unix(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    return None


def _is_date(text: str) -> bool:
    return text[4:5] in ("-", "/") or text[8:9] == "T"


def _unix(text: str) -> datetime:
    # Any date from 2001 to 2096 is told apart by its size, in seconds down to nanoseconds.
    for per_second in (1, 1e3, 1e6, 1e9):
        if 1e9 <= (seconds := float(text) / per_second) < 4e9:
            return datetime.fromtimestamp(seconds, UTC)
    raise ValueError(text)


def _tokens(usage: Any, *names: str) -> int | None:
    if isinstance(usage, dict):
        for name in names:
            with suppress(KeyError, TypeError, ValueError):
                return int(usage[name])
    return None
