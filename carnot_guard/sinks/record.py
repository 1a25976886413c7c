"""One judged attempt, as sinks receive it and as score logs store it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, Self, TypedDict, Unpack

from pydantic import BaseModel
from pydantic_core import PydanticSerializationError, to_json

from carnot_guard.conversation import Prompt, read_conversation
from carnot_guard.results import Abstention, Check, Domain, Fix, TracedFigure, Verdict, Verification
from carnot_guard.sinks.replay import as_messages

FORMAT_VERSION = 2

AttemptKind = Literal["first", "retry", "sample"]
"""A retry is told what was wrong. A sample is one more answer to the same request."""

CallOutcome = Literal["passed", "fixed", "flagged", "refused", "fallback"]
"""The caller got an answer that passed, one corrected in place, one that failed, an error, or the fallback."""


class Text(NamedTuple):
    """What a record may quote."""

    prompt: Prompt
    response: str
    sources: Sequence[str] = ()
    whole: bool = False
    """Keep the whole conversation and the sources, and not the last user turn alone."""


class Details(TypedDict, total=False):
    """What the caller knows about an attempt, beyond its verification. See `Record` for the meanings."""

    time: datetime | None
    id: str | None
    turn: int | None
    run_id: str | None
    trace_id: str | None
    call_id: str | None
    attempts: int
    kind: AttemptKind | None
    outcome: CallOutcome | None
    final_verdict: Verdict | None
    changes: Sequence[Fix]
    model: str | None
    tags: Sequence[str]
    response_id: str | None
    input_tokens: int | None
    output_tokens: int | None
    model_ms: float | None
    check_ms: float | None


@dataclass(frozen=True, kw_only=True)
class Record:
    """The verdict on one attempt. The fields from `reason` on quote the conversation, and are None unless asked for."""

    format_version: int = FORMAT_VERSION
    time: datetime | None = None
    """When the answer was judged; in an audit, when it was given, if the row says."""
    id: str | None = None
    """The audited row."""
    turn: int | None = None
    """Which answer of the audited row, from 1, if it holds several."""
    run_id: str | None = None
    """The LangChain run that gave the answer."""
    trace_id: str | None = None
    """The root of that run's LangSmith trace."""
    call_id: str | None = None
    """Shared by the attempts of one guarded call."""
    attempts: int = 1
    """Attempts so far, this one included."""
    kind: AttemptKind | None = None
    outcome: CallOutcome | None = None
    """How a guarded call ended. Only its last record has one."""
    final_verdict: Verdict | None = None
    """Beside `outcome`: the verdict on the answer that the call ended with, which may be an earlier attempt."""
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
    false_by_rule: Mapping[str, int] | None = None
    near_by_rule: Mapping[str, int] | None = None
    """The false claims that are near slips."""
    figure_count: int = 0
    traced_figures: int = 0
    """The figures that are quoted from a source, or computed rightly."""
    fixes: int = 0
    """The figures corrected in place."""
    error: str | None = None
    """Where and why an audited row could not be read."""

    reason: str | None = None
    checks: tuple[Check, ...] | None = None
    figures: tuple[TracedFigure, ...] | None = None
    doubted: tuple[TracedFigure, ...] | None = None
    abstentions: tuple[Abstention, ...] | None = None
    changes: tuple[Fix, ...] | None = None
    answer: str | None = None
    prompt: str | None = None
    """The last user turn."""
    response: str | None = None
    """As the model wrote it, before any fix."""
    conversation: tuple[Mapping[str, Any], ...] | None = None
    """Every message before the response. With `sources`, it is what an audit needs to replay the verdict."""
    sources: tuple[str, ...] | None = None

    @classmethod
    def of(
        cls, verification: Verification, text: Text | tuple[Prompt, str] | None = None, **details: Unpack[Details]
    ) -> Self:
        """The record of a verification. It quotes nothing unless given `text`."""
        # This runs on every request, and a frozen `__init__` sets its fields one slow call at a time.
        record = object.__new__(cls)
        values = vars(record)
        values.update(_DEFAULTS)
        changes = tuple(details.pop("changes", ()))
        false = [check for check in verification.checks if not check.ok]
        values.update(
            details,
            time=details["time"] if "time" in details else datetime.now(UTC),
            kind=details.get("kind") or ("first" if details.get("attempts", 1) == 1 else None),
            tags=tuple(details.get("tags") or ()),
            verdict=verification.verdict,
            domain=verification.domain,
            energy=verification.energy,
            score=verification.score,
            threshold=verification.threshold,
            claims=len(verification.checks),
            false_claims=len(false),
            figure_count=len(verification.figures),
            traced_figures=sum(figure.status in ("quoted", "computed") for figure in verification.figures),
            fixes=len(changes),
        )
        if false:
            values.update(false_by_rule=_by_rule(false), near_by_rule=_by_rule([each for each in false if each.near]))
        if text is not None:
            values.update(_quoted(verification, Text(*text)), changes=changes)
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


def _by_rule(checks: Sequence[Check]) -> dict[str, int]:
    return dict(Counter(check.rule for check in checks))


def _quoted(verification: Verification, text: Text) -> dict[str, Any]:
    conversation = read_conversation(text.prompt)
    return {
        "reason": verification.reason,
        "checks": verification.checks,
        "figures": verification.figures,
        "doubted": verification.doubted,
        "abstentions": verification.abstentions,
        "answer": verification.answer,
        "prompt": conversation.question,
        "response": text.response,
        "conversation": as_messages(conversation) if text.whole else None,
        "sources": tuple(text.sources) if text.whole else None,
    }


def _encodable(value: Any) -> Any:
    """Half an emoji, as a cut-off stream leaves, becomes one `?`, so that spans still hold."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, dict | BaseModel):
        return {name: _encodable(item) for name, item in dict(value).items()}
    return list(map(_encodable, value)) if isinstance(value, tuple | list) else value
