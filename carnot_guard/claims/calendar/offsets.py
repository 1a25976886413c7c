"""A date or a time that is so long after another, or before it: 45 days after 3 March 2025 is 17 April 2025."""

from collections.abc import Iterator

from carnot_guard.claims.calendar.reckoning import WHOLE_DAY, Instant, after, shifted
from carnot_guard.claims.calendar.stating import finding_about
from carnot_guard.claims.claim import Finding
from carnot_guard.claims.measures.conversions import stands_alone
from carnot_guard.claims.measures.stating import CLOSED
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.reading.measures import Measure
from carnot_guard.reading.moments import Moment
from carnot_guard.reading.passages import find_all, measure, moment
from carnot_guard.reading.wordings import Found, Wording

OFFSET = (
    "(<length:measure> (after | from | before | past | prior to) (today ,? '('?)? <start:moment> ')'?"
    " | <start:moment> ('+' | plus | - | – | minus) <length:measure>"
    " | (add | adding | subtract | subtracting) <length:measure> (to | from) <start:moment>)"
)
_EARLIER = words("before prior - – minus subtract subtracting")
_LEADS_TO = (
    ",? (= | is | was | gives | (will | would) be | (fall[s] | land[s]) on | (brings | takes | gets) (us | you) to)"
)
_OFFSETS = Wording(
    f"{OFFSET} {_LEADS_TO} <result:moment> ({CLOSED} | (?= '('))",
    f"<result:moment> (, | '(' | ,? which? is | =) exactly? {OFFSET} {CLOSED}",
)
_COUNTS_BOTH_ENDS = any_of(r"inclusive|including|counting|day (?:1|one)\b|first day")
NOT_ALL_DAYS_COUNT = any_of(r"business|working|weekdays?|weekends?|holiday|trading|daylight|time ?zones?|local time")


def offsets(exchange: Exchange) -> Iterator[Finding]:
    for found in find_all(_OFFSETS, exchange.passages) if exchange.measures and len(exchange.moments) > 1 else ():
        start, length, result = moment(found, "start"), measure(found, "length"), moment(found, "result")
        opening = length._replace(first=found.first)
        wording = offset_as_written(found, start, length)
        finding = finding_about(result, truths_of(exchange, found, start, length), wording)
        is_other_zone = start.clock and result.clock and start.clock.zone != result.clock.zone
        is_excused = is_other_zone or exchange.mentions(NOT_ALL_DAYS_COUNT) or not stands_alone(opening)
        if finding and (finding.ok or not is_excused):
            finding.start = exchange.reply.start(found.first)
            yield finding


def offset_as_written(found: Found, start: Moment, length: Measure) -> str:
    return f"{length.written} {'before' if _sign(found, start, length) < 0 else 'after'} {start.written}"


def _sign(found: Found, start: Moment, length: Measure) -> int:
    tokens = start.text.words
    joining = tokens[length.stop] if length.first < start.first else tokens[start.stop]
    return -1 if joining in _EARLIER or tokens[length.first - 1].startswith("subtract") else 1


def truths_of(exchange: Exchange | None, found: Found, start: Moment, length: Measure) -> list[Instant]:
    """A period that runs from a date may count that date as its first day."""
    sign = _sign(found, start, length)
    truths = after(start, length, sign)
    is_period = start.text.words[length.stop] == "from" or (exchange and exchange.mentions(_COUNTS_BOTH_ENDS))
    return truths + [shifted(truth, -sign * WHOLE_DAY) for truth in truths if is_period and not start.clock]
