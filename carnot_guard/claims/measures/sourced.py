"""A source's figure that the reply gives in another unit: "You weigh 180.8 lbs" from weight_kg: 82."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from carnot_guard.arithmetic.values import size_of
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.measures.conversions import unit_as_written
from carnot_guard.claims.measures.factors import Conversion, amounts_in, conversions
from carnot_guard.claims.measures.stating import by_part, is_stated, value_in_smallest_unit, whole_claim
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.units import NAMES, RATES
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.measures import Measure, MeasureUnit
from carnot_guard.sources.document import Mention
from carnot_guard.sources.units import measure_at

_MOST_MEASURES, _MOST_MENTIONS = 24, 8
_TELLING_DIGITS = 3
_SQUARES = [MeasureUnit(name, 2) for name in ("meter", "kilometer", "foot", "mile")]
_KNOWN = (
    *(
        MeasureUnit(name)
        for name in dict.fromkeys(NAMES.values())
        if not name.startswith(("imperial", "common", "leap"))
    ),
    *(MeasureUnit(name, 1, per) for name, per in dict.fromkeys(RATES.values())),
    *_SQUARES,
)


def converted_sources(exchange: Exchange) -> Iterator[Claim]:
    if not exchange.measures or not exchange.sources.have_figures:
        return
    results = (link.side.node for chain in exchange.chains for link in chain.links)
    worked_out = {result.face for result in results if isinstance(result, Figure)}
    unexplained: dict[object, Measure] = {}
    for each in exchange.measures:
        if each.figure.face not in worked_out and exchange.reply.kinds[each.first - 1] != k.NOTE_CLOSE:
            unexplained.setdefault((each.figure.value, each.unit), each)
    for stated in islice(unexplained.values(), _MOST_MEASURES):
        if given := _origin(exchange, stated):
            wording = f"{given.figure.written} {given.unit.spoken} in {unit_as_written(stated)}"
            claim = whole_claim(stated, amounts_in(given, stated.unit), _certainty(exchange, given, stated), wording)
            yield from by_part(exchange, stated, claim)


def _origin(exchange: Exchange, stated: Measure) -> Measure | None:
    figure = stated.figure
    copies = (
        [] if stated.is_compound else list(islice(exchange.sources.exactly(figure.digits, size_of(figure.face)), 4))
    )
    if copies:
        return _relabelled(copies, stated)
    for unit, mention in _near_misses(exchange, stated):
        given = measure_at(mention, guess=True)
        if given and given.unit == unit and is_stated(exchange, stated, amounts_in(given, stated.unit)):
            return given
    return _only_one_of_its_kind(exchange, stated)


def _only_one_of_its_kind(exchange: Exchange, stated: Measure) -> Measure | None:
    """The one measure of its kind in a tool's short result, if the reply and the question deal in no other."""
    mentions = [mention for document in exchange.sources.results for mention in document.mentions[: _MOST_MENTIONS + 1]]
    if not 0 < len(mentions) <= _MOST_MENTIONS or len(exchange.figures) > 1 or exchange.question.passage.figures:
        return None
    alike = [each for each in map(measure_at, mentions) if each and each.unit.dimension == stated.unit.dimension]
    return alike[0] if len(alike) == 1 and alike[0].unit != stated.unit else None


def _relabelled(copies: list[Mention], stated: Measure) -> Measure | None:
    """The one figure with these digits, if the data gives it in another unit of the same kind."""
    # The small numbers of a user's story recur by chance far more often than those of a tool's result.
    fewest = _TELLING_DIGITS - (copies[0].document.role in ("tool", "source"))
    is_data = len(copies) == 1 and copies[0].document.role != "assistant"
    given = measure_at(copies[0]) if is_data and len(stated.figure.unpadded) >= fewest else None
    if given is None or given.is_compound or given.unit.dimension != stated.unit.dimension:
        return None
    is_change = given.unit.meanings[0].zero and conversions(given.unit, stated.unit)[0].factor == 1
    return None if is_change or Conversion(1) in conversions(given.unit, stated.unit) else given


def _certainty(exchange: Exchange, given: Measure, stated: Measure) -> Certainty:
    """The very digits of a source under another unit are a quotation, unless so few could match by chance."""
    figure = stated.figure
    is_telling = len(figure.unpadded) >= _TELLING_DIGITS or (len(exchange.figures) == 1 and figure.face % 5 != 0)
    is_asked_for = any(NAMES.get(word) == stated.unit.name for word in exchange.question.vocabulary if len(word) > 2)
    is_copied = given.figure.face == figure.face
    return Certainty.WRITTEN if is_copied and (is_telling or is_asked_for) else Certainty.INFERRED


def _near_misses(exchange: Exchange, stated: Measure) -> Iterator[tuple[MeasureUnit, Mention]]:
    """The numbers of the sources that would be about this measure, each in some other unit."""
    value, step = float(size_of(value_in_smallest_unit(exchange, stated))), float(size_of(stated.figure.step))
    value = -value if stated.figure.face < 0 else value
    blur = step + abs(value) / 200  # a rounded factor moves it a little
    for unit, factor, shift in _other_units(stated.unit):
        exchange.budget.spend(10)
        low, high = sorted(abs(each * factor + shift) for each in (value - blur, value + blur))
        for mention in islice(exchange.sources.between(low, high), _MOST_MENTIONS):
            exchange.budget.spend(30)
            yield unit, mention


@lru_cache(maxsize=128)
def _other_units(unit: MeasureUnit) -> list[tuple[MeasureUnit, float, float]]:
    return [
        (other, factor, shift)
        for other in _KNOWN
        if other.dimension == unit.dimension and other != unit
        for factor, shift in {(float(each.factor), float(each.shift)) for each in _binary_too(unit, other)}
    ]


def _binary_too(unit: MeasureUnit, other: MeasureUnit) -> tuple[Conversion, ...]:
    """The usual conversion, and for data the others, which differ from it by more than a rounding."""
    return conversions(unit, other)[: 2 if unit.name.endswith(("byte", "bit")) else 1]
