"""A measure that the reply gives again in another unit: 27.5 in = 69.85 cm, 5 km (3.1 miles), 12 inches in a foot."""

from collections.abc import Iterator

from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.measures.doubts import doubt_about
from carnot_guard.claims.measures.factors import Conversion, amount_of, amounts_in, conversions, is_whole, supplied_by
from carnot_guard.claims.measures.stating import CLOSED, EQUALS, HEDGE, by_part, is_stated, whole_claim
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.numbers import PARTS
from carnot_guard.lexicon.units import NAMES
from carnot_guard.reading import kinds as k
from carnot_guard.reading.measures import Measure
from carnot_guard.reading.passages import find_all, may_be_related, measure
from carnot_guard.reading.wordings import Wording

_EQUATED = Wording(
    f"<given:measure> {EQUALS} (equal to | equivalent to | the same as)? {HEDGE}"
    f" (\\boxed '{{')? <stated:measure> {CLOSED}",
    f"<given:measure> (in | to) _{{1,2}} (is | = | gives) {HEDGE} <stated:measure> {CLOSED}",
    f"(there are | there's | there is) {HEDGE} <stated:measure> in <given:measure> {CLOSED}",
)
_ASIDE = Wording(
    f"<given:measure> '(' (or | =)? {HEDGE} <stated:measure> ')'",
    f"<given:measure> (,? or | /) {HEDGE} <stated:measure> {CLOSED}",
)
_MAKES_IT_A_PART = words("per each every than by x for plus another extra additional twice double triple")
_SHARES = PARTS.keys() | words("rest part most some out sets lots groups")
_CALCULATES = k.PLUS + k.TIMES + k.SLASH + k.CARET + k.NUMERAL + k.CLOCK + k.PERCENT + k.DIVIDED


def stated_conversions(exchange: Exchange) -> Iterator[Claim]:
    for wording in (_EQUATED, _ASIDE) if may_be_related(exchange.reply, exchange.measures) else ():
        for found in find_all(wording, exchange.passages):
            given, stated = measure(found, "given"), measure(found, "stated")
            if _differ(given, stated) and stands_alone(min(given, stated, key=lambda each: each.first)):
                yield from _claims(exchange, given, stated, is_aside=wording is _ASIDE)


def _claims(exchange: Exchange, given: Measure, stated: Measure, *, is_aside: bool) -> Iterator[Claim]:
    amounts = amounts_in(given, stated.unit)
    if not is_stated(exchange, stated, amounts[:1]):
        amounts = amounts_in(given, stated.unit, supplied_by(exchange.question.instructions))
    if not amounts or stated.figure.text is None:
        return
    usual = next(iter(conversions(given.unit, stated.unit)), Conversion(1))
    if usual.shift:
        amounts.append(Conversion(usual.factor)(amount_of(given)))  # a rise of 5 °C is one of 9 °F
    if is_aside and not is_stated(exchange, stated, amounts) and _is_rounded_from(exchange, given, stated):
        given, stated, amounts = stated, given, amounts_in(stated, given.unit)
    is_choice = is_aside and exchange.reply.words[given.stop] != "(" and is_whole(usual.factor)
    certainty = Certainty.WRITTEN if _is_outright(given, stated, usual) else Certainty.IMPLIED
    claim = whole_claim(stated, amounts, certainty, f"{given.written} in {unit_as_written(stated)}")
    claim.start = exchange.reply.start(min(given.first, stated.first))
    claim.doubt = "a_choice" if is_choice else doubt_about(exchange, given, stated, is_aside=is_aside)
    yield from by_part(exchange, stated, claim)


def _differ(given: Measure, stated: Measure) -> bool:
    """Whether they are in different units, and are not algebra such as 3h = 2s."""
    text = given.text
    is_algebra = all(
        text.kinds[each.stop - 1] == k.LETTER and each.stop == each.figure.stop + 1 and not text.gaps[each.stop - 1]
        for each in (given, stated)
    )
    return [unit for _, unit in given.parts] != [unit for _, unit in stated.parts] and not is_algebra


def stands_alone(given: Measure) -> bool:
    """Whether it is not the last part of a longer amount, as it is in "2 × 30 minutes" and "half of 2 hours"."""
    text, before = given.text, given.first - 1
    word, kind = text.words[before], text.kinds[before]
    if kind == k.MINUS:
        return text.kinds[before - 1] in k.LINE + k.COLON
    if kind == k.OF:
        return text.kinds[before - 1] == k.WORD and text.words[before - 1] not in _SHARES
    if kind in k.AND + k.TO + k.COMMA:
        return text.kinds[before - 1] not in k.NUMERAL and (kind == k.COMMA or text.words[before - 1] not in NAMES)
    is_bullet = word == "*" and text.kinds[before - 1] == k.LINE
    is_juxtaposed = (word in NAMES and word != "in") or (kind == k.CLOSE and not text.gaps[given.first])
    return is_bullet or not (kind in _CALCULATES or word in _MAKES_IT_A_PART or is_juxtaposed)


def _is_rounded_from(exchange: Exchange, given: Measure, stated: Measure) -> bool:
    """Whether the measure in brackets is the original, as in "8 oz (225 g)"."""
    is_ours = given.figure.text is not None and not given.is_compound
    return is_ours and is_stated(exchange, given, amounts_in(stated, given.unit)[:1])


def _is_outright(given: Measure, stated: Measure, usual: Conversion) -> bool:
    """Between two systems, or in several parts, an equals sign can mean nothing but a conversion."""
    is_equation = given.text.kinds[given.stop] in k.EQUALS + k.TILDE
    return is_equation and (not is_whole(usual.factor) or given.is_compound or stated.is_compound)


def unit_as_written(stated: Measure) -> str:
    figure = stated.figure
    return stated.text.quote(figure.stop, stated.stop).lstrip("-") if stated.stop > figure.stop else stated.unit.name
