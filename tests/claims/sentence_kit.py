"""Says why the sentence rules leave a response alone."""

from ledger_kit import judge

from carnot_guard.claims.catalogue import RULES
from carnot_guard.conversation import read_conversation
from carnot_guard.exchange import Exchange, Question
from carnot_guard.limits import Budget


def why_sound(response, *names, prompt="Tell me more."):
    """The reason for an abstention, or "holds", "no claim", or "no slip" for a mismatch that is only evidence."""
    verification = judge(prompt, response)
    assert [check for check in verification.checks if not check.ok] == []
    for abstention in verification.abstentions:
        if abstention.rule in names:
            return abstention.because
    if any(check.rule in names for check in verification.checks):
        return "holds"
    exchange = Exchange(Question(read_conversation(prompt)), response, Budget(len(response)))
    return "no slip" if any(list(rule.propose(exchange)) for rule in RULES if rule.name in names) else "no claim"
