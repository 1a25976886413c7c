"""The reasons why an answer that differs from the value asked for may still be right."""

from itertools import islice

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import figures_in, partial_results
from carnot_guard.arithmetic.values import Value, divide, middle, size_of
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.exchange import Exchange
from carnot_guard.judging.likeness import likeness
from carnot_guard.judging.tolerance import is_near, shows
from carnot_guard.lexicon.calendar import TIME_OF_DAY
from carnot_guard.lexicon.units import UNITS, unit_of
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.instructions import adjustments_in, guides_a_pupil, sets_other_task, wants_estimate
from carnot_guard.reading.parser import Expression

_REPEATING = (k.NUMBER + k.STOP, k.NUMBER + k.STOP + k.OPEN)
_RANGE = k.pattern("[MINUS TO] CURRENCY? NUMBER")
_MOST_STEPS = 40


def doubt_about(exchange: Exchange, ask: Ask, stated: Expression) -> str:
    """The name of the first reason that applies, if one does."""
    reasons = (read_in_part, dash_or_sign, other_unit, qualified, rounded_on_the_way, estimate_asked_for, other_task)
    return next((reason.__name__ for reason in reasons if reason(exchange, ask, stated)), "")


def read_in_part(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    """The answer has two parses, or goes on: it repeats like 0.(3), or is a range."""
    kinds = exchange.reply.kinds
    is_repeating = kinds.endswith(_REPEATING, 0, stated.first) and not exchange.reply.gaps[stated.first]
    goes_on = kinds[stated.stop] in k.OPERATOR + k.CLOCK and kinds[stated.stop + 1] not in k.WORD + k.GLUE
    is_range = ask.topic and (_RANGE.match(kinds, stated.stop) or not isinstance(stated.node, Figure))
    return bool(stated.ambiguous or is_repeating or goes_on or is_range)


def dash_or_sign(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    """Only the sign is wrong, and a dash with a space after it may be a bullet or a minus."""
    reply = exchange.reply
    if not any(reply.kinds[at] == k.MINUS and reply.gaps[at + 1] for at in (stated.first - 1, stated.first)):
        return False
    return value_of(stated.node, exchange.budget) == -ask.values[0]


def other_unit(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    """The answer is in another currency, is the price of things that were only counted, or is in a unit of its own."""
    operands, figure = figures_in(ask.expression), stated.node
    if not isinstance(figure, Figure):
        return False
    currencies = {f.currency for f in operands if f.currency}
    if figure.currency and currencies:
        return figure.currency not in currencies and len(figure.currency) == 1
    if figure.currency and any(f.unit and f.unit[0].endswith("s") and not unit_of(f) for f in operands):
        return True
    if figure.unit and figure.unit[0] in TIME_OF_DAY:
        return True
    if not ask.topic:
        return False
    noun = figure.unit[0].removesuffix("s") if figure.unit else ""
    if currencies and noun and not unit_of(figure):
        return True  # "the difference is 50 seats", of two prices
    if noun in UNITS and not any(noun in document.lower for document in exchange.sources.documents[:2]):
        true = size_of(middle(ask.values[0]))
        return len(figure.significant) < 3 or likeness(figure.size, figure.places or 0, true) != "swap"
    return not ask.is_whole and shows(figure, divide(ask.values[0], 100))  # a tool's amounts in cents


def qualified(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    """The reply says that it added, left out or assumed something that the question did not speak of."""
    reply = exchange.reply
    if not ask.topic and not any(figure.currency or figure.unit for figure in figures_in(ask.expression)):
        return False
    first, stop = reply.sentence(stated.first)
    said = reply.lower[reply.start(reply.sentence(max(first - 1, 0))[0]) : reply.start(stop)]
    return bool(adjustments_in(said) - adjustments_in(exchange.question.wording))


def rounded_on_the_way(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    """The reply works a formula of ours with a rounded rate, factor or mean, and so comes out a little off."""
    true = ask.values[0]
    if not ask.topic or not isinstance(stated.node, Figure) or not is_near(stated.node.value, true):
        return False
    steps = [value_of(node, exchange.budget) for node in islice(partial_results(ask.expression), _MOST_STEPS)]
    shown = [
        figure for figure in exchange.figures[-_MOST_STEPS:] if figure.places and figure.value != stated.node.value
    ]
    exchange.budget.spend(10 * len(steps) * len(shown))
    return any(_is_rounding(figure, step) for step in steps if step is not None and step != true for figure in shown)


def _is_rounding(figure: Figure, value: Value) -> bool:
    return figure.value != middle(value) and len(figure.significant) > 1 and is_near(figure.value, value)


def estimate_asked_for(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    return wants_estimate(_around(exchange, ask))


def other_task(exchange: Exchange, ask: Ask, stated: Expression) -> bool:
    """The reply is to be something other than the value: a label, a tutor's step, or the value in another base."""
    question, reply = exchange.question, exchange.reply
    if guides_a_pupil(question.system) and "answer" not in reply.words[reply.sentence(stated.first)[0] : stated.first]:
        return reply.count > stated.stop - stated.first + 1
    return sets_other_task(question.standing_instructions, _around(exchange, ask))


def _around(exchange: Exchange, ask: Ask) -> str:
    return exchange.question.wording.replace(ask.wording.lower(), "")
