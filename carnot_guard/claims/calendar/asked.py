"""A question that asks for date or clock arithmetic."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from carnot_guard.claims.asked.ask import LONGEST_QUESTION, UNNUMBERED, Ask
from carnot_guard.claims.asked.choosing import Place, Placed, choose, is_all_that_is_asked
from carnot_guard.claims.calendar.offsets import NOT_ALL_DAYS_COUNT, OFFSET, offset_as_written, truths_of
from carnot_guard.claims.calendar.reckoning import Instant, after, in_zone, instants_of, unix_time
from carnot_guard.claims.calendar.spans import RANGE, doubt_about, lengths_in
from carnot_guard.claims.calendar.stating import agrees, finding_about
from carnot_guard.claims.calendar.weekdays import weekday_finding
from carnot_guard.claims.calendar.zones import UNIX_TIME
from carnot_guard.claims.claim import Claim, Finding
from carnot_guard.claims.measures.asked import measure_answers
from carnot_guard.exchange import Exchange, Question
from carnot_guard.lexicon.calendar import WEEKDAY_NAMES
from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.measures import DAY, MeasureUnit, read_unit
from carnot_guard.reading.moments import Moment, moments_in, zone_at
from carnot_guard.reading.passages import measure, moment
from carnot_guard.reading.wordings import Found, Wording

_END = "(?= $ | . | '?' | ! | ,? inclusive)"
_HOW_LONG = "(how many (calendar)? <unit:word> (and _)? | how long | how much time | number of <unit:word>)"
_ARE_THERE = "(are | is | were | was | has | have)? (there | it)? (left | passed | pass | elapse[d] | remain | been)?"
_BETWEEN = Wording(
    f"({_HOW_LONG} {_ARE_THERE} | <unit:word> (?= between)) {RANGE} {_END}",
    f"^ {RANGE} is {_HOW_LONG} {_END}",
)
_FROM_TODAY = Wording(f"{_HOW_LONG} {_ARE_THERE} (until | till | to | before | since) <end:moment> {_END}")
_STARTS = "(leave[s] | left | depart[s] | departed | start[s] | started | begin[s] | began | open[s] | clock[ed] in)"
_ENDS = "(arrive[s] | arrived | end[s] | ended | finish[es] | finished | close[s] | closed | clock[ed] out)"
_LASTS = "(is | was | does | did | will) (the | it | my | his | her | i | he | she | they) _{0,3}"
_STORY = Wording(
    f"({_STARTS} _{{0,3}} <start:moment> .? _{{0,4}} {_ENDS} _{{0,3}} <end:moment>"
    f" | (worked | slept | ran | runs) {RANGE})"
    f" (. | ,)? {_HOW_LONG} {_LASTS} {_END}"
)
_WHEN = "(what | which | what's | whats | when) (is | was | will)? the? (date | day | time)?"
_WHEN += " (is | was | will | would)? it? be?"
_OFFSET = Wording(f"({_WHEN} | ^ | calculate) {OFFSET} {_END}")
_OFFSET_FROM_TODAY = Wording(
    f"{_WHEN} (<length:measure> (from | after | before) today | in <length:measure> | <length:measure> ago) {_END}"
)
_ENDING = Wording(
    f"{_STARTS} _{{0,3}} <start:moment> .? _{{0,4}} (last[s] | take[s] | runs for | is) <length:measure> long? (. | ,)?"
    f" (when | at? what time | on? what date) (does | will | do) _{{1,3}} (end | finish | arrive) {_END}"
)
_WEEKDAY = Wording(
    f"(what | which) (day of the week | weekday | day) (is | was | will | does | did) <date:moment>"
    f" (be | fall)? on? {_END}"
)
_ZONE = Wording("(what is | what's | what time is | convert | ^) <start:moment> (in | to | into)")
_UNIX = Wording(
    "(convert | what (date | time) is | what is | what's) _{0,3} <count:number> (in | to | into | as | '?')"
)
_TODAY = re.compile(r"(?:today|current[ _]?(?:date|time)|\bnow\")(?:'s date)?(?: is|[\s\":=,(]){1,6}(.{8,40})")
_UNIX_WORDS = words("unix epoch timestamp")
_NEEDS_NO_MOMENT = _UNIX_WORDS | words("today ago date")


def calendar_asked(question: Question, budget: Budget) -> Iterator[Ask]:
    text = question.text
    if text.count > LONGEST_QUESTION or (_NEEDS_NO_MOMENT.isdisjoint(question.vocabulary) and not question.moments):
        return
    passage = question.passage
    for wording, ask_of in _KINDS:
        if (found := wording.search(passage)) and (ask := ask_of(question, found)):
            today = _today(question)
            used: list[Placed] = [
                Place(found.first, found.stop),
                *(each for each in passage.moments if today and each.written == today.written),
            ]
            if is_all_that_is_asked(question, used):
                yield ask
            return


def _today(question: Question) -> Moment | None:
    """The date that the conversation gives as today's."""
    for document in question.sources.documents:
        for said in _TODAY.finditer(document.lower) if document.role != "assistant" else ():
            for each in moments_in(Text(document.text[slice(*said.span(1))]))[:1]:
                if each.first == 0 and each.day and each.day.year:
                    return each._replace(clock=None, span=each.day.match.span())
    return None


