"""The same moment on another clock: in another zone, or as a Unix time."""

import re
from collections.abc import Iterator

from carnot_guard.claims.calendar.reckoning import Instant, in_zone, unix_time
from carnot_guard.claims.calendar.stating import agrees, finding_about
from carnot_guard.claims.claim import Finding
from carnot_guard.claims.measures.stating import CLOSED
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.lists import any_of
from carnot_guard.reading import kinds as k
from carnot_guard.reading.moments import Moment, days_in
from carnot_guard.reading.passages import find_all, moment
from carnot_guard.reading.wordings import Wording

_ZONES = Wording(
    f"<start:moment> (= | is | ,? which is | equals | / | ,? or | '(') <result:moment> ({CLOSED} | (?= / | '('))",
)
_UNIX_TIMES = Wording(
    "<count:number> (= | is | → | (corresponds | converts) to | represents | '(') <result:moment>",
)
UNIX_TIME = re.compile(r"(?<![\w.])1\d{9}(?:\d{3})?(?!\w)")
_LOOKS_AHEAD = any_of(r"expir|next\b|due\b|renew|after\b|before\b|later\b|earlier\b|until\b|ago\b|deadline|now\b")


def zones(exchange: Exchange) -> Iterator[Finding]:
    for found in find_all(_ZONES, exchange.passages) if len(exchange.moments) > 1 else ():
        start, result = moment(found, "start"), moment(found, "result")
        if start.clock and result.clock and start.clock.zone != result.clock.zone:
            claim = f"{start.written} in that zone"
            if finding := finding_about(result, in_zone(start, result.clock.zone) if result.clock.zone else [], claim):
                finding.start = start.span[0]
                yield finding


def unix_times(exchange: Exchange) -> Iterator[Finding]:
    """One that the reply spells out, or the only one of the conversation if the reply gives just one moment."""
    if k.CLOCK not in exchange.reply.kinds:
        return
    zoned = [each for each in exchange.moments if each.day and each.clock and each.clock.zone]
    if not zoned:
        return
    for found in find_all(_UNIX_TIMES, exchange.passages):
        if UNIX_TIME.fullmatch(count := found["count"].digits) and moment(found, "result") in zoned:
            yield from _unix_finding(moment(found, "result"), count)
    texts = [document.text for document in exchange.sources.documents if document.role != "assistant"]
    counts = list(dict.fromkeys(count for text in texts for count in UNIX_TIME.findall(text)))[:50]
    for stated in zoned[:20] if counts else ():
        right = next((count for count in counts if any(agrees(stated, t) for t in _unix_truths(stated, count))), None)
        if right or (len(counts) == len(exchange.moments) == 1 and _can_only_be(exchange, stated, counts[0], texts)):
            yield from _unix_finding(stated, right or counts[0])


def _can_only_be(exchange: Exchange, stated: Moment, count: str, texts: list[str]) -> bool:
    """The conversation has no other date, nothing suggests some time after it, and the two are within a year."""
    assert stated.day
    true = _unix_truths(stated, count)[0].day
    is_near = true is not None and any(abs((each - true).days) <= 366 for each in stated.day.dates(true.year))
    has_other_dates = any(next(days_in(text.lower()), None) for text in texts)
    return is_near and not (has_other_dates or exchange.measures or exchange.mentions(_LOOKS_AHEAD))


def _unix_truths(stated: Moment, count: str) -> list[Instant]:
    return unix_time(int(count), stated.clock.zone if stated.clock and stated.clock.zone else (0, 0))


def _unix_finding(stated: Moment, count: str) -> Iterator[Finding]:
    if finding := finding_about(stated, _unix_truths(stated, count), f"The Unix time {count}"):
        yield finding
