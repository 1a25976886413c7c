"""Turns judgements, a trace and an energy into the `Verification` that users see."""

from typing import NamedTuple

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.values import divide, middle, show
from carnot_guard.case import Case
from carnot_guard.claims.claim import Claim, Finding
from carnot_guard.energy.ising import score_of
from carnot_guard.exchange import Exchange
from carnot_guard.judging.judgement import Judgement, Status
from carnot_guard.judging.style import rounded_like, value_like, written_like
from carnot_guard.judging.tolerance import is_near
from carnot_guard.limits import Budget, OutOfWork
from carnot_guard.reading.figure import Figure
from carnot_guard.results import Abstention, Check, Domain, Origin, Span, TracedFigure, Verdict, Verification
from carnot_guard.tracing.labels import label_text
from carnot_guard.tracing.traced import Traced

FLOOR, CEILING = -20.0, 20.0
"""The energies of a proved answer and a disproved one."""

_QUOTED = 80


class Ruling(NamedTuple):
    verdict: Verdict
    reason: str
    energy: float | None = None
    doubted: tuple[Traced, ...] = ()


def skipped(domain: Domain) -> Verification:
    return Verification(verdict="skipped", domain=domain, reason=f"Questions in the {domain} domain are skipped.")


def unchecked(domain: Domain, reason: str) -> Verification:
    return Verification(verdict="unchecked", domain=domain, reason=reason)


def by_proof(case: Case, domain: Domain) -> Ruling | None:
    """The ruling, unless it is for the Ising model to give."""
    exchange, judgements, trace = case
    answers = [judgement for judgement in judgements if judgement.claim.answers and judgement.is_settled]
    false = [judgement for judgement in judgements if judgement.status is Status.FALSE]
    if _is_verified(case, answers, false):
        return Ruling("verified", "The answer was recomputed from the prompt, and matches.", FLOOR)
    if false:
        check = _check(exchange, next((judgement for judgement in false if judgement.claim.answers), false[0]))
        return Ruling(
            "refuted", f"{_short(check.claim)} is {_short(check.expected)}, not {_short(check.stated)}.", CEILING
        )
    if exchange.budget.passed:
        return Ruling("unchecked", f"The check stopped at {exchange.budget.passed}.")
    if domain != "arithmetic":
        if any(judgement.is_settled for judgement in judgements):
            return Ruling("plausible", summary_of(case))
        return Ruling("unchecked", f"The response holds no calculation to check.{_left_alone(case)}")
    if exchange.answer is None or (
        exchange.question.asks and not answers and not exchange.answer.commitment and not _is_missed(case)
    ):
        return (
            None
            if trace and not exchange.question.asks
            else Ruling("unchecked", f"The response gives no numeric answer.{_left_alone(case)}")
        )
    return None


def _is_missed(case: Case) -> bool:
    return any(judgement.status is Status.MISSED for judgement in case.judgements)


def _is_verified(case: Case, answers: list[Judgement], false: list[Judgement]) -> bool:
    """Every ask is answered rightly, and nothing after the first answer is false. A slip on the way is forgiven."""
    asks = case.exchange.question.asks
    if not asks or len(answers) < len(asks) or any(ask.partial for ask in asks):
        return False
    if any(isinstance(judgement.claim, Finding) and judgement.claim.overrules for judgement in false):
        return False
    last_false = false[-1].claim.span[0] if false else -1
    return all(answer.status is Status.HOLDS and answer.claim.span[0] > last_false for answer in answers)


def with_sources_required(case: Case, ruling: Ruling) -> Ruling:
    untraced = tuple(traced for traced in case.trace.values() if traced.status == "untraced")
    if not untraced:
        return ruling
    figures = ", ".join(dict.fromkeys(traced.figure.written for traced in untraced))
    return Ruling("suspect", f"Sources are required, and none accounts for {_short(figures)}.", ruling.energy, untraced)


def summary_of(case: Case) -> str:
    """What a pass claims."""
    traced, count = sum(figure.is_accounted_for for figure in case.trace.values()), len(case.trace)
    figures = f"{traced} of {count} figure{'s' * (count != 1)} {'was' if traced == 1 else 'were'} traced"
    return f"Nothing is proved false{f', and {figures}' if count else ''}.{_left_alone(case)}"


def _left_alone(case: Case) -> str:
    reasons = sorted({judgement.because for judgement in case.judgements if judgement.status is Status.LEFT_ALONE})
    unchecked_claims = f" Left alone: {', '.join(reasons).replace('_', ' ')}." if reasons else ""
    broken = case.exchange.broken_rules
    return unchecked_claims + (f" These rules raised an error: {', '.join(broken)}." if broken else "")