def _span(question: Question, found: Found) -> Ask | None:
    end = moment(found, "end")
    start = moment(found, "start") if "start" in found else _today(question)
    if start is None:
        return None
    start, end = (end, start) if "since" in found.words else (start, end)
    named = read_unit(Text(found.word("unit")), 0)
    unit = named[0] if named else MeasureUnit("hour") if start.clock else DAY
    amounts = partial(lengths_in, start=start, end=end)
    if ("unit" in found and not named) or not amounts(unit):
        return None
    answered_by = partial(_length_answers, unit=unit if named else None, start=start, end=end)
    return Ask(f"the time from {start.written} to {end.written}", amounts(unit)[0], answered_by=answered_by)


def _length_answers(
    exchange: Exchange, ask: Ask, unit: MeasureUnit | None, start: Moment, end: Moment
) -> Iterator[Claim]:
    for claim in measure_answers(exchange, ask, unit, partial(lengths_in, start=start, end=end)):
        claim.doubt = claim.doubt or doubt_about(exchange, start, end)
        yield claim


def _offset(question: Question, found: Found) -> Ask | None:
    start, length = moment(found, "start"), measure(found, "length")
    return _moment_ask(
        offset_as_written(found, start, length), start, lambda exchange: truths_of(exchange, found, start, length)
    )


def _offset_from_today(question: Question, found: Found) -> Ask | None:
    today, length = _today(question), measure(found, "length")
    if today is None:
        return None
    sign, way = (-1, "before") if {"before", "ago"} & set(found.words) else (1, "after")
    return _moment_ask(f"{length.written} {way} {today.written}", today, lambda _: after(today, length, sign))


def _ending(question: Question, found: Found) -> Ask | None:
    start, length = moment(found, "start"), measure(found, "length")
    if not start.clock or {"flight", "plane"} & question.vocabulary:
        return None
    return _moment_ask(f"{length.written} after {start.written}", start, lambda _: after(start, length, 1))


def _zone(question: Question, found: Found) -> Ask | None:
    start, named = moment(found, "start"), zone_at(question.text, found.stop)
    if named is None or question.text.kinds[named[1]] not in k.END:
        return None
    wording = f"{start.written} in {question.text.quote(found.stop, named[1])}"
    return _moment_ask(wording, start, lambda _: in_zone(start, named[0]), named[0])


def _unix(question: Question, found: Found) -> Ask | None:
    count = found["count"].digits
    if not UNIX_TIME.fullmatch(count) or _UNIX_WORDS.isdisjoint(question.vocabulary):
        return None
    return _moment_ask(f"The Unix time {count}", None, lambda _: unix_time(int(count), (0, 0)), (0, 0))


_Truths = Callable[[Exchange | None], list[Instant]]


def _moment_ask(wording: str, start: Moment | None, truths: _Truths, zone: tuple[float, ...] = ()) -> Ask | None:
    answered_by = partial(_moment_answers, start=start, truths_of=truths, zone=zone)
    return Ask(wording, UNNUMBERED, answered_by=answered_by) if truths(None) else None


def _moment_answers(
    exchange: Exchange, ask: Ask, start: Moment | None, truths_of: _Truths, zone: tuple[float, ...]
) -> Iterator[Finding]:
    truths = truths_of(exchange)
    candidates = [
        each
        for each in exchange.moments
        if (each.day if truths[0].day and truths[0].seconds is None else each.clock)
        and (not zone or (each.clock and (each.clock.zone == zone or (start and not each.clock.zone))))
        and not (start and _repeats(each, start) and not any(agrees(each, truth) for truth in truths))
    ]
    choice = choose(exchange, ask, candidates, lambda each: any(agrees(each, truth) for truth in truths))
    if choice and (finding := finding_about(choice.answer, truths, ask.wording)):
        is_proof = choice.is_sure and not choice.doubt and not (exchange.mentions(NOT_ALL_DAYS_COUNT) and not zone)
        if finding.ok or is_proof:
            finding.answers = choice.is_sure
            yield finding


def _repeats(stated: Moment, start: Moment) -> bool:
    return any(agrees(stated, instant) for instant in instants_of(start))


def _weekday(question: Question, found: Found) -> Ask | None:
    date = moment(found, "date")
    if not (date.day and date.day.year):
        return None
    return Ask(
        f"The weekday of {date.written}",
        Figure(0),
        answered_by=partial(_weekday_answers, date=date, year=date.day.year),
    )


def _weekday_answers(exchange: Exchange, ask: Ask, date: Moment, year: int) -> Iterator[Finding]:
    """Working that counts through the weekdays names several, and proves nothing."""
    reply = exchange.reply
    named = {word: at for at, word in enumerate(reply.words) if word in WEEKDAY_NAMES}
    if len(named) == 1 and (finding := weekday_finding(date, year, reply, *named.values())):
        finding.answers = True
        yield finding


_KINDS: Sequence[tuple[Wording, Callable[[Question, Found], Ask | None]]] = (
    (_BETWEEN, _span),
    (_FROM_TODAY, _span),
    (_STORY, _span),
    (_OFFSET, _offset),
    (_OFFSET_FROM_TODAY, _offset_from_today),
    (_ENDING, _ending),
    (_WEEKDAY, _weekday),
    (_ZONE, _zone),
    (_UNIX, _unix),
)
