"""Judges the responses to one prompt: route, read, check, trace, score."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from carnot_guard import findings, limits, verdicts
from carnot_guard.case import Case, examine
from carnot_guard.claims.asked.finders import find_asks
from carnot_guard.conversation import Conversation
from carnot_guard.energy.ising import score_of
from carnot_guard.energy.scoring import score
from carnot_guard.exchange import Question
from carnot_guard.failures import log_failure
from carnot_guard.judging.judgement import Status
from carnot_guard.lazy import lazy
from carnot_guard.limits import Budget, OutOfWork
from carnot_guard.results import DOMAINS, Correction, Domain, Fix, TracedFigure, Verification
from carnot_guard.routing import classify
from carnot_guard.tracing.corrections import recompute
from carnot_guard.tracing.traced import Traced
from carnot_guard.verdicts import Ruling

if TYPE_CHECKING:
    from carnot_guard.pipeline import Judge

_Result = TypeVar("_Result")


class Examiner:
    """No text makes its methods raise, unless it is `strict`, as in tests and fuzzing."""

    def __init__(self, judge: Judge, conversation: Conversation, *, strict: bool = False) -> None:
        self.judge, self.conversation, self.strict = judge, conversation, strict

    @lazy
    def question(self) -> Question:
        question = Question(self.conversation, self.judge.decimal_mark, self.judge.sources)
        budget = Budget(min(len(self.conversation.question), limits.CALCULATION_CHARACTERS))
        try:
            question.asks = find_asks(question, budget)
        except OutOfWork as limit:
            budget.passed = str(limit)
        question.passed = budget.passed
        return question

    @lazy
    def domain(self) -> Domain:
        """The question's own domain. A reply that calculates or reports figures is arithmetic whatever this is."""
        is_asked = any(ask.doubt != "asked_in_passing" for ask in self.question.asks)
        domain = "arithmetic" if is_asked else (self.judge.router or classify)(self.conversation.question)
        if domain not in DOMAINS:
            raise ValueError(f"the router returned {domain!r}, which is not one of {', '.join(DOMAINS)}")
        return domain

    def verify(self, response: str) -> Verification:
        if not isinstance(response, str):
            raise TypeError(f"response must be a string, not {type(response).__name__}")
        return self._safely(self._verified, response, _unchecked)

    def trace(self, response: str) -> tuple[TracedFigure, ...]:
        """The figures of a response or of a part of one, with no verdict."""
        return self._safely(self._traced, response, lambda _: ())

    def correct(self, response: str) -> Correction:
        """The response with every proved slip corrected and carried through."""
        return self._safely(self._corrected, response, lambda _: Correction(fixes=(), text=None, near=False))

    def examine(self, response: str) -> Case:
        return examine(self.question, response, self.judge.rules, strict=self.strict)

    def _safely(self, work: Callable[[str], _Result], response: str, instead: Callable[[str], _Result]) -> _Result:
        if limit := limits.passed_by(self.conversation.size, response):
            return instead(f"The check stopped at {limit}.")
        try:
            return work(response)
        except OutOfWork as spent:
            return instead(f"The check stopped at {spent}.")
        except Exception as error:
            if self.strict:
                raise
            log_failure("The check", error)
            return instead(f"An internal error ({type(error).__name__}) stopped the check.")

    def _verified(self, response: str) -> Verification:
        judge = self.judge
        if judge.router and self.domain in judge.skip:
            return _skipped(self.domain)
        case = self.examine(response)
        domain = "arithmetic" if not judge.router and self._is_about_figures(case) else self.domain
        if domain in judge.skip:
            return _skipped(domain)
        checks = {each: findings.check_of(case.exchange, each) for each in case.judgements if each.is_settled}
        ruling = verdicts.by_proof(case, domain, checks) or self._by_energy(case)
        if judge.require_sources and ruling.verdict != "refuted":
            ruling = verdicts.with_sources_required(case, ruling)
        return Verification(
            verdict=ruling.verdict,
            domain=domain,
            reason=findings.encodable(ruling.reason),
            energy=ruling.energy,
            score=None if ruling.energy is None else score_of(ruling.energy),
            threshold=None if ruling.energy is None else judge.threshold,
            checks=findings.with_derived(case, checks.values()),
            figures=findings.figures_of(case.exchange, case.trace.values()),
            abstentions=findings.abstentions_of(case),
            doubted=findings.figures_of(case.exchange, ruling.doubted),
            answer=findings.answer_of(case.exchange),
        )

    def _traced(self, response: str) -> tuple[TracedFigure, ...]:
        case = self.examine(response)
        figures = findings.figures_of(case.exchange, case.trace.values())
        # What a false claim states may be no single figure, as in "2 * 8 = 10 + 5". A stream must hold it all the same.
        false = (findings.check_of(case.exchange, each) for each in case.judgements if each.status is Status.FALSE)
        marked = {figure.span for figure in figures if figure.status == "false"}
        others = (TracedFigure(stated=c.stated, span=c.span, status="false") for c in false if c.span not in marked)
        return (*figures, *others)

    def _is_about_figures(self, case: Case) -> bool:
        """Whether the reply calculates, or reports quantities from figures that it was given."""
        for judgement in case.judgements:
            if judgement.status is not Status.LEFT_ALONE and judgement.claim.rule in self.judge.rules.arithmetic:
                return True
        sources = case.exchange.sources
        if case.trace and (self.judge.require_sources or sources.supply_figures):
            return True
        return sources.have_figures and any(map(_rests_on_a_source, case.trace.values()))

    def _by_energy(self, case: Case) -> Ruling:
        scored = score(case, self.judge.model, self.judge.threshold)
        if scored.energy <= self.judge.threshold:
            return Ruling("plausible", verdicts.summary_of(case), scored.energy)
        reasons = "; ".join(scored.reasons) or "the energy is over the threshold"
        return Ruling("suspect", f"Nothing is proved false, but {reasons}.", scored.energy, scored.doubted)

    def _corrected(self, response: str) -> Correction:
        case = self.examine(response)
        if not any(judgement.status is Status.FALSE for judgement in case.judgements):
            return Correction(fixes=(), text=response, near=True)
        fixes, is_whole, is_near = recompute(*case)
        shift = len(self.conversation.prefill)
        fixes = (
            [fix.model_copy(update={"span": (fix.span[0] - shift, fix.span[1] - shift)}) for fix in fixes]
            if shift
            else fixes
        )
        text = _edited(response, fixes) if is_whole and all(fix.span[0] >= 0 for fix in fixes) else None
        if text is not None and any(judgement.status is Status.FALSE for judgement in self.examine(text).judgements):
            text = None
        return Correction(fixes=tuple(fixes), text=text, near=is_near and text is not None)


def _rests_on_a_source(traced: Traced) -> bool:
    """A long figure is worked out from the conversation, or copies one that is given apart from the question."""
    is_given = traced.source is not None and traced.source.document.role == "system"
    return (is_given or traced.expression is not None) and len(traced.figure.significant) > 2


def _skipped(domain: Domain) -> Verification:
    return Verification(verdict="skipped", domain=domain, reason=f"Questions in the {domain} domain are skipped.")


def _unchecked(reason: str) -> Verification:
    return Verification(verdict="unchecked", domain="other", reason=reason)


def _edited(text: str, fixes: list[Fix]) -> str:
    pieces, kept_from = [], 0
    for fix in fixes:
        pieces += [text[kept_from : fix.span[0]], fix.corrected]
        kept_from = fix.span[1]
    return "".join([*pieces, text[kept_from:]])
