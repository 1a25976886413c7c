"""A weekday beside a date: Tuesday, 9 March 2027."""

from collections.abc import Iterator

from carnot_guard.claims.calendar.stating import cased_like
from carnot_guard.claims.claim import Finding
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.calendar import WEEKDAY_NAMES, WEEKDAYS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.moments import Day, Moment, days_in
from carnot_guard.reading.passages import find_all, moment
from carnot_guard.reading.wordings import Wording, one_of

_GREGORIAN_FROM = 1753
"""Before this, much of the world kept the Julian calendar."""
_FOLLOWS = Wording(
    f"<date:moment> '(' a? {one_of(WEEKDAYS)} (?= ')')",
    f"<date:moment> ,? which? (is | was | will be | (fall[s] | fell | land[s] | will fall) on)"
    f" a? {one_of(WEEKDAY_NAMES)}",
)
_MOST_DOCUMENTS = 8


def weekdays(exchange: Exchange) -> Iterator[Finding]:
    reply = exchange.reply
    if not any(each.day for each in exchange.moments):
        return
    named = [
        (each, reply.token_at(each.day.weekday.start())) for each in exchange.moments if each.day and each.day.weekday
    ]
    named = [(each, at) for each, at in named if _is_its_own(each, at)]
    named += [(moment(found, "date"), found.stop - 1) for found in find_all(_FOLLOWS, exchange.passages)]
    given = _dates_given(exchange) if named else {}
    for each, at in named:
        if (day := each.day) is None:
            continue
        same = [other for reading in day.readings for other in given.get(reading, ())]
        years = {day.year} if day.year else {other.year for other in same if other.year}
        if len(years) == 1 and (day.year or _has_no_other_year(exchange, years)):
            finding = weekday_finding(each, years.pop(), reply, at)
            if finding and (finding.ok or not any(_names(other, reply.words[at]) for other in same)):
                yield finding


def weekday_finding(given: Moment, year: int, text: Text, at: int) -> Finding | None:
    """About the weekday at a token of the reply."""
    true = [each.weekday() for each in given.day.dates(year)] if given.day and year >= _GREGORIAN_FROM else []
    if not true or given.day is None:
        return None
    word, span = text.words[at], text.span(at, at + 1)
    ok = WEEKDAYS[word] in true
    name = WEEKDAY_NAMES[WEEKDAYS[word] if ok else true[0]]
    corrected = cased_like(text.raw[slice(*span)], name if word in WEEKDAY_NAMES else name[:3])
    date = given.text.plain[slice(*given.day.match.span())] + ("" if given.day.year else f", {year}")
    start = min(span[0], given.span[0]) if text is given.text else None
    return Finding(span, ok, f"The weekday of {date}", name.capitalize(), None if ok else corrected, start=start)


def _is_its_own(dated: Moment, at: int) -> bool:
    """Unlike the Sunday of "Saturday and Sunday, March 8 and 9", or the name of The Sun."""
    text = dated.text
    is_last_of_several = text.words[at - 2] in WEEKDAYS or text.words[at - 1] in WEEKDAYS
    is_a_name = text.words[at] == "sun" and text.kinds[at - 1] == k.WORD and text.words[at - 1] != "on"
    return not (is_last_of_several or is_a_name or text.words[at - 1] in ("every", "each"))


def _dates_given(exchange: Exchange) -> dict[tuple[int, int], list[Day]]:
    """The dates of the conversation, by month and day."""
    given: dict[tuple[int, int], list[Day]] = {}
    for document in exchange.sources.documents[:_MOST_DOCUMENTS]:
        for day in days_in(document.lower) if document.role != "assistant" else ():
            for reading in day.readings:
                given.setdefault(reading, []).append(day)
    return given


def _has_no_other_year(exchange: Exchange, years: set[int]) -> bool:
    spoken_of = {
        word for word in exchange.vocabulary if len(word) == 4 and word.startswith(("19", "20")) and word.isdigit()
    }
    return (
        spoken_of <= {str(year) for year in years} and "year" not in exchange.vocabulary | exchange.question.vocabulary
    )


def _names(day: Day, weekday: str) -> bool:
    """A source's own error, faithfully quoted, is not the model's."""
    return day.weekday is not None and WEEKDAYS[day.weekday[1]] == WEEKDAYS[weekday]
