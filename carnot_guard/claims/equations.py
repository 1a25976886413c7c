"""Each link of a chain such as 3 × 4 + 2 = 12 + 2 = 14."""

from collections.abc import Iterator

from carnot_guard.claims.claim import Certainty, Claim, Equation
from carnot_guard.exchange import Exchange
from carnot_guard.reading.chains import Chain
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text


def equations(exchange: Exchange) -> Iterator[Claim]:
    for equation in links_of(exchange):
        left, right = equation.left, equation.link.side
        # A figure alone on the left is a label or a conversion: "Day 1 = 3 + 4", "1 hour = 60 minutes".
        if type(left.node) is not Figure and not left.has_names and not right.has_names:
            yield claim_of(exchange.reply, equation)


def links_of(exchange: Exchange) -> Iterator[Equation]:
    for chain in exchange.chains:
        yield from links_in(chain)


def links_in(chain: Chain) -> Iterator[Equation]:
    left = chain.head
    for link in chain.links:
        yield Equation(chain, left, link)
        left = link.side


def claim_of(reply: Text, equation: Equation) -> Claim:
    chain, left, link = equation
    return Claim(
        link.side.node,
        left.node,
        Certainty.WRITTEN,
        reply.quote(left.first, left.stop),
        hedged=link.approximate,
        is_whole=True,
        equation=equation,
        where=reply.span(link.side.first, link.side.stop),
        start=reply.start(chain.head.first),
    )
