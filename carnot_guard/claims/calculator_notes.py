"""The number after <<7*3=21>>, which the note says is its result."""

from collections.abc import Iterator
from dataclasses import replace

from carnot_guard.claims.claim import Claim
from carnot_guard.claims.equations import claim_of, links_of
from carnot_guard.exchange import Exchange
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.parser import Parser


def calculator_notes(exchange: Exchange) -> Iterator[Claim]:
    reply = exchange.reply
    for equation in links_of(exchange):
        at, result = equation.link.side.stop + 1, equation.link.side.node
        if reply.kinds[at - 1] != k.NOTE_CLOSE or reply.gaps[at] or reply.kinds[at] not in k.NUMBER + k.MINUS:
            continue
        if isinstance(result, Figure) and result.digits == reply.words[at]:
            continue
        side = Parser(reply, exchange.budget).read(at)
        if side and isinstance(shown := side.node, Figure) and isinstance(result, Figure):
            is_repeated = abs(shown.face) == abs(result.face) or shown.value == result.value
            if not is_repeated and reply.kinds[side.stop] not in k.CLOCK + k.SYMBOL + k.LETTER + k.TIMES + k.SLASH:
                # A percent sign or a scale word after the digits is the sentence's own.
                yield replace(claim_of(reply, equation), stated=shown._replace(percent=False, scale=1, unit=()))
