"""Times that are added or subtracted as they stand: 2:45 + 1:35 = 4:20."""

from collections.abc import Iterator

from carnot_guard.claims.calendar.reckoning import WHOLE_DAY, Instant
from carnot_guard.claims.calendar.spans import PART_OF_THE_TIME
from carnot_guard.claims.calendar.stating import finding_about
from carnot_guard.claims.claim import Finding
from carnot_guard.claims.measures.stating import CLOSED
from carnot_guard.exchange import Exchange
from carnot_guard.reading import kinds as k
from carnot_guard.reading.moments import HOUR, Moment
from carnot_guard.reading.wordings import Wording

_SUMS = Wording(f"<:moment> (('+' | - | plus | minus) <:moment>){{1,12}} = <result:moment> {CLOSED}")


def clock_sums(exchange: Exchange) -> Iterator[Finding]:
    """The sum is the same in hours and minutes as in minutes and seconds."""
    reply = exchange.reply
    for passage in exchange.passages if reply.kinds.count(k.CLOCK) > 1 else ():
        for found in _SUMS.find_all(passage):
            *terms, result = [each for each in passage.moments if found.first <= each.first < found.stop]
            is_whole = reply.kinds[found.first - 1] not in k.OPERATOR or reply.kinds[found.first - 2] == k.LINE
            truths = _totals(terms) if is_whole and _are_alike([*terms, result]) else []
            finding = finding_about(result, truths, reply.quote(found.first, terms[-1].stop))
            if finding and (finding.ok or not exchange.mentions(PART_OF_THE_TIME)):
                finding.start = reply.start(found.first)
                yield finding


def _totals(terms: list[Moment]) -> list[Instant]:
    """One dash may mark a range, and a time without am or pm may be either."""
    signs = [1, *(-1 if each.text.kinds[each.first - 1] == k.MINUS else 1 for each in terms[1:])]
    clocks = [each.clock for each in terms if each.clock]
    total = sum(sign * clock.seconds for sign, clock in zip(signs, clocks, strict=True))
    totals = (total, -total) if signs == [1, -1] else (total,)
    halves = (0, 12 * HOUR) if any(clock.is_either_half for clock in clocks) else (0,)
    return [Instant(None, (each + half) % WHOLE_DAY) for half in halves for each in totals]


def _are_alike(times: list[Moment]) -> bool:
    """Beside 1:02:30, the 2:30 of another term may be minutes and seconds."""
    clocks = [each.clock for each in times if each.clock and not each.day and not each.clock.zone]
    return len(clocks) == len(times) and len({bool(clock.match["second"]) for clock in clocks}) == 1
