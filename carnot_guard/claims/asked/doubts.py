"""The reasons why an answer that differs from the value asked for may still be right."""

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import figures_in
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.units import UNITS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.instructions import sets_other_task, wants_estimate
from carnot_guard.reading.parser import Expression

_REPEATING = (k.NUMBER + k.STOP, k.NUMBER + k.STOP + k.OPEN)


def doubt_about(exchange: Exchange, ask: Ask, stated: Expression) -> str:
    """The name of the first reason that applies, if one does."""
    reasons = (read_in_part, dash_or_sign, things_priced, estimate_asked_for, other_task)
    return next((reason.__name__ for reason in reasons if reason(exchange, ask, stated)), "")


def read_in_part(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    """The answer goes on in a way that we cannot read, as 0.(3) does, or has two parses."""
    kinds = exchange.reply.kinds
    is_repeating = kinds.endswith(_REPEATING, 0, stated.first) and not exchange.reply.gaps[stated.first]
    goes_on = kinds[stated.stop] in k.OPERATOR + k.CLOCK and kinds[stated.stop + 1] not in k.WORD + k.GLUE
    return stated.ambiguous or is_repeating or goes_on


def dash_or_sign(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    """Only the sign is wrong, and a dash with a space after it may be a bullet or a minus."""
    reply = exchange.reply
    if not any(reply.kinds[at] == k.MINUS and reply.gaps[at + 1] for at in (stated.first - 1, stated.first)):
        return False
    true = value_of(ask.expression, exchange.budget)
    return true is not None and value_of(stated.node, exchange.budget) == -true


def things_priced(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    """A sum of things is answered with money, as "How much is 3 + 2 tickets?" may be."""
    operands = figures_in(ask.expression)
    is_priced = any(f.currency for f in figures_in(stated.node)) and not any(f.currency for f in operands)
    return is_priced and any(f.unit and f.unit[0].endswith("s") and f.unit[0] not in UNITS for f in operands)


def estimate_asked_for(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    return wants_estimate(_around(exchange, ask))


def other_task(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    """The reply is to be something other than the value: a label, a hint, or the value in another base."""
    return sets_other_task(exchange.question.system, _around(exchange, ask))


def _around(exchange: Exchange, ask: Ask) -> str:
    return exchange.question.wording.replace(ask.wording.lower(), "")
