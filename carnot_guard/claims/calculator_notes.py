"""The number after <<7*3=21>>, which the note says is its result."""

from collections.abc import Iterator

from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.equations import links_of
from carnot_guard.exchange import Exchange
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.parser import Parser


def calculator_notes(exchange: Exchange) -> Iterator[Claim]:
    reply = exchange.reply
    for _, left, link in links_of(exchange):
        at, result = link.side.stop + 1, link.side.node
        if reply.kinds[at - 1] != k.NOTE_CLOSE or reply.gaps[at] or reply.kinds[at] not in k.NUMBER + k.MINUS:
            continue
        side = Parser(reply, exchange.budget).read(at)
        if (
            not side
            or not isinstance(side.node, Figure)
            or not isinstance(result, Figure)
            or abs(side.node.face) == abs(result.face)
        ):
            continue
        if reply.kinds[side.stop] not in k.CLOCK + k.SYMBOL + k.LETTER:
            # A percent sign or a scale word after the digits is the sentence's own.
            stated, wording = side.node._replace(percent=False, scale=1), reply.quote(left.first, left.stop)
            rescaled = Figure(side.node.face) if side.node.value == result.value else left.node
            yield Claim(
                stated, left.node, Certainty.WRITTEN, wording, (rescaled,), is_whole=True, start=reply.start(left.first)
            )
