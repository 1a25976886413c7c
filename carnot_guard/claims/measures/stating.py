"""The claims that a measure makes when it is given as the value of something."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.terms import built
from carnot_guard.arithmetic.tree import Call, Node
from carnot_guard.arithmetic.values import Exact, magnitude, middle, ratio
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.measures.factors import amount_of
from carnot_guard.exchange import Exchange
from carnot_guard.judging.tolerance import is_hedged, shows
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.measures import Measure

HEDGE = "(about | approximately | approx .? | roughly | around | nearly | almost | exactly | ~ | ≈)?"
EQUALS = (
    "(= | ≈ | \\approx | ,? (which | that)? (is | are | equals | makes | gives | (comes | converts | works out) to))"
)
CLOSED = "(?= $ | . | , | ; | ! | ')' | } | \" | = | ≈ | \\approx | so | which | because | since | exactly | in total)"
"""Parts of wordings. A value is closed if nothing after it changes what it is."""


def whole_claim(stated: Measure, amounts: Sequence[Node], certainty: Certainty, wording: str) -> Claim:
    """`amounts` are the values that it may fairly have, in its smallest unit."""
    return Claim(
        stated.figure,
        amounts[0],
        certainty,
        wording,
        alternatives=tuple(amounts[1:]),
        hedged=is_hedged(stated.parts[0].figure),
        is_whole=True,
    )


def by_part(exchange: Exchange, stated: Measure, claim: Claim) -> Iterator[Claim]:
    """4 h 28 min is two figures, so each gets a claim, and each can be put right."""
    if not stated.is_compound:
        yield claim
        return
    amounts = (claim.expression, *claim.alternatives)
    right = next((amount for amount in amounts if is_stated(exchange, stated, [amount], hedged=claim.hedged)), None)
    rest = right or amounts[0]
    for figure, unit in stated.parts[:-1]:
        size = Figure(ratio(unit.size, stated.unit.size))
        count = Call("floor", [built(lambda rest, size: rest / size, rest, size)])
        # 7 h 80 min is right for 8 h 20 min.
        carried = (Figure(figure.value),) if right else ()
        wording = f"the {unit.name} part of {claim.wording}"
        yield replace(claim, stated=figure, expression=count, alternatives=carried, wording=wording, hedged=False)
        is_right = right or value_of(count, exchange.budget) == figure.value
        rest = built(lambda rest, count, size: rest - count * size, rest, figure if is_right else count, size)
    yield replace(claim, expression=rest, alternatives=(), wording=f"the {stated.unit.name} part of {claim.wording}")


def is_stated(exchange: Exchange, stated: Measure, amounts: Sequence[Node], *, hedged: bool = False) -> bool:
    """Whether a measure is plainly one of the amounts. This only chooses what to propose."""
    larger = value_in_smallest_unit(exchange, stated) - stated.figure.value
    exchange.budget.spend(5 * len(amounts))
    values = (value_of(amount, exchange.budget) for amount in amounts)
    return any(value is not None and shows(stated.figure, value - larger, hedged=hedged) for value in values)


def value_in_smallest_unit(exchange: Exchange, stated: Measure) -> Exact:
    return middle(value_of(amount_of(stated), exchange.budget) or 0)


def is_within(exchange: Exchange, stated: Measure, amount: Node, percent: int) -> bool:
    true = middle(value_of(amount, exchange.budget) or 0)
    return 100 * magnitude(value_in_smallest_unit(exchange, stated) - true) <= percent * magnitude(true)