def verification_of(case: Case, ruling: Ruling, domain: Domain, threshold: float) -> Verification:
    exchange, judgements, trace = case
    checks = [_check(exchange, judgement) for judgement in judgements if judgement.is_settled]
    figures = figures_of(case)
    checks += [
        Check(
            ok=True,
            claim=figure.formula,
            stated=figure.stated,
            expected=show(traced.figure.face),
            span=figure.span,
            rule="trace",
        )
        for traced, figure in zip(trace.values(), figures, strict=True)
        if traced.is_derived and figure.formula
    ]
    return Verification(
        verdict=ruling.verdict,
        domain=domain,
        reason=_encodable(ruling.reason),
        energy=ruling.energy,
        score=None if ruling.energy is None else score_of(ruling.energy),
        threshold=None if ruling.energy is None else threshold,
        checks=tuple(sorted(checks, key=lambda check: check.span)),
        figures=figures,
        abstentions=tuple([_abstention(exchange, j) for j in judgements if j.status is Status.LEFT_ALONE]),
        doubted=tuple([_figure(exchange, traced) for traced in ruling.doubted]),
        answer=_answer(exchange),
    )


def figures_of(case: Case) -> tuple[TracedFigure, ...]:
    return tuple([_figure(case.exchange, traced) for traced in case.trace.values()])


def _located(exchange: Exchange, span: Span) -> tuple[str, Span]:
    """The text at a span, and its place in the response, which starts after any prefill."""
    skipped_characters = len(exchange.question.conversation.prefill)
    stated = _encodable(exchange.response[span[0] : span[1]])
    return stated, (
        max(span[0] - skipped_characters, 0),
        max(span[1] - skipped_characters, 0),
    ) if skipped_characters else span


def _figure(exchange: Exchange, traced: Traced) -> TracedFigure:
    stated, span = _located(exchange, traced.figure.span)
    origin, source, formula = traced.origin, None, None
    if mention := origin.source:
        document, place = mention.document, (mention.start, mention.end)
        source = Origin(
            document=_encodable(document.name),
            stated=document.text[slice(*place)],
            span=place,
            label=_encodable(label_text(mention)),
        )
    elif origin.expression is not None:
        claim = origin.judgement.claim if origin.judgement and origin.judgement.is_settled else None
        formula = _encodable(
            claim.text if isinstance(claim, Claim) and claim.span == origin.figure.span else display(origin.expression)
        )
    return TracedFigure(stated=stated, span=span, status=traced.status, source=source, formula=formula)


def _check(exchange: Exchange, judgement: Judgement) -> Check:
    claim, ok = judgement.claim, judgement.status is Status.HOLDS
    stated, span = _located(exchange, claim.span)
    if isinstance(claim, Finding):
        wording, expected = _encodable(claim.claim), _encodable(claim.expected)
        return Check(
            ok=ok,
            claim=wording,
            stated=stated,
            expected=expected,
            span=span,
            rule=claim.rule,
            corrected=claim.corrected,
        )
    assert judgement.version and judgement.expected is not None
    true, reading, corrected, near = judgement.expected, judgement.version.stated, None, False
    if isinstance(reading, Figure) and (reading.percent or reading.scale != 1):
        true = divide(true, reading.scaled(1))
    if not ok and isinstance(reading, Figure) and isinstance(claim.stated, Figure):
        corrected, near = written_like(reading, *rounded_like(reading, true)), is_near(reading.face, true)
    elif not ok:
        corrected = value_like(stated, middle(true))
    expected = show(true, max(15, min(len(stated), 60)))
    return Check(
        ok=ok,
        claim=_encodable(claim.text),
        stated=stated,
        expected=expected,
        span=span,
        rule=claim.rule,
        corrected=corrected,
        near=near,
    )


def _abstention(exchange: Exchange, judgement: Judgement) -> Abstention:
    stated, span = _located(exchange, judgement.claim.span)
    return Abstention(stated=stated, span=span, rule=judgement.claim.rule, because=judgement.because)


def _answer(exchange: Exchange) -> str | None:
    try:
        if exchange.answer is None:
            return None
        node = exchange.answer.side.node
        value = node.face * node.scale if isinstance(node, Figure) else value_of(node, Budget(0))
    except OutOfWork:
        return None
    return None if value is None else show(value)


def _short(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[: _QUOTED - 1]}…"


def _encodable(text: str) -> str:
    """A lone surrogate cannot be written as JSON."""
    return text if text.isascii() else text.encode(errors="replace").decode()
