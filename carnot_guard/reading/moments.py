"""Dates and times of day, as they are written: Tuesday, 9 March 2027 at 10:00 UTC."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from carnot_guard.lexicon.calendar import MONTHS, NAMESAKE_ZONES, WEEKDAYS, ZONES
from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.roles import NUMERIC_DATE

HOUR = 3600
"""In seconds."""

_MONTH = rf"(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})\b"
_DAY = r"(?P<day>\d\d?)(?P<ending>st|nd|rd|th)?"
_YEAR = r"(?:\.?,?\s{1,4}(?P<year>[12]\d{3})(?!\d|[.,:]\d))?"
_ISO, _EITHER_WAY, _MONTH_FIRST, _DAY_FIRST = (
    re.compile(r"(?<![\w./-])(?P<year>[12]\d{3})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)"),
    re.compile(r"(?<![\w./-])(?P<month>\d\d?)([-/.])(?P<day>\d\d?)\2(?P<year>[12]\d{3})(?!\d)"),
    re.compile(rf"\b{_MONTH}\.?[ \u202f]{{1,3}}(?:the )?{_DAY}(?![\w%]|[-–:.,/]\d){_YEAR}"),
    re.compile(rf"(?<![\w.,:$]){_DAY}(?: of)?[ \u202f]{{1,3}}{_MONTH}(?! \d\d?\b(?!:)){_YEAR}"),
)
_WEEKDAY_BEFORE = re.compile(rf"\b({'|'.join(WEEKDAYS)})\b[.,]{{0,2}}[ \u202f]*(?:the |\()?$")
_DOTTED_DATE = re.compile(r"\.\d\d?\.[12]\d{3}")
_CLOCK = re.compile(
    r"""(?=[\dnm])(?<![\d:.,$])(?:(?P<word>\b(?:12\ )?(?:noon|midday|midnight))\b
      | (?P<hour>\d\d?)(?:(?:(?P<colon>:)|\.(?=\d\d\ ?[ap]\.?m))(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:\.\d+)?)?)?
        (?![\d:])(?:[ \u202f]{0,2}(?P<half>[ap])(?:m\b|\.m\b\.?))?)""",
    re.VERBOSE,
)
_ZONE = re.compile(
    rf"""[ \u202f]{{0,3}}(?P<open>\()?(?:(?:utc|gmt)\ ?(?P<sign>[-+])\ ?(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?
      | (?P<name>{"|".join(ZONES)})\b)(?(open)\))""",
    re.VERBOSE,
)
_ISO_ZONE = re.compile(r"(?P<sign>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)|(?P<name>z)\b")
_JOINS = re.compile(r"t|\)?,?[ \u202f]*(?:at|on)?[ \u202f]*")
_MONTH_WORDS = frozenset(MONTHS)
_TIMES_IN_WORDS = frozenset({"am", "pm", "noon", "midday", "midnight"})


class Day(NamedTuple):
    readings: tuple[tuple[int, int], ...]
    """Its month and day. 03/04/2025 has two."""
    year: int | None
    match: re.Match[str]
    weekday: re.Match[str] | None = None
    """The weekday that is written before it."""

    def dates(self, year: int) -> list[date]:
        """The dates that it may be, with `year` in place of one that is not written."""
        found = []
        for month, day in self.readings:
            with suppress(ValueError):
                found.append(date(self.year or year, month, day))
        return found


class Clock(NamedTuple):
    seconds: int
    """Since midnight."""
    is_either_half: bool
    """Nothing says whether it is before noon or after."""
    match: re.Match[str]
    zone: tuple[float, ...] = ()
    """Hours ahead of UTC: in winter, in summer, and then in other zones of the same name."""


class Moment(NamedTuple):
    day: Day | None
    clock: Clock | None
    text: Text
    span: tuple[int, int]

    @property
    def first(self) -> int:
        return self.text.token_at(self.span[0])

    @property
    def stop(self) -> int:
        return self.text.token_at(self.span[1] - 1) + 1

    @property
    def written(self) -> str:
        return " ".join(self.text.plain[slice(*self.span)].split())


def moments_in(text: Text) -> list[Moment]:
    """A date and a time that stand side by side are one moment."""
    found: list[Moment] = []
    parts = [*(_dates(text) if _may_have_a_date(text) else ()), *(_times(text) if _may_have_a_time(text) else ())]
    for moment in sorted(parts, key=lambda moment: (moment.span[0], -moment.span[1])):
        last = found[-1] if found else None
        if last and moment.span[0] < last.span[1]:
            continue
        is_other_half = last and not (last.day and moment.day) and not (last.clock and moment.clock)
        if last and is_other_half and _JOINS.fullmatch(text.lower, last.span[1], moment.span[0]):
            found.pop()
            moment = Moment(last.day or moment.day, last.clock or moment.clock, text, (last.span[0], moment.span[1]))
        found.append(moment)
    return found


def days_in(lower: str) -> Iterator[Day]:
    """The dates in any lower-case text, form by form."""
    for form in (_ISO, _EITHER_WAY, _MONTH_FIRST, _DAY_FIRST):
        for match in form.finditer(lower):
            month, number = MONTHS.get(match["month"]) or int(match["month"]), int(match["day"])
            readings = ((month, number), (number, month)) if form is _EITHER_WAY else ((month, number),)
            weekday = _WEEKDAY_BEFORE.search(lower, max(match.start() - 20, 0), match.start())
            day = Day(readings, int(match["year"]) if match["year"] else None, match, weekday)
            if day.dates(2000):
                yield day


def _may_have_a_date(text: Text) -> bool:
    if NUMERIC_DATE.search(text.kinds) or _DOTTED_DATE.search(text.lower):
        return True
    months = text.places_of(_MONTH_WORDS)
    return bool(months) and any(k.NUMBER in text.kinds[max(at - 3, 0) : at + 3] for at in months)


def _may_have_a_time(text: Text) -> bool:
    return k.CLOCK in text.kinds or not _TIMES_IN_WORDS.isdisjoint(text.vocabulary) or ".m" in text.lower


def _dates(text: Text) -> Iterator[Moment]:
    for day in days_in(text.lower):
        is_verb = day.match.re is _DAY_FIRST and not day.year and text.plain.startswith("may", day.match.start("month"))
        if not is_verb:
            start, end = (day.weekday or day.match).start(), day.match.end()
            is_bracketed = text.lower.endswith("(", start, day.match.start()) and text.lower.startswith(")", end)
            yield Moment(day, None, text, (start, end + is_bracketed))


def _times(text: Text) -> Iterator[Moment]:
    for match in _CLOCK.finditer(text.lower):
        if clock := _clock(match):
            is_iso = match["second"] or text.lower.endswith("t", 0, match.start())
            zone = _ZONE.match(text.lower, match.end()) or (is_iso and _ISO_ZONE.match(text.lower, match.end()))
            clock = clock._replace(zone=_offsets(zone), is_either_half=False) if zone else clock
            yield Moment(None, clock, text, (match.start(), (zone or match).end()))


def _clock(match: re.Match[str]) -> Clock | None:
    if match["word"]:
        return Clock(0 if "night" in match["word"] else 12 * HOUR, False, match)
    hour, half = int(match["hour"]), match["half"]
    if not (half or match["colon"]) or hour > (12 if half else 24):
        return None
    is_either_half = not half and 0 < hour <= 12 and not match["hour"].startswith("0")
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return Clock(hour * HOUR + 60 * int(match["minute"] or 0) + int(match["second"] or 0), is_either_half, match)


def zone_at(text: Text, token: int) -> tuple[tuple[float, ...], int] | None:
    """The offsets of the zone that is named at a token, and the token after its name."""
    zone = _ZONE.match(text.lower, text.start(token))
    return zone and (_offsets(zone), text.token_at(zone.end() - 1) + 1)


def _offsets(zone: re.Match[str]) -> tuple[float, ...]:
    if name := zone["name"]:
        return (*ZONES[name], *NAMESAKE_ZONES.get(name, ()))
    hours = (int(zone["hours"]) + int(zone["minutes"] or 0) / 60) * (-1 if zone["sign"] == "-" else 1)
    return hours, hours
