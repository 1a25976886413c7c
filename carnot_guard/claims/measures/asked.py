"""A question that asks for a measure in another unit, or for a sum of measures."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from carnot_guard.arithmetic.tree import Node
from carnot_guard.claims.asked.ask import LONGEST_QUESTION, Ask
from carnot_guard.claims.asked.choosing import Place, Placed, choose, is_all_that_is_asked
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.measures.doubts import doubt_about
from carnot_guard.claims.measures.factors import DEFINES, amounts_in, supplied_by
from carnot_guard.claims.measures.stating import by_part, is_stated, whole_claim
from carnot_guard.claims.measures.sums import WORKING, counts_days, terms_in, worked_out
from carnot_guard.exchange import Exchange, Question
from carnot_guard.judging.tolerance import is_hedged
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.units import NAMES, RATES
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.measures import UNIT_WORDS, Measure, MeasureUnit, Part, read_unit
from carnot_guard.reading.passages import measure
from carnot_guard.reading.wordings import Found, Wording

Amounts = Callable[[MeasureUnit], Sequence[Node]]
"""The fair values of what is asked for, in any unit. There are none in a unit of another kind."""

_OF = "(of _{1,3})?"
_END = "(?= $ | . | '?' | ! | , | '(' | : | please | for me | rounded | to the nearest | to <:number>)"
_COMMAND = "(convert | change | express | turn | give | write | put | show)"
_WHAT = "(what (is | are) | what's | whats | how (much | far | long | tall | fast | hot | cold | heavy) (is | are))"
_CONVERTS = Wording(
    f"(^ | . | '?' | {_COMMAND} | {_WHAT}) <given:measure> {_OF} (in | to | into | as | = '?') (°? <:word> | °)",
    f"<given:measure> {_OF} (is | are | = | equals | is equal to) how many",
)
_COUNTS = Wording(
    "how many (_ | ° | / | ² | ³){1,5} (are there | are | is | is there | make up | make | equal[s] | go | do i get)?"
    f" (in | to | into | from)? <given:measure> {_OF} {_END}"
)
_CONVERTS_IT = Wording(
    f"({_COMMAND} | {_WHAT}) (it | this | that) (in | to | into) (_ | °)",
    "with _{1,3} as the unit",
)
_ADDS = Wording(f"(^ | {_WHAT} | calculate | compute | work out) {WORKING} (= | {_END} | (?= in))")
_LEADS_TO_A_UNIT = words("in to into as many with ?")
_OPERATORS = words("+ - – plus minus × x * times ÷ / by")
_CUES = _LEADS_TO_A_UNIT | _OPERATORS
_UNITS = frozenset({*NAMES, *RATES})
_MEASURE_AHEAD = k.pattern(".{2,12}? [NUMERAL ARTICLE]")


def measures_asked(question: Question, budget: Budget) -> Iterator[Ask]:
    if question.text.count > LONGEST_QUESTION or not _may_ask(question):
        return
    if found := _ADDS.search(question.passage):
        yield from _sum_asked(question, found)
    elif found := _CONVERTS.search(question.passage) or _COUNTS.search(question.passage):
        yield from _conversion_asked(question, found, measure(found, "given"))
    elif (found := _CONVERTS_IT.search(question.passage)) and question.passage.measures:
        yield from _conversion_asked(question, found, question.passage.measures[0])


def _may_ask(question: Question) -> bool:
    """Whether it names a unit to convert to, or calculates with one."""
    text = question.text
    return not _UNITS.isdisjoint(text.vocabulary) and any(
        (_joins_a_measure if text.words[at] in _OPERATORS else _leads_to_a_unit)(text, at)
        for at in text.places_of(_CUES)
    )


def _joins_a_measure(text: Text, at: int) -> bool:
    return text.kinds[at + 1] == k.NUMBER and not UNIT_WORDS.isdisjoint(text.words[max(at - 3, 0) : at + 6])


def _leads_to_a_unit(text: Text, at: int) -> bool:
    """A clause that opens with "how many hours" converts nothing unless it goes on to a measure."""
    opens_a_clause = text.words[at] == "many" and text.kinds[at - 2] in k.END + k.COMMA
    if opens_a_clause and not _MEASURE_AHEAD.match(text.kinds, at) and "an" not in text.vocabulary:
        return False
    return read_unit(text, at + 1) is not None


def _conversion_asked(question: Question, found: Found, given: Measure) -> Iterator[Ask]:
    text, supplied = question.text, supplied_by(question.instructions)
    starts = [at + 1 for at in range(found.first, found.stop) if text.words[at] in _LEADS_TO_A_UNIT]
    named = [(at, read) for at in starts if at != given.first and (read := read_unit(text, at))]
    if len(named) != 1:
        return
    at, (unit, stop) = named[0]
    factors = [
        each
        for said in DEFINES.find_all(question.passage)
        for each in terms_in(question.passage, said.first, said.stop)
    ]
    amounts = partial(amounts_in, given, supplied=supplied)
    ends = stop <= given.first or _ends_a_clause(question, stop)
    is_working_time = text.kinds[given.stop] == k.OF and counts_days([given])
    is_converted = (unit != given.unit or given.is_compound) and bool(amounts(unit))
    if (
        ends
        and is_converted
        and not is_working_time
        and is_all_that_is_asked(question, [given, Place(at, stop), *factors])
    ):
        answered_by = partial(measure_answers, unit=unit, amounts=amounts, given=given)
        yield Ask(f"{given.written} in {text.quote(at, stop)}", amounts(unit)[0], answered_by=answered_by)


def _ends_a_clause(question: Question, at: int) -> bool:
    text = question.text
    following = text.words[at]
    is_two_units = following == "and" and read_unit(text, at + 1) is not None
    is_break = text.kinds[at] in k.END + k.COMMA + k.BANG + k.OPEN + k.COLON
    return is_break or is_two_units or following in ("please", "rounded", "to", "as", "using")


def _sum_asked(question: Question, found: Found) -> Iterator[Ask]:
    terms = terms_in(question.passage, found.first, found.stop)
    unit = min((term.unit for term in terms), key=lambda unit: unit.size)
    factors = [found[name] for name in ("count", "divisor") if name in found]
    is_mixed = len({unit for term in terms for _, unit in term.parts}) > 1
    amount = worked_out(found, terms, unit)
    used: list[Placed] = [*terms, *factors]
    if amount and is_mixed and not counts_days(terms) and is_all_that_is_asked(question, used):
        first, stop = min(each.first for each in used), max(each.stop for each in used)

        def amounts(other: MeasureUnit) -> list[Node]:
            return [node] if (node := worked_out(found, terms, other)) else []

        answered_by = partial(measure_answers, unit=None, amounts=amounts)
        yield Ask(question.text.quote(first, stop), amount, answered_by=answered_by)


def measure_answers(
    exchange: Exchange, ask: Ask, unit: MeasureUnit | None, amounts: Amounts, given: Measure | None = None
) -> Iterator[Claim]:
    """The measure that answers, which has to be in `unit`, if one was asked for."""
    repeated = {_shape(each) for each in exchange.question.passage.measures}
    candidates = [
        each
        for each in exchange.measures
        if amounts(each.unit) and _shape(each) not in repeated and _is_in(each, unit) and not _is_a_factor(each, given)
    ]
    candidates += [each for each in _bare_answer(exchange, unit) if not candidates or each.first >= candidates[-1].stop]

    def is_right(each: Measure) -> bool:
        return is_stated(exchange, each, amounts(each.unit), hedged=is_hedged(each.parts[0].figure))

    if choice := choose(exchange, ask, candidates, is_right):
        stated = choice.answer
        certainty = ask.certainty if choice.is_sure else Certainty.INFERRED
        claim = whole_claim(stated, amounts(stated.unit), certainty, ask.wording)
        claim.answers = choice.is_sure
        claim.doubt = choice.doubt or (doubt_about(exchange, given, stated) if given else "")
        yield from by_part(exchange, stated, claim)


def _shape(each: Measure) -> tuple[object, ...]:
    return tuple((figure.value, unit) for figure, unit in each.parts)


def _is_in(stated: Measure, unit: MeasureUnit | None) -> bool:
    has_months = stated.is_compound and any(each.name in ("month", "year") for _, each in stated.parts)
    return not has_months and (unit is None or any(each == unit for _, each in stated.parts))


def _is_a_factor(stated: Measure, given: Measure | None) -> bool:
    """The 1.609 km of "1 mile is 1.609 km", and the 12 inches of "12 inches in a foot"."""
    text = stated.text
    before, after = text.words[max(stated.first - 6, 0) : stated.first], text.words[stated.stop : stated.stop + 2]
    is_of_one = any(
        word in ("1", "one", "a", "an", "each") and read_unit(text, stated.first - len(before) + at + 1)
        for at, word in enumerate(before)
    )
    is_in_one = after[0] in ("in", "to") and after[1] in ("1", "one", "a", "an", "each", "every", "the")
    return (is_of_one or is_in_one) and not (given and given.figure.value == 1)


def _bare_answer(exchange: Exchange, unit: MeasureUnit | None) -> list[Measure]:
    """A figure with no unit is in the one that was asked for."""
    answer = exchange.answer
    if unit is None or answer is None or not answer.commitment or not isinstance(figure := answer.side.node, Figure):
        return []
    is_bare = not figure.unit and not figure.currency and figure.digits not in exchange.question.vocabulary
    is_measured = any(each.first <= figure.first < each.stop for each in exchange.measures)
    return (
        [Measure((Part(figure, unit),), exchange.reply, figure.first, figure.stop)]
        if is_bare and not is_measured
        else []
    )
