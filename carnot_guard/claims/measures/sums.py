"""Arithmetic on measures that come in parts: 3 h 45 min + 4 h 35 min = 8 h 20 min, 3 × 5 ft 4 in = 16 ft."""

from collections.abc import Iterator

from carnot_guard.arithmetic.tree import Fold, Node
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.measures.conversions import stands_alone
from carnot_guard.claims.measures.factors import amounts_in
from carnot_guard.claims.measures.stating import CLOSED, EQUALS, HEDGE, by_part, whole_claim
from carnot_guard.exchange import Exchange
from carnot_guard.reading import kinds as k
from carnot_guard.reading.measures import Measure, MeasureUnit
from carnot_guard.reading.passages import Passage, measure
from carnot_guard.reading.wordings import Found, Wording

_TIMES = "(× | x | '*' | \\times | times)"
WORKING = (
    "(<:measure> (('+' | - | – | plus | minus) <:measure>){1,20}"
    f" | <count:number> {_TIMES} <:measure> | <:measure> {_TIMES} <count:number>"
    " | <:measure> (÷ | / | \\div | divided by) <divisor:number>)"
)
_SUM = Wording(f"{WORKING} {EQUALS} {HEDGE} <stated:measure> {CLOSED}")


def measure_sums(exchange: Exchange) -> Iterator[Claim]:
    """A sum of plain measures is an ordinary equation, and is left to that rule."""
    for passage in exchange.passages if any(each.is_compound for each in exchange.measures) else ():
        for found in _SUM.find_all(passage) if any(each.is_compound for each in passage.measures) else ():
            stated = measure(found, "stated")
            terms = terms_in(passage, found.first, stated.first)
            opening = terms[0]._replace(first=found.first)
            amount = worked_out(found, terms, stated.unit)
            if amount and any(each.is_compound for each in (*terms, stated)) and stands_alone(opening):
                last = max(terms[-1].stop, *(found[name].stop for name in ("count", "divisor") if name in found), 0)
                claim = whole_claim(stated, [amount], Certainty.WRITTEN, exchange.reply.quote(found.first, last))
                claim.start = exchange.reply.start(found.first)
                claim.doubt = "working_time" if counts_days([*terms, stated]) else ""
                yield from by_part(exchange, stated, claim)


def terms_in(passage: Passage, first: int, stop: int) -> list[Measure]:
    return [each for each in passage.measures if first <= each.first < stop]


def worked_out(found: Found, terms: list[Measure], unit: MeasureUnit) -> Node | None:
    """The value of a match of `WORKING` in a unit, if all its terms convert to that."""
    if any(term.unit.dimension != unit.dimension or unit.meanings[0].zero for term in terms):
        return None
    head, *rest = (amounts_in(term, unit)[0] for term in terms)
    signs = ["-" if term.text.kinds[term.first - 1] == k.MINUS else "+" for term in terms[1:]]
    factors: list[tuple[str, Node]] = [
        (sign, found[name]) for sign, name in (("*", "count"), ("/", "divisor")) if name in found
    ]
    return Fold(head, [*zip(signs, rest, strict=True), *factors])


def counts_days(measures: list[Measure]) -> bool:
    """Whether a day or more is among the units, which may then be a working day or a month of any length."""
    day = MeasureUnit("day")
    return any(unit.dimension == day.dimension and unit.size >= day.size for each in measures for _, unit in each.parts)
