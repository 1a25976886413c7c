"""One judged attempt, as sinks receive it and as score logs store it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Any, Self, TypedDict, Unpack

from pydantic_core import PydanticSerializationError, to_json

from carnot_guard.conversation import Prompt, read_conversation
from carnot_guard.results import Check, Domain, Verdict, Verification

FORMAT_VERSION = 1


class Details(TypedDict, total=False):
    """What the caller knows about an attempt, beyond its verification. See `Record` for the meanings."""

    time: datetime | None
    id: str | None
    run_id: str | None
    call_id: str | None
    attempts: int
    model: str | None
    tags: Sequence[str]
    response_id: str | None
    input_tokens: int | None
    output_tokens: int | None
    model_ms: float | None
    check_ms: float | None


@dataclass(frozen=True, kw_only=True)
class Record:
    """The verdict on one attempt. The last five fields quote the conversation, and are None unless asked for."""

    format_version: int = FORMAT_VERSION
    time: datetime | None = None
    """When the answer was judged; in an audit, when it was given, if the row says."""
    id: str | None = None
    """The audited row."""
    run_id: str | None = None
    """The LangChain run that gave the answer."""
    call_id: str | None = None
    """Shared by the attempts of one guarded call."""
    attempts: int = 1
    """Attempts so far, this one included: 2 is the first retry."""
    model: str | None = None
    tags: Sequence[str] = ()
    response_id: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    model_ms: float | None = None
    check_ms: float | None = None
    verdict: Verdict
    domain: Domain
    energy: float | None = None
    score: float | None = None
    threshold: float | None = None
    claims: int = 0
    false_claims: int = 0
    error: str | None = None
    """Where and why an audited row could not be read."""

    reason: str | None = None
    checks: tuple[Check, ...] | None = None
    answer: str | None = None
    prompt: str | None = None
    """The last user turn."""
    response: str | None = None

    @classmethod
    def of(cls, verification: Verification, text: tuple[Prompt, str] | None = None, **details: Unpack[Details]) -> Self:
        """The record of a verification. It quotes nothing unless given `text`, the prompt and the response."""
        # This runs on every request, and a frozen `__init__` sets its fields one slow call at a time.
        record = object.__new__(cls)
        values = vars(record)
        values.update(_DEFAULTS)
        values.update(
            details,
            time=details["time"] if "time" in details else datetime.now(UTC),
            tags=tuple(details.get("tags") or ()),
            verdict=verification.verdict,
            domain=verification.domain,
            energy=verification.energy,
            score=verification.score,
            threshold=verification.threshold,
            claims=len(verification.checks),
            false_claims=[check.ok for check in verification.checks].count(False),
        )
        if text is not None:
            values.update(
                reason=verification.reason,
                checks=verification.checks,
                answer=verification.answer,
                prompt=read_conversation(text[0]).question,
                response=text[1],
            )
        return record

    @property
    def failed(self) -> bool:
        return self.verdict in ("refuted", "suspect")

    def to_line(self) -> bytes:
        """One line of a score log: strict JSON in UTF-8, with its newline."""
        try:
            return to_json(vars(self), inf_nan_mode="null") + b"\n"
        except PydanticSerializationError:
            return to_json(_encodable(vars(self)), inf_nan_mode="null", serialize_unknown=True) + b"\n"


_DEFAULTS = {field.name: field.default for field in fields(Record)}


def _encodable(value: Any) -> Any:
    """Half an emoji, as a cut-off stream leaves, becomes one `?`, so that spans still hold."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, dict | Check):
        return {name: _encodable(item) for name, item in dict(value).items()}
    return list(map(_encodable, value)) if isinstance(value, tuple) else value
