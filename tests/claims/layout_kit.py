"""What the rules on tables, lists and records make of a response, apart from every other rule."""

from carnot_guard.claims.catalogue import RULES
from carnot_guard.claims.rule import Rules
from carnot_guard.conversation import read_conversation
from carnot_guard.exchange import Exchange, Question
from carnot_guard.judging.judge import judge_claims
from carnot_guard.judging.judgement import Status
from carnot_guard.limits import Budget

_RULES = Rules(rule for rule in RULES if ".ledgers." in rule.propose.__module__)


def outcomes(prompt, response):
    """The reasons for leaving claims alone, with "false" and "evidence". Else "holds", or "no_claim"."""
    exchange = Exchange(Question(read_conversation(prompt)), response, Budget(len(response)))
    judgements = judge_claims(exchange, _RULES, strict=True)
    assert exchange.budget.passed is None
    names = {Status.FALSE: "false", Status.MISSED: "evidence"}
    found = {names.get(j.status, j.because) for j in judgements if j.status is not Status.HOLDS}
    return found or {"holds" if judgements else "no_claim"}
