"""An exchange with all that was found in it: what the energy scores, and what a verdict reports."""

from typing import NamedTuple

from carnot_guard.claims.rule import Rules
from carnot_guard.exchange import Exchange, Question
from carnot_guard.judging.judge import judge_claims
from carnot_guard.judging.judgement import Judgement
from carnot_guard.limits import Budget
from carnot_guard.tracing.trace import trace_figures
from carnot_guard.tracing.traced import Trace


class Case(NamedTuple):
    exchange: Exchange
    judgements: list[Judgement]
    trace: Trace


def examine(question: Question, response: str, rules: Rules, *, strict: bool = False) -> Case:
    """Reads a response, judges its claims and traces its figures. `strict` lets a rule's error through."""
    budget = Budget(len(response) + len(question.wording))
    budget.passed = question.passed
    exchange = Exchange(question, question.conversation.prefill + response, budget)
    judgements = judge_claims(exchange, rules, strict=strict)
    return Case(exchange, judgements, trace_figures(exchange, judgements))
