"""The 2 of "17 ÷ 5 = 3 remainder 2"."""

from collections.abc import Iterator

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.equations import links_of
from carnot_guard.exchange import Exchange
from carnot_guard.reading import kinds as k
from carnot_guard.reading.answers import remainder_after


def remainders(exchange: Exchange) -> Iterator[Claim]:
    reply, answer = exchange.reply, exchange.answer
    divisions = [(ask.expression, answer.side, ask.wording) for ask in exchange.question.asks[:1] if answer]
    divisions += [(left.node, link.side, reply.quote(left.first, left.stop)) for _, left, link in links_of(exchange)]
    for division, quotient, wording in divisions:
        stated = remainder_after(reply, quotient)
        if not stated or not isinstance(division, Fold) or [sign for sign, _ in division.steps] != ["/"]:
            continue
        top, bottom = division.head, division.steps[0][1]
        dividend, divisor, whole = (value_of(node, exchange.budget) for node in (top, bottom, quotient.node))
        if not (isinstance(dividend, int) and isinstance(divisor, int)) or min(dividend, divisor) <= 0:
            continue
        if whole == dividend // divisor and stated.places == 0 and reply.kinds[stated.stop] not in k.OPERATOR:
            remainder, start = Fold(top, [("mod", bottom)]), reply.start(quotient.first)
            yield Claim(stated, remainder, Certainty.ASKED, f"the remainder of {wording}", is_whole=True, start=start)
