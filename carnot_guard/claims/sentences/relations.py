"""A sentence says that some figures give another: "18 licences at $32 each come to $576"."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Node
from carnot_guard.claims import formulas
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.sentences.sentences import (
    BREAK,
    HEDGE,
    QUALIFIED_AFTER,
    TERMS,
    doubt_about,
    noun_of,
    read_sentence,
    sentences_of,
)
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon import cues
from carnot_guard.lexicon.ledger import SERVICE, TAXES
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.units import UNITS
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.wordings import Found, Wording, one_of


class Relation(NamedTuple):
    """Its wording says that the formula of figures a and b gives figure c."""

    formula: formulas.Formula
    needs: tuple[frozenset[str], frozenset[str]]
    """The wording is tried only on a sentence that has a word from each."""
    wording: Wording
    units_agree: Callable[[Found, Figure, Figure, Figure], bool]
    alternatives: tuple[Callable[[Node, Node], Node], ...] = ()


def _same_currency(found: Found, a: Figure, b: Figure, c: Figure) -> bool:
    return len({figure.currency for figure in (a, b, c) if not figure.percent}) == 1


def _priced_by_the_count(found: Found, count: Figure, price: Figure, total: Figure) -> bool:
    counted = {word.removesuffix("s") for word in found.sentence.text.words[count.stop : count.stop + 4]}
    if per := found.word("per"):
        is_each = per.removesuffix("s") in counted
    else:
        is_each = not _SAYS_EACH.isdisjoint(found.words) or (total.value > price.value and noun_of(count) not in UNITS)
    is_same_thing = bool(price.currency) or noun_of(total) in ("", noun_of(price))
    return is_each and is_same_thing and price.currency == total.currency


def _part_of_the_whole(found: Found, part: Figure, whole: Figure, share: Figure) -> bool:
    is_alike = part.currency == whole.currency and (part.scale > 1) == (whole.scale > 1)
    return is_alike and part.value <= whole.value and (noun_of(part) not in UNITS or noun_of(part) == noun_of(whole))


def _shared_by_the_count(found: Found, total: Figure, count: Figure, each: Figure) -> bool:
    is_per_one = found.word("per") == noun_of(count) if "per" in found else noun_of(count) not in UNITS
    return (
        is_per_one
        and total.currency == each.currency
        and (bool(each.currency) or noun_of(each) in ("", noun_of(total)))
    )


_SAYS_EACH = cues.EACH | words("× x * (")
_PERCENT = words("% percent pct cent")
_IS = f"""{BREAK}? (so | which | and? that)? (will | would)?
    ( (come[s] | came | work[s] | add[s] | amount[s]) (out | up)? to
    | (cost[s] | be | total[s] | make[s] | give[s]) you? | that's | it's | (you | you'll | you'd) pay
    | (the | your) total is | is | are | equal[s] | totaling | totalling | for? a total of | so | = | : )
    (a total of)? {HEDGE}"""
_THE, _NOUN, _TIMES = "(a | an | the | your | our)?", "_{0,2}", "(× | x | '*')"
_PRICE = f"{_THE} <a:money> {_NOUN}"
_EACH = "(each | apiece | ea | (per | a | an | /) <per:word>)"
_SO_MANY_AT = f"'(' <a:number> {_NOUN} ({_TIMES} | @ | at) <b:money> {_EACH}? ')'"
_OFF = "<b:percent> (off | discount)"
_BRINGS = "brings (it | that | the price | the total) down? to"
_A_RATE_OF = f"(for | giving)? (a | an) {_NOUN} (rate | share) of"
_PART_OF_WHOLE = f"<a:amount> {_NOUN} out? of {_THE} <b:amount> _{{0,4}}"
_SURCHARGES = TAXES | SERVICE
_SURCHARGE = f"(sales | service)? {one_of(_SURCHARGES | {'charge'})}"
_CUTS = words("discount commission deposit fee")

RELATIONS = (
    Relation(
        formulas.PRODUCT,
        (cues.EACH | words("at ("), words("at @ of costing priced with × x *")),
        Wording(
            f"<a:number> {_TIMES}? _{{0,3}} (at | @ | of | costing | with) <b:amount> _? {_EACH} {_IS} <c:amount>",
            f"<a:number> {_TIMES}? _{{1,4}} @ <b:amount> {_IS} <c:amount>",
            f"<a:number> {_TIMES}? _{{1,3}} at <b:money> {_IS} <c:money>",
            f"at <b:money> {_EACH} , <a:number> _{{1,2}} {_IS} <c:money>",
            f"{_SO_MANY_AT} (: | — | – | - | =)? <c:money> | <c:money> {_SO_MANY_AT}",
            f"<c:money> _{{0,4}} (is for | covers) <a:number> _{{1,3}} at <b:money> {_EACH}",
            f"'(' <b:money> {_EACH}? {_TIMES} <a:number> {_NOUN} ')' (: | — | – | - | =)? <c:money>",
        ),
        _priced_by_the_count,
    ),
    Relation(
        formulas.DIFFERENCE,
        (words("leaving leaves profit"), words("spent paid used costs expenses")),
        Wording(
            f"""(had | have | started with | budget (is | was | of)) <a:money> ,? and (you | we)? have?
                (spent | paid | used) <b:money> , which? (leaving | leaves) you? with? {HEDGE} <c:money>""",
            f"""(revenue | sales) (is | was | were | of) <a:money> and (costs | expenses) (are | were | of) <b:money> ,?
                (for | leaving | leaves | giving | gives) a profit of {HEDGE} <c:money>""",
        ),
        _same_currency,
    ),
    Relation(
        formulas.SHARE,
        (words("of"), _PERCENT),
        Wording(
            f"""{_PART_OF_WHOLE} ('(' | is | {BREAK} (or | which is | that's | {_A_RATE_OF}) | . (that's | that is))
                {HEDGE} <c:percent>""",
            f"{_PART_OF_WHOLE} , for? (a | an) <c:percent> _ rate",
            f"out of <b:amount> {_NOUN} , <a:amount> _{{0,3}} , (or | {_A_RATE_OF}) {HEDGE} <c:percent>",
            f"<c:percent> _{{0,3}} '(' {_PART_OF_WHOLE} ')'",
        ),
        _part_of_the_whole,
        (lambda part, whole: formulas.REST(formulas.SHARE(part, whole)),),  # 30 of 200 seats are left (85% full)
    ),
    Relation(
        formulas.LESS_RATE,
        (words("off discount"), _PERCENT),
        Wording(
            f"(with | after | at) {_THE} {_OFF} ,? {_PRICE} ({_IS} | drops to | becomes) <c:money>",
            f"<a:money> {_NOUN} (with | after | less | at) {_THE} {_OFF} {_IS} <c:money>",
            f"(price is | costs) <a:money> , (so | and) {_THE} {_OFF} {_BRINGS} <c:money>",
            f"<b:percent> (off | discount on) {_PRICE} ({_BRINGS} | leaves) <c:money>",
        ),
        _same_currency,
        (formulas.PERCENT_OF,),
    ),
    Relation(
        formulas.PLUS_RATE,
        (_SURCHARGES, _PERCENT),
        Wording(
            f"<a:money> {_NOUN} (plus | with) {_THE} <b:percent> {_SURCHARGE} {_IS} <c:money>",
            f"(with | adding) {_THE} <b:percent> {_SURCHARGE} (, | to) {_PRICE} ({_IS} | {_BRINGS}) <c:money>",
        ),
        _same_currency,
        (formulas.BEFORE_RATE,),
    ),
    Relation(
        formulas.PERCENT_OF,
        (_SURCHARGES | _CUTS, _PERCENT),
        Wording(f"<b:percent> ({_SURCHARGE} | {one_of(_CUTS)}) on {_PRICE} ({_IS} | saves you?) <c:money>"),
        _same_currency,
        (formulas.PLUS_RATE, formulas.LESS_RATE, lambda a, b: formulas.PERCENT_OF(formulas.BEFORE_RATE(a, b), b)),
    ),
    Relation(
        formulas.QUOTIENT,
        (words("split shared divided spread across"), cues.EACH | {"into"}),
        Wording(
            f"""<a:amount> {_NOUN} (split | shared | divided | spread) (evenly | equally)?
                (between | among | across | over)? <b:number> _ {_IS} <c:amount> {_NOUN}
                (each | apiece | per person)""",
            f"<a:money> {_NOUN} (split | divided) into <b:number> _{{1,3}} of <c:money>",
            f"""<a:amount> {_NOUN} across <b:number> _ , for? an average of {HEDGE} <c:amount> {_NOUN}
                (each | per <per:word>)""",
        ),
        _shared_by_the_count,
    ),
)

_PERIODS = cues.YEARLY | words("years month months week weeks days quarter")
_QUALIFIED_BEFORE = Wording(
    f"{one_of(TERMS | _PERIODS | words('after over both round-trip return twice'))} ... $",
)
_ADDED_TO_SOMETHING = Wording(
    "(<:figure> _{0,3} (or | to | ,) | and | plus | another | other | additional | extra | more) $"
)
_OF = Wording("of")


def relations(exchange: Exchange) -> Iterator[Claim]:
    possible = _cued(RELATIONS, exchange.vocabulary)
    for first, stop, said in sentences_of(exchange) if possible else ():
        if cued := _cued(possible, said):
            sentence = read_sentence(exchange, first, stop)
            yield from (_related(relation, found) for relation in cued for found in relation.wording.find_all(sentence))


def _cued(among: Iterable[Relation], said: frozenset[str]) -> list[Relation]:
    return [one for one in among if not (said.isdisjoint(one.needs[0]) or said.isdisjoint(one.needs[1]))]


def _related(relation: Relation, found: Found) -> Claim:
    a, b, stated = found["a"], found["b"], found["c"]
    is_qualified = (
        found.is_followed_by(QUALIFIED_AFTER)
        or found.is_preceded_by(_ADDED_TO_SOMETHING)
        or (found.is_followed_by(_OF) if stated.percent else found.is_preceded_by(_QUALIFIED_BEFORE))
    )
    return Claim(
        stated,
        relation.formula(a, b),
        Certainty.IMPLIED,
        alternatives=tuple(formula(a, b) for formula in relation.alternatives),
        doubt=doubt_about(
            found, a, b, stated, is_qualified=is_qualified, units_agree=relation.units_agree(found, a, b, stated)
        ),
        unsigned=True,
        start=found.start,
    )
