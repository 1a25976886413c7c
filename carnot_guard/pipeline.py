"""From a prompt and a response to a verdict: route, read, check, encode, score."""

import logging
import math
import os
import traceback
from collections.abc import Callable, Collection
from functools import cache
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from carnot_guard import limits, verdicts
from carnot_guard.asking import find_asks
from carnot_guard.asking.question import Ask, Question
from carnot_guard.checks import run_checks
from carnot_guard.checks.case import Case, Finding
from carnot_guard.conversation import Conversation, Prompt, read_conversation
from carnot_guard.energy.encoder import encode, explain
from carnot_guard.energy.features import FINGERPRINT
from carnot_guard.energy.ising import IsingModel
from carnot_guard.limits import Budget, OutOfWork
from carnot_guard.reading.lexer import Text
from carnot_guard.results import Correction, Domain, Fix, TracedFigure, Verification
from carnot_guard.routing import classify

Router = Callable[[str], Domain]
ModelSource = IsingModel | str | os.PathLike[str] | None
DecimalMark = Literal[".", ","] | None
SKIPPED: tuple[Domain, ...] = ("factual", "scheduling")

_DOMAINS = get_args(Domain)
_logger = logging.getLogger("carnot_guard")


class Judge:
    """The options of `verify`, validated once. It keeps nothing between calls, so threads can share one."""

    def __init__(
        self,
        *,
        model: ModelSource = None,
        threshold: float | None = None,
        skip: Collection[Domain] = SKIPPED,
        router: Router | None = None,
        decimal_mark: DecimalMark = None,
    ) -> None:
        if threshold is not None and (
            isinstance(threshold, bool) or not isinstance(threshold, int | float) or not math.isfinite(threshold)
        ):
            raise ValueError(f"threshold must be a finite energy, not {threshold!r}")
        if isinstance(skip, str) or not set(skip) <= set(_DOMAINS):
            raise ValueError(f"skip must be a list of domains out of {', '.join(_DOMAINS)}, not {skip!r}")
        if router is not None and not callable(router):
            raise TypeError(f"router must be a function from a question to its domain, not {type(router).__name__}")
        if decimal_mark not in (None, ".", ","):
            raise ValueError(f"decimal_mark must be '.' or ',', not {decimal_mark!r}")
        self.model = _bundled() if model is None else _paired(model)
        self.threshold = self.model.threshold if threshold is None else float(threshold)
        self.skip, self.router, self.decimal_mark = frozenset(skip), router, decimal_mark

    def read(self, prompt: Prompt) -> "Examiner":
        """Reads a prompt once, for every attempt at answering it."""
        return Examiner(self, read_conversation(prompt))

    def route(self, prompt: Prompt) -> Domain:
        return self._read(read_conversation(prompt), Budget(0))[2]

    def verify(self, prompt: Prompt, response: str) -> Verification:
        if not isinstance(response, str):
            raise TypeError(f"response must be a string, not {type(response).__name__}")
        conversation = read_conversation(prompt)
        try:
            return self.verify_or_raise(conversation, response)
        except Exception as error:
            # The error's message may quote the text, so only its type and place are logged.
            frames = "".join(traceback.format_tb(error.__traceback__))
            _logger.error("The check failed with %s, so the answer is unchecked.\n%s", type(error).__name__, frames)
            return verdicts.unchecked("other", f"An internal error ({type(error).__name__}) stopped the check.")

    def verify_or_raise(self, conversation: Conversation, response: str) -> Verification:
        """`verify` without its safety net, for tests and fuzzing."""
        if limit := limits.passed_by(conversation.size, response):
            return verdicts.past_limit("other", limit)
        budget = Budget(len(response))
        question, asks, domain = self._read(conversation, budget)
        if domain in self.skip:
            return verdicts.skipped(domain)
        case, findings = examine(question, asks, response, budget)
        if case is None:
            return verdicts.past_limit(domain, str(budget.passed))
        if settled := verdicts.without_energy(case, findings, domain, self.threshold):
            return settled
        bits = encode(case, findings)
        energy = float(self.model.energy(bits))
        reasons = explain(case, findings, bits, self.model) if energy > self.threshold else None
        return verdicts.scored(case, findings, energy, self.threshold, reasons)

    def _read(self, conversation: Conversation, budget: Budget) -> tuple[Question, list[Ask], Domain]:
        question = Question(conversation, self.decimal_mark)
        asks = _asks(question, budget)
        if asks or (self.router is None and question.is_about_figures):
            return question, asks, "arithmetic"
        domain = (self.router or classify)(conversation.question)
        if domain not in _DOMAINS:
            raise ValueError(f"the router returned {domain!r}, which is not one of {', '.join(_DOMAINS)}")
        return question, asks, domain


