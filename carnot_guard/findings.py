"""What was found in a case, in the terms that users see: checks, traced figures and abstentions."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Node
from carnot_guard.arithmetic.values import Value, divide, show
from carnot_guard.case import Case
from carnot_guard.claims.claim import Claim, Finding
from carnot_guard.exchange import Exchange
from carnot_guard.judging.judgement import Judgement, Status
from carnot_guard.judging.style import rounded_like, value_like, written_like
from carnot_guard.judging.tolerance import is_near
from carnot_guard.limits import Budget, OutOfWork
from carnot_guard.reading.figure import Figure
from carnot_guard.results import Abstention, Check, Origin, Span, TracedFigure
from carnot_guard.sources.document import Mention
from carnot_guard.tracing.labels import label_text
from carnot_guard.tracing.traced import Traced

_figure: Callable[[dict[str, object]], TracedFigure] = TracedFigure.__pydantic_validator__.validate_python
"""Makes one without the constructor's own call, which is a third of its time."""


def with_derived(case: Case, checks: Iterable[Check]) -> tuple[Check, ...]:
    """The checks of the claims, with one for each figure whose formula a search found."""
    derived = [_derived_check(case.exchange, traced) for traced in case.trace.values() if traced.is_derived]
    return tuple(sorted([*checks, *derived], key=lambda check: check.span) if derived else checks)


def check_of(exchange: Exchange, judgement: Judgement) -> Check:
    claim, ok = judgement.claim, judgement.status is Status.HOLDS
    stated, span = _located(exchange, claim.span)
    if isinstance(claim, Finding):
        wording, expected, corrected, near = claim.claim, encodable(claim.expected), claim.corrected, False
    else:
        assert judgement.version and judgement.expected is not None
        true, reading = judgement.expected, judgement.version.stated
        if isinstance(reading, Figure) and (reading.percent or reading.scale != 1):
            true = divide(true, reading.scaled(1))
        wording, expected = claim.text, show(true, max(15, min(len(stated), 60)))
        corrected, near = (None, False) if ok else _corrected(claim, reading, stated, true)
    return Check(
        ok=ok,
        claim=encodable(wording),
        stated=stated,
        expected=expected,
        span=span,
        rule=claim.rule,
        corrected=corrected,
        near=near,
    )


def _corrected(claim: Claim, reading: Node, stated: str, true: Value) -> tuple[str, bool]:
    if isinstance(reading, Figure) and isinstance(claim.stated, Figure):
        return written_like(reading, *rounded_like(reading, true)), is_near(reading.face, true)
    return value_like(stated, true), False


def _derived_check(exchange: Exchange, traced: Traced) -> Check:
    stated, span = _located(exchange, traced.figure.span)
    formula, expected = _formula(traced) or "", show(traced.figure.face)
    return Check(ok=True, claim=formula, stated=stated, expected=expected, span=span, rule="trace")


def figures_of(exchange: Exchange, trace: Iterable[Traced]) -> tuple[TracedFigure, ...]:
    """A figure that is said again shares the account of the first."""
    accounts: dict[Traced | Mention, tuple[Origin | None, str | None]] = {}
    response, is_prefilled = exchange.response, bool(exchange.question.conversation.prefill)
    figures = []
    for traced in trace:
        origin, span = traced.origin, traced.figure.span
        if (account := accounts.get(key := origin.source or origin)) is None:
            account = accounts[key] = (_origin(origin.source), None) if origin.source else (None, _formula(origin))
        stated, span = _located(exchange, span) if is_prefilled else (response[span[0] : span[1]], span)
        source, formula = account
        figures.append(
            _figure({"stated": stated, "span": span, "status": traced.status, "source": source, "formula": formula})
        )
    return tuple(figures)


def _origin(mention: Mention) -> Origin:
    document, span = mention.document, (mention.start, mention.end)
    stated, label = document.text[mention.start : mention.end], label_text(mention)
    return Origin(document=encodable(document.name), stated=stated, span=span, label=encodable(label))


def _formula(traced: Traced) -> str | None:
    judgement = traced.judgement
    claim = judgement.claim if judgement and judgement.is_settled else None
    if isinstance(claim, Claim) and isinstance(claim.stated, Figure):
        return encodable(claim.text)
    return None if traced.expression is None else encodable(display(traced.expression))


def abstentions_of(case: Case) -> tuple[Abstention, ...]:
    abstentions = []
    for judgement in case.judgements:
        if judgement.status is Status.LEFT_ALONE:
            stated, span = _located(case.exchange, judgement.claim.span)
            abstentions.append(
                Abstention(stated=stated, span=span, rule=judgement.claim.rule, because=judgement.because)
            )
    return tuple(abstentions)


def answer_of(exchange: Exchange) -> str | None:
    with suppress(OutOfWork):
        if exchange.answer:
            node = exchange.answer.side.node
            value = node.face * node.scale if isinstance(node, Figure) else value_of(node, Budget(0))
            return None if value is None else show(value)
    return None


def _located(exchange: Exchange, span: Span) -> tuple[str, Span]:
    """The text at a span, and its place in the response, which starts after any prefill."""
    stated = encodable(exchange.response[span[0] : span[1]])
    if shift := len(exchange.question.conversation.prefill):
        return stated, (max(span[0] - shift, 0), max(span[1] - shift, 0))
    return stated, span


def encodable(text: str) -> str:
    """A lone surrogate cannot be written as JSON."""
    return text if text.isascii() else text.encode(errors="replace").decode()
