"""The arithmetic of dates and times. Where the writing or the custom leaves a choice, every fair result is given."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from typing import NamedTuple

from carnot_guard.arithmetic.values import Exact
from carnot_guard.reading.measures import DAY, SECOND, Measure
from carnot_guard.reading.moments import HOUR, Clock, Day, Moment

WHOLE_DAY = 24 * HOUR
_COMMON_AND_LEAP = (2001, 2003, 2004)  # the second has a leap day after it
_MONTHS_IN = {"month": 1, "year": 12, "decennium": 120, "century": 1200}


class Instant(NamedTuple):
    day: date | None
    seconds: int | None = None
    """Since midnight."""
    has_year: bool = True


def seconds_between(start: Moment, end: Moment) -> list[int]:
    """Nothing, if one has a date or a time where the other has none."""
    if start.day and end.day:
        days = days_between(start.day, end.day)
        if start.clock and end.clock:
            return [count * WHOLE_DAY + gap for count in days for gap in _gaps(start.clock, end.clock)]
        return [] if start.clock or end.clock else [abs(count) * WHOLE_DAY for count in days]
    if start.clock and end.clock and not end.day:
        return sorted({gap % WHOLE_DAY or WHOLE_DAY for gap in _gaps(start.clock, end.clock)})
    return []


def days_between(start: Day, end: Day) -> list[int]:
    """A date with no year is the first such after the start, or the last before the end."""
    counts = []
    for year in [known] if (known := start.year or end.year) else _COMMON_AND_LEAP:
        for first, last in _paired(start.dates(year), end.dates(year)):
            with suppress(ValueError):  # the 29th of February
                if last < first and not end.year:
                    last = last.replace(year=year + 1)
                elif last < first and not start.year:
                    first = first.replace(year=year - 1)
                counts.append((last - first).days)
    return list(dict.fromkeys(counts))


def _paired(starts: list[date], ends: list[date]) -> list[tuple[date, date]]:
    """Two dates that may each be read day first are read the same way."""
    is_one_choice = len(starts) == len(ends)
    return list(zip(starts, ends, strict=True)) if is_one_choice else [(a, b) for a in starts for b in ends]


def _gaps(start: Clock, end: Clock) -> list[int]:
    shifts = zone_shifts(start.zone, end.zone) if start.zone and end.zone else [0]
    return [last - first - shift for shift in shifts for first in times_of(start) for last in times_of(end)]


def times_of(clock: Clock) -> list[int]:
    return [clock.seconds, (clock.seconds + 12 * HOUR) % WHOLE_DAY] if clock.is_either_half else [clock.seconds]


def zone_shifts(old: tuple[float, ...], new: tuple[float, ...]) -> list[int]:
    """How many seconds one zone may be ahead of another. It is winter in both, or summer, or a namesake is meant."""
    pairs = [
        (old[0], new[0]),
        (old[1], new[1]),
        *((a, b) for a in old[2:] for b in new),
        *((a, b) for a in old for b in new[2:]),
    ]
    return list(dict.fromkeys(round((b - a) * HOUR) for a, b in pairs))


def instants_of(moment: Moment) -> list[Instant]:
    day, clock = moment.day, moment.clock
    days: Sequence[date | None] = [each for year in _COMMON_AND_LEAP for each in day.dates(year)] if day else [None]
    times: Sequence[int | None] = times_of(clock) if clock else [None]
    return [Instant(each, seconds, bool(day and day.year)) for each in dict.fromkeys(days) for seconds in times]


def after(start: Moment, length: Measure, sign: int) -> list[Instant]:
    """Nothing, if the length is no whole count of what the moment shows: days for a date, seconds for a time."""
    if length.unit.dimension != SECOND.dimension or length.unit.per:
        return []
    months: Exact = sum(figure.value * _MONTHS_IN.get(unit.name, 0) for figure, unit in length.parts)
    seconds = Fraction(sum(figure.value * unit.size for figure, unit in length.parts if unit.name not in _MONTHS_IN))
    is_whole = months.denominator == 1 and seconds % (1 if start.clock else DAY.size) == 0
    if not is_whole or (months and not start.day):
        return []
    with suppress(OverflowError, ValueError):  # past the year 9999
        return [
            shifted(each, sign * int(seconds))
            for instant in instants_of(start)
            for each in _months_after(instant, sign * int(months))
        ]
    return []


def _months_after(instant: Instant, months: int) -> list[Instant]:
    """A month after the 31st of January is the last day of February, or runs over into March."""
    if instant.day is None or not months:
        return [instant]
    from dateutil.relativedelta import relativedelta  # slow to load, and rarely needed

    clamped = instant.day + relativedelta(months=months)
    days = dict.fromkeys([clamped, clamped + timedelta(instant.day.day - clamped.day)])
    return [instant._replace(day=day) for day in days]


def shifted(instant: Instant, seconds: int) -> Instant:
    days, rest = divmod((instant.seconds or 0) + seconds, WHOLE_DAY)
    return Instant(
        instant.day and instant.day + timedelta(days), None if instant.seconds is None else rest, instant.has_year
    )


def in_zone(given: Moment, zone: tuple[float, ...]) -> list[Instant]:
    shifts = zone_shifts(given.clock.zone, zone) if given.clock and given.clock.zone and zone else []
    return [shifted(instant, shift) for shift in shifts for instant in instants_of(given)]


def unix_time(count: int, zone: tuple[float, ...]) -> list[Instant]:
    """Thirteen digits count milliseconds."""
    moment = datetime.fromtimestamp(count // 1000 if count > 10**11 else count, UTC)
    seconds = (moment - datetime.combine(moment, time(), UTC)).seconds
    return [shifted(Instant(moment.date(), seconds), shift) for shift in zone_shifts((0, 0), zone)]
