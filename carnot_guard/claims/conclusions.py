"""A closing statement that garbles the result of the working: "180 + 12 = 192. He spends $129."."""

from collections.abc import Iterator

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.equations import links_in
from carnot_guard.exchange import Exchange
from carnot_guard.judging.likeness import likeness
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure

_LEAST_DIGITS, _REACH = 3, 30


def conclusions(exchange: Exchange) -> Iterator[Claim]:
    """Only two swapped digits are a proof. Any other difference may be a last step that is not shown."""
    answer, reply = exchange.answer, exchange.reply
    if exchange.question.asks or not answer or answer.chain or not exchange.chains:
        return
    for _, left, link in list(links_in(exchange.chains[-1]))[-1:]:
        stated, result = answer.side.node, link.side.node
        if not isinstance(stated, Figure) or not isinstance(result, Figure) or isinstance(left.node, Figure):
            return
        follows = 0 <= stated.first - result.stop < _REACH and k.NUMBER not in reply.kinds[result.stop : stated.first]
        if not follows or stated.digits == result.digits or len(stated.unpadded) < _LEAST_DIGITS:
            return
        is_swapped = likeness(stated.size, stated.places or 0, result.size) == "swap"
        is_new = is_swapped and not exchange.question.gives(stated)
        if is_new and not left.has_names and value_of(left.node, exchange.budget) == result.value:
            yield Claim(stated, left.node, Certainty.IMPLIED, reply.quote(left.first, left.stop))
