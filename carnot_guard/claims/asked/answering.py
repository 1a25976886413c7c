"""The claim that a reply makes by answering: the figure that a reader takes away is the value asked for."""

from collections.abc import Iterator

from carnot_guard.arithmetic.terms import built
from carnot_guard.arithmetic.values import magnitude
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.doubts import doubt_about
from carnot_guard.claims.asked.statements import is_part_of_a_measure
from carnot_guard.claims.asked.takeaway import Takeaway, takeaway_by_name, takeaway_of
from carnot_guard.claims.claim import Certainty, Claim, Finding
from carnot_guard.exchange import Exchange
from carnot_guard.reading.answers import Answer, listed_answers
from carnot_guard.reading.figure import Figure


def answers(exchange: Exchange) -> Iterator[Claim | Finding]:
    asks = exchange.question.asks
    if asks and asks[0].answered_by:
        yield from asks[0].answered_by(exchange, asks[0])
        return
    for ask, answer in zip(asks, _one_for_each(exchange), strict=True):
        takeaway = takeaway_by_name(exchange, ask) if ask.topic else takeaway_of(exchange, ask, answer)
        if takeaway and not is_part_of_a_measure(exchange.reply, takeaway.side):
            yield _claim(exchange, ask, takeaway)


def _one_for_each(exchange: Exchange) -> list[Answer | None]:
    count = len(exchange.question.asks)
    if count <= 1:
        return [exchange.answer] if count else []
    listed = listed_answers(exchange.reply, exchange.chains, exchange.budget)
    return listed if len(listed) == count else [None] * count


def _claim(exchange: Exchange, ask: Ask, takeaway: Takeaway) -> Claim:
    side, meanings = takeaway.side, ask.meanings
    if ask.is_share and isinstance(side.node, Figure) and not side.node.percent:
        in_points = tuple(built(lambda share: share * 100, meaning) for meaning in meanings)
        meanings = in_points + meanings if magnitude(side.node.face) > 1 else meanings + in_points
    doubt = "" if takeaway.is_right else ask.doubt or doubt_about(exchange, ask, side)
    if not doubt and ask.certainty is Certainty.INFERRED and takeaway.certainty is Certainty.IMPLIED:
        doubt = "may_answer_something_else"  # we are sure of neither the question nor the answer
    return Claim(
        side.node,
        meanings[0],
        min(ask.certainty, takeaway.certainty),
        ask.wording,
        alternatives=meanings[1:],
        doubt=doubt,
        hedged=takeaway.approximate,
        unsigned=ask.unsigned,
        is_whole=ask.is_whole,
        answers=True,
        where=None if isinstance(side.node, Figure) else exchange.reply.span(side.first, side.stop),
    )
