"""Which verdict a case gets, and the reason that is given for it."""

from collections.abc import Mapping
from typing import NamedTuple

from carnot_guard.case import Case
from carnot_guard.claims.claim import Finding
from carnot_guard.judging.judgement import Judgement, Status
from carnot_guard.limits import TRACED_NUMBERS
from carnot_guard.results import Check, Domain, Verdict
from carnot_guard.tracing.traced import ACCOUNTED_FOR, Traced

FLOOR, CEILING = -20.0, 20.0
"""The energies of a proved answer and a disproved one."""

_QUOTED = 80
_PAST_TRACING = f"no figure is traced past the limit of {TRACED_NUMBERS:,} numbers in a response"


class Ruling(NamedTuple):
    verdict: Verdict
    reason: str
    energy: float | None = None
    doubted: tuple[Traced, ...] = ()


def by_proof(case: Case, domain: Domain, checks: Mapping[Judgement, Check]) -> Ruling | None:
    """The ruling, unless it is for the Ising model to give."""
    exchange, judgements = case.exchange, case.judgements
    answers = [judgement for judgement in judgements if judgement.claim.answers and judgement.is_settled]
    false = [judgement for judgement in judgements if judgement.status is Status.FALSE]
    if _is_verified(case, answers, false):
        return Ruling("verified", "The answer was recomputed from the prompt, and matches.", FLOOR)
    if false:
        first = next((judgement for judgement in false if judgement.claim.answers), false[0])
        check, stands_for = checks[first], first.claim.stands_for if isinstance(first.claim, Finding) else ""
        claim, expected, stated = map(_short, (check.claim, check.expected, stands_for or check.stated))
        return Ruling("refuted", f"{claim} is {expected}, not {stated}.", CEILING)
    if exchange.budget.passed:
        return Ruling("unchecked", f"The check stopped at {exchange.budget.passed}.")
    if domain == "arithmetic":
        is_scored = answers or _gives_an_answer(case)
        return None if is_scored else Ruling("unchecked", f"The response gives no numeric answer.{_left_out(case)}")
    if any(judgement.is_settled for judgement in judgements):
        return Ruling("plausible", summary_of(case))
    return Ruling("unchecked", f"The response holds no calculation to check.{_left_out(case)}")


def _is_verified(case: Case, answers: list[Judgement], false: list[Judgement]) -> bool:
    """Every ask is answered rightly, and nothing after the first answer is false. A slip on the way is forgiven."""
    asks = case.exchange.question.asks
    if not asks or len(answers) < len(asks) or any(ask.partial for ask in asks):
        return False
    if any(isinstance(judgement.claim, Finding) and judgement.claim.overrules for judgement in false):
        return False
    last_false = false[-1].claim.span[0] if false else -1
    return all(answer.status is Status.HOLDS and answer.claim.span[0] > last_false for answer in answers)


def _gives_an_answer(case: Case) -> bool:
    """Where a value was asked for, a number in passing is no answer."""
    exchange = case.exchange
    if not exchange.question.asks:
        return bool(case.trace) or exchange.answer is not None
    is_committed = exchange.answer is not None and bool(exchange.answer.commitment)
    return is_committed or any(judgement.status is Status.MISSED for judgement in case.judgements)


def with_sources_required(case: Case, ruling: Ruling) -> Ruling:
    untraced = tuple(traced for traced in case.trace.values() if traced.status == "untraced")
    if not untraced and case.exchange.traced_until:
        return Ruling("suspect", f"Sources are required, and {_PAST_TRACING}.", ruling.energy)
    if not untraced:
        return ruling
    figures = _short(", ".join(dict.fromkeys(traced.figure.written for traced in untraced)))
    return Ruling("suspect", f"Sources are required, and none accounts for {figures}.", ruling.energy, untraced)


def summary_of(case: Case) -> str:
    """What a pass claims."""
    traced = sum([figure.status in ACCOUNTED_FOR for figure in case.trace.values()])
    figures = f" Figures traced: {traced} of {len(case.trace)}." if case.trace else ""
    figures += f" But {_PAST_TRACING}." if case.exchange.traced_until else ""
    return f"Nothing is proved false.{figures}{_left_out(case)}"


def _left_out(case: Case) -> str:
    """Nothing switches a check off unseen."""
    reasons = sorted({judgement.because for judgement in case.judgements if judgement.status is Status.LEFT_ALONE})
    left_alone = f" Left alone: {', '.join(reasons).replace('_', ' ')}." if reasons else ""
    broken = case.exchange.broken_rules
    return left_alone + (f" These rules raised an error: {', '.join(broken)}." if broken else "")


def _short(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[: _QUOTED - 1]}…"
