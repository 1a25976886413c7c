"""Hand the record of an attempt to the `carnot_guard` logger and to the sinks."""

import logging
from collections.abc import Callable, Sequence
from typing import Unpack

from carnot_guard.conversation import Prompt
from carnot_guard.results import Verification
from carnot_guard.sinks.record import Details, Record, Text

Sink = Callable[[Record], object]
"""Any callable that takes one record. It asks for text with the attribute `include_text` or `include_conversation`."""

logger = logging.getLogger("carnot_guard")


def deliver(
    verification: Verification,
    sinks: Sequence[Sink] = (),
    *,
    prompt: Prompt = "",
    response: str = "",
    sources: Sequence[str] = (),
    include_text: bool = False,
    include_conversation: bool = False,
    **details: Unpack[Details],
) -> None:
    """Log one attempt and pass it to each sink. A failing sink is logged, and stops nothing.

    `include_text` gives the text to the logger and every sink. Without it, a sink that did not ask
    for text gets a record that never held any. `include_conversation` does the same for the text
    together with the whole conversation and the `sources`.
    """
    if not is_heard(verification, sinks):
        return
    shared = Text(prompt, response, sources, include_conversation) if include_text or include_conversation else None
    record = Record.of(verification, shared, **details)
    details["time"] = record.time
    if logger.isEnabledFor(level := _level(verification)):
        _log(level, record)
    for sink in sinks:
        whole = _asks(sink, "include_conversation") and not include_conversation
        private = whole or (_asks(sink, "include_text") and shared is None)
        try:
            sink(Record.of(verification, Text(prompt, response, sources, whole), **details) if private else record)
        except Exception as error:
            # Not the sink's repr: that of `records.append` or a partial may hold earlier text or a key.
            log_error(f"The sink {getattr(sink, '__qualname__', type(sink).__name__)} failed", error, private=private)


def is_heard(verification: Verification, sinks: Sequence[Sink]) -> bool:
    """Whether a record of this verdict would reach anyone."""
    return bool(sinks) or logger.isEnabledFor(_level(verification))


def _level(verification: Verification) -> int:
    return logging.WARNING if verification.failed else logging.INFO


def _asks(sink: Sink, option: str) -> bool:
    return getattr(sink, option, False) is True


def log_error(what: str, error: Exception, *, private: bool) -> None:
    """The message of a `private` error is left out: it may quote text that the logger was not given."""
    if private:
        logger.error("%s (%s).", what, getattr(error, "strerror", None) or type(error).__name__)
    else:
        logger.error("%s.", what, exc_info=error)


def _log(level: int, record: Record) -> None:
    logger.log(
        level,
        "%s: domain=%s score=%s false_claims=%d attempt=%d model=%s run_id=%s%s",
        record.verdict,
        record.domain,
        None if record.score is None else round(record.score, 3),
        record.false_claims,
        record.attempts,
        record.model,
        record.run_id,
        "" if record.reason is None else f" reason={record.reason!r}",
        extra={"carnot": record},
    )
