"""Verdicts as feedback on LangSmith runs."""

import atexit
import os
import threading
import time
from collections import deque
from functools import partial
from typing import TYPE_CHECKING, Any, Self
from uuid import UUID

from carnot_guard.sinks.delivery import log_error, logger
from carnot_guard.sinks.record import Record

if TYPE_CHECKING:
    from langsmith import Client

MAX_PENDING = 10_000
_SENDERS = 4
_EXIT_SECONDS = 5.0
_LOOKUP_PAUSES = (0.5, 1.0, 2.0)


class LangSmithSink:
    """Files each verdict as feedback on its run, from background threads: a call only queues it.

    `project_name` is the tracing project that holds the runs; by default, that of `LANGSMITH_PROJECT`.
    """

    def __init__(
        self,
        client: "Client | None" = None,
        *,
        project_name: str | None = None,
        key: str = "carnot_guard",
        include_text: bool = False,
    ) -> None:
        from langsmith import Client, utils

        self._own_client = client is None
        self.client = client or Client()
        self.project_name = project_name or utils.get_tracer_project()
        self.key, self.include_text = key, include_text
        self._project_id: UUID | None = None
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._process = os.getpid()
        self._pending: deque[Record] = deque()
        self._senders = 0
        self._changed = threading.Condition()

    def __call__(self, record: Record) -> None:
        if record.run_id is None:
            return
        if self._process != os.getpid():  # A fork inherits the parent's queue, but not its threads.
            self._start_afresh()
        with self._changed:
            if len(self._pending) >= MAX_PENDING:
                raise BufferError(f"LangSmith is {MAX_PENDING:,} records behind; this one is dropped")
            self._pending.append(record)
            if self._senders < _SENDERS:
                threading.Thread(target=self._drain, name="carnot-langsmith", daemon=True).start()
                self._senders += 1
                _busy.add(self)

    def flush(self, timeout: float | None = None) -> bool:
        """Wait until what is queued has been sent. False if the time ran out first."""
        if self._process != os.getpid():
            return True
        with self._changed:
            return self._changed.wait_for(lambda: not self._senders, timeout)

    def _drain(self) -> None:
        while True:
            with self._changed:
                if not self._pending:
                    self._senders -= 1
                    if not self._senders:
                        _busy.discard(self)
                        self._changed.notify_all()
                    return
                record = self._pending.popleft()
            try:
                self.client.create_feedback(
                    record.run_id,
                    self.key,
                    score=record.score,
                    value=record.verdict,
                    comment=record.reason,
                    source_info={"domain": record.domain, "energy": record.energy, "attempts": record.attempts},
                    session_id=self._find_project(),
                    trace_id=record.trace_id,  # The client samples by it, as it does the runs.
                    extend_trace_retention=False,  # The default moves the whole trace to longer, dearer storage.
                )
            except Exception as error:
                what = f"LangSmith did not take the feedback on run {record.run_id}"
                log_error(what, error, private=self.include_text)

    def _find_project(self) -> UUID:
        """Newer servers need the project's id to find a run."""
        from langsmith.utils import LangSmithNotFoundError

        pauses = iter(_LOOKUP_PAUSES)
        while self._project_id is None:
            try:
                self._project_id = self.client.read_project(project_name=self.project_name).id
            except LangSmithNotFoundError:  # A new project exists only once its first trace has arrived.
                if (pause := next(pauses, None)) is None:
                    raise
                time.sleep(pause)
        return self._project_id

    def __deepcopy__(self, memo: object) -> Self:
        return self  # A copied chain shares the queue.

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._own_client:
            raise TypeError("a LangSmithSink can be pickled only if its client comes from the environment")
        return partial(type(self), project_name=self.project_name, key=self.key, include_text=self.include_text), ()


_busy: set[LangSmithSink] = set()


@atexit.register
def _flush_at_exit() -> None:
    for sink in list(_busy):
        if not sink.flush(_EXIT_SECONDS):
            logger.warning("Exiting with feedback that LangSmith has not taken.")