class Examiner:
    """Judges responses to one prompt. No text makes its methods raise."""

    def __init__(self, judge: Judge, conversation: Conversation) -> None:
        self.judge, self.conversation = judge, conversation

    @property
    def domain(self) -> Domain:
        """The question's own domain. A reply that calculates or reports figures is arithmetic whatever this is."""
        return self.judge.route(self.conversation)

    def verify(self, response: str) -> Verification:
        return self.judge.verify(self.conversation, response)

    def trace(self, response: str) -> tuple[TracedFigure, ...]:
        """The figures of a response or of a part of one, with no verdict."""
        checks = Judge(skip=()).verify(self.conversation, response).checks
        return tuple(TracedFigure(stated=c.stated, span=c.span, status="computed" if c.ok else "false") for c in checks)

    def correct(self, response: str) -> Correction:
        """The response with every proved slip corrected and carried through."""
        false = [check for check in self.verify(response).checks if not check.ok]
        fixes = tuple(Fix(stated=c.stated, corrected=c.expected, span=c.span, claim=c.claim) for c in false)
        return Correction(fixes=fixes, text=None if fixes else response, near=False)


def _asks(question: Question, budget: Budget) -> list[Ask]:
    budget.allow(len(question.text.raw))
    if question.is_endless_calculation:
        budget.passed = f"the limit of {limits.CALCULATION_CHARACTERS:,} characters in a question's calculation"
        return []
    try:
        return find_asks(question, budget)
    except OutOfWork as limit:
        budget.passed = str(limit)
        return []


def examine(question: Question, asks: list[Ask], response: str, budget: Budget) -> tuple[Case | None, list[Finding]]:
    """Reads a response and runs the exact checks. The case is None if the budget ran out while reading."""
    case = None
    findings: list[Finding] = []
    try:
        case = Case(question, asks, response, budget)
        run_checks(case, findings)
    except OutOfWork as limit:
        budget.passed = str(limit)
    return case, findings


def verify(
    prompt: Prompt,
    response: str,
    *,
    model: ModelSource = None,
    threshold: float | None = None,
    skip: Collection[Domain] = SKIPPED,
    router: Router | None = None,
    decimal_mark: DecimalMark = None,
) -> Verification:
    """Judges a response to a prompt, which is a string or a conversation. No text makes it raise."""
    if skip is SKIPPED and model is None and threshold is None and router is None and decimal_mark is None:
        return _default_judge().verify(prompt, response)
    judge = Judge(model=model, threshold=threshold, skip=skip, router=router, decimal_mark=decimal_mark)
    return judge.verify(prompt, response)


def route(prompt: Prompt) -> Domain:
    """The domain of what the last user turn asks."""
    return _default_judge().route(prompt)


def encode_answer(question: Prompt, answer: str) -> NDArray[np.uint8]:
    """The 200 bits that the Ising model scores."""
    conversation, budget = read_conversation(question), Budget(len(answer))
    if not limits.passed_by(conversation.size, answer):
        read = Question(conversation)
        case, findings = examine(read, _asks(read, budget), answer, budget)
        if case is not None:
            return np.array(bytearray(encode(case, findings)), dtype=np.uint8)
    raise ValueError("the answer is past the limits on size or work, so it cannot be encoded")


def could_hold_calculation(line: str) -> bool:
    """Whether a line of a response could be part of a checked claim. A stream is held from the first such line."""
    kinds = Text(line).kinds
    return "n" in kinds or "h" in kinds or kinds.count("N") > 1  # "one of the best" calculates nothing


@cache
def _default_judge() -> Judge:
    return Judge()


@cache
def _bundled() -> IsingModel:
    return _paired(IsingModel.from_pretrained())


def _paired(source: IsingModel | str | os.PathLike[str]) -> IsingModel:
    model = source if isinstance(source, IsingModel) else IsingModel.from_pretrained(source)
    model.require_encoder(FINGERPRINT)
    return model
