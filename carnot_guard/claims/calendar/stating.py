"""Holds a written date or time against the true one, and writes the true one in its style."""

from carnot_guard.claims.calendar.reckoning import WHOLE_DAY, Instant, times_of
from carnot_guard.claims.claim import Finding
from carnot_guard.lexicon.calendar import MONTH_NAMES
from carnot_guard.reading.moments import HOUR, Clock, Day, Moment


def finding_about(stated: Moment, truths: list[Instant], claim: str) -> Finding | None:
    """None if the moment shows nothing that the truth has, as a time does beside a date."""
    truths = [truth for truth in truths if (truth.day and stated.day) or (truth.seconds is not None and stated.clock)]
    if not truths:
        return None
    right = next((truth for truth in truths if agrees(stated, truth)), None)
    start, end = _span(stated)
    expected = _rewritten(stated, right or truths[0], start, end)
    return Finding((start, end), right is not None, claim, expected, None if right else expected)


def agrees(stated: Moment, truth: Instant) -> bool:
    day, clock = stated.day, stated.clock
    if day and truth.day:
        is_same_year = not (day.year and truth.has_year) or day.year == truth.day.year
        if not is_same_year or (truth.day.month, truth.day.day) not in day.readings:
            return False
    if clock is None or truth.seconds is None:
        return True
    step = 1 if clock.match["second"] else 60
    return any((truth.seconds - seconds + step // 2) % WHOLE_DAY < step + step // 2 for seconds in times_of(clock))


def _span(stated: Moment) -> tuple[int, int]:
    """Without a weekday or a zone. The weekday is a claim of its own."""
    matches = [part.match for part in (stated.day, stated.clock) if part]
    return min(match.start() for match in matches), max(match.end() for match in matches)


def _rewritten(stated: Moment, truth: Instant, start: int, end: int) -> str:
    raw, day, clock = stated.text.raw, stated.day, stated.clock
    changes = [(day.match, _day_fields(day, truth))] if day else []
    changes += [(clock.match, _clock_fields(clock, truth))] if clock else []
    edits = {m.span(name): new for m, fields in changes for name, new in fields.items() if m.groupdict().get(name)}
    pieces = []
    for (first, stop), new in sorted(edits.items()):
        pieces += [raw[start:first], cased_like(raw[first:stop], new)]
        start = stop
    return "".join([*pieces, raw[start:end]])


def _day_fields(day: Day, truth: Instant) -> dict[str, str]:
    if truth.day is None:
        return {}
    match, month, number = day.match, truth.day.month, truth.day.day
    if match["month"].isdigit():
        first, second = (number, month) if int(match["month"]) > 12 else (month, number)
        width = min(len(match["month"]), len(match["day"]))
        fields = {"month": f"{first:0{width}}", "day": f"{second:0{width}}"}
    else:
        name = MONTH_NAMES[month - 1]
        ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        fields = {"month": name if match["month"] in MONTH_NAMES else name[:3], "day": str(number), "ending": ending}
    return fields | ({"year": str(truth.day.year)} if truth.has_year else {})


def _clock_fields(clock: Clock, truth: Instant) -> dict[str, str]:
    if truth.seconds is None:
        return {}
    match = clock.match
    hour, minute = divmod(truth.seconds // 60, 60)
    shown = str(hour % 12 or 12) if match["half"] or clock.is_either_half else f"{hour:02}"
    return {
        "word": f"{hour:02}:{minute:02}",
        "hour": shown if match["minute"] or not minute else f"{shown}:{minute:02}",
        "minute": f"{minute:02}",
        "second": f"{truth.seconds % 60:02}",
        "half": "p" if truth.seconds >= 12 * HOUR else "a",
    }


def cased_like(old: str, new: str) -> str:
    return new.upper() if old.isupper() else new.capitalize() if old[:1].isupper() else new
