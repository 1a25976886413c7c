"""The time between two dates or two times of day: from 9:47 am to 2:15 pm is 4 h 28 min."""

from collections.abc import Iterator

from carnot_guard.arithmetic.tree import Call, Node
from carnot_guard.arithmetic.values import ratio
from carnot_guard.claims.calendar.reckoning import WHOLE_DAY, seconds_between
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.measures.stating import CLOSED, HEDGE, by_part, whole_claim
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.lists import any_of
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.measures import DAY, SECOND, MeasureUnit
from carnot_guard.reading.moments import Moment
from carnot_guard.reading.passages import find_all, measure, moment
from carnot_guard.reading.wordings import Wording

RANGE = (
    "(between <start:moment> and <end:moment>"
    " | from? <start:moment> (to | until | till | through | - | – | — | → | ->) <end:moment>)"
)
_LENGTH = f"{HEDGE} <length:measure>"
_IS = "(is | was | are | = | : | ≈ | ,? (that's | that is | which is | there are | it's | it is) | span[s] | last[s])"
_SPANS = Wording(
    f"{RANGE} {_IS} (a total of)? {_LENGTH} ({CLOSED} | (?= apart | long | inclusive))",
    f"{RANGE} '(' {_LENGTH} ')'",
    f"(there are | there were | it is | it's | that's | that is) {_LENGTH} {RANGE} {CLOSED}",
    f"<end:moment> (- | – | minus) <start:moment> = {_LENGTH} {CLOSED}",
)
_ANOTHER_RANGE = Wording("<:moment> (and | '+' | , | & | plus | /) from? $")
PART_OF_THE_TIME = any_of(
    r"break|lunch|unpaid|pause|stops?\b|layover|business|working|weekdays?|weekends?|holiday|trading"
)
_OTHER_CLOCKS = any_of(r"time ?zones?|local time|flight|fl(?:y|ies|ew)\b|plane\b|daylight|dst\b|clocks (?:go|change)")
_OTHER_CALENDARS = any_of(r"30/360|360[- ]day|30[- ]day months?|julian|lunar")


def spans(exchange: Exchange) -> Iterator[Claim]:
    for found in find_all(_SPANS, exchange.passages) if exchange.measures and len(exchange.moments) > 1 else ():
        start, end, length = moment(found, "start"), moment(found, "end"), measure(found, "length")
        amounts = lengths_in(length.unit, start, end)
        if start.text.words[start.stop] in ("-", "–") or end.first < start.first:
            amounts += lengths_in(length.unit, end, start)  # the dash marks a range or a subtraction
        is_one_of_several = found.is_preceded_by(_ANOTHER_RANGE)
        if amounts and not is_one_of_several and not any(unit.name in ("month", "year") for _, unit in length.parts):
            is_said = not {k.EQUALS, k.VERB}.isdisjoint(exchange.reply.kinds[found.first : found.stop])
            certainty = Certainty.WRITTEN if is_said or length.is_compound else Certainty.IMPLIED
            claim = whole_claim(length, amounts, certainty, f"the time from {start.written} to {end.written}")
            claim.start, claim.doubt = exchange.reply.start(found.first), doubt_about(exchange, start, end)
            yield from by_part(exchange, length, claim)


def lengths_in(unit: MeasureUnit, start: Moment, end: Moment) -> list[Node]:
    """A count of days may include both ends, or neither, and one of weeks may be of whole weeks."""
    lengths = seconds_between(start, end) if unit.dimension == SECOND.dimension and not unit.per else []
    if not start.clock:
        if unit.size < DAY.size or unit.size > 14 * DAY.size:
            return []
        lengths += [length + day for day in (WHOLE_DAY, -WHOLE_DAY) for length in lengths]
    amounts: list[Node] = [Figure(ratio(length, unit.size)) for length in lengths]
    return [*amounts, *(Call("floor", [amount]) for amount in amounts[:1] if unit.size > DAY.size)]


def doubt_about(exchange: Exchange, start: Moment, end: Moment) -> str:
    if exchange.mentions(PART_OF_THE_TIME):
        return "part_of_the_time"
    if not (start.clock and end.clock):
        return "other_calendar" if exchange.mentions(_OTHER_CALENDARS) else ""
    return "time_zones" if not (start.clock.zone and end.clock.zone) and exchange.mentions(_OTHER_CLOCKS) else ""
