"""Turns findings and an energy into the `Verification` that users see."""

from operator import attrgetter

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import show
from carnot_guard.checks.case import Case, Finding
from carnot_guard.energy.ising import score_of
from carnot_guard.limits import Budget, OutOfWork
from carnot_guard.results import Check, Domain, Verdict, Verification

FLOOR, CEILING = -20.0, 20.0
"""The energies of a proved answer and a disproved one."""

_QUOTED = 80


def skipped(domain: Domain) -> Verification:
    return Verification(verdict="skipped", domain=domain, reason=f"Questions in the {domain} domain are skipped.")


def unchecked(domain: Domain, reason: str) -> Verification:
    return Verification(verdict="unchecked", domain=domain, reason=reason)


def past_limit(domain: Domain, limit: str) -> Verification:
    return unchecked(domain, f"The check stopped at {limit}.")


def without_energy(case: Case, findings: list[Finding], domain: Domain, threshold: float) -> Verification | None:
    """The verdict, unless it is for the Ising model to give."""
    answers = [finding for finding in findings if finding.answers]
    false = [finding for finding in answers if not finding.ok] or [finding for finding in findings if not finding.ok]
    complete = answers and len(answers) >= len(case.asks) and not any(ask.partial for ask in case.asks)
    if complete and all(finding.ok for finding in answers):
        return _result(
            case,
            findings,
            "verified",
            domain,
            "The answer was recomputed from the prompt, and matches.",
            FLOOR,
            threshold,
        )
    if false:
        check = _check(case, false[0])
        reason = f"{_short(check.claim)} is {_short(check.expected)}, not {_short(check.stated)}."
        return _result(case, findings, "refuted", domain, reason, CEILING, threshold)
    if case.budget.passed:
        return _result(case, findings, "unchecked", domain, f"The check stopped at {case.budget.passed}.")
    if domain != "arithmetic":
        if findings:
            return _result(case, findings, "plausible", domain, "Every calculation in the response holds.")
        return unchecked(domain, "The response holds no calculation to check.")
    if case.answer is None or (case.asks and not answers and not case.answer.commitment):
        return _result(case, findings, "unchecked", domain, "The response gives no numeric answer.")
    return None


def scored(
    case: Case, findings: list[Finding], energy: float, threshold: float, reasons: list[str] | None
) -> Verification:
    if reasons is None:
        return _result(
            case,
            findings,
            "plausible",
            "arithmetic",
            "Nothing is false, and the energy is low.",
            energy,
            threshold,
        )
    reason = f"Nothing is proved false, but {'; '.join(reasons) or 'the energy is over the threshold'}."
    return _result(case, findings, "suspect", "arithmetic", reason, energy, threshold)


def _result(
    case: Case,
    findings: list[Finding],
    verdict: Verdict,
    domain: Domain,
    reason: str,
    energy: float | None = None,
    threshold: float | None = None,
) -> Verification:
    return Verification(
        verdict=verdict,
        domain=domain,
        reason=reason,
        energy=energy,
        score=None if energy is None else score_of(energy),
        threshold=threshold,
        checks=tuple([_check(case, finding) for finding in sorted(findings, key=attrgetter("first"))]),
        answer=_answer(case),
    )


def _check(case: Case, finding: Finding) -> Check:
    start, end = case.text.span(finding.first, finding.stop)
    stated = case.response[start:end]
    expected = show(finding.expected, max(15, min(len(stated), 60)))
    return Check(
        ok=finding.ok, claim=_encodable(finding.claim), stated=_encodable(stated), expected=expected, span=(start, end)
    )


def _answer(case: Case) -> str | None:
    if case.answer is None:
        return None
    node = case.answer.side.node
    try:
        value = node.face * node.scale if isinstance(node, Number) else value_of(node, Budget(0))
    except OutOfWork:
        return None
    return None if value is None else show(value)


def _short(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[: _QUOTED - 1]}…"


def _encodable(text: str) -> str:
    """A lone surrogate cannot be written as JSON."""
    return text if text.isascii() else text.encode(errors="replace").decode()
