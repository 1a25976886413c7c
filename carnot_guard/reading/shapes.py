"""A sentence with its figures taken out, so that a pattern can describe its wording."""

import re
from functools import cache
from itertools import count
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Number
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.quantities import numbers_of
from carnot_guard.reading.vocabulary import words

MONTHS = words(
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
HEDGE = r"(?: (?:about|approximately|approx|roughly|around|nearly|almost|just|only|exactly|~|≈))?"
SURCHARGE = r"(?:sales |service )?(?:tip|tax|vat|gst|service|charge|gratuity)"

_NAMED_BY_NUMBER = words(
    "q h fy week day step phase tier # no room page section chapter part level stage question lesson"
)
_IDENTIFIED = words("account invoice order ticket id sku ref po #")
_OPERATOR_AFTER = re.compile(r"[wc]?[-+*/^][c(]?n")
_OPERATOR_BEFORE = re.compile(r"n[wc%)]?[-+*/^]$")
_ASTERISK = re.compile(r"(?<=\d) \*(?=( [$#]))| \*")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}")
_BEFORE_YEAR = MONTHS | words("in for during since of fy fiscal year by vs versus from to with than ( and")


class Shape(NamedTuple):
    wording: str
    """ "rose from $0 to $1 , up %2": the mark is $ for money, % for a percentage and # otherwise, then the position.

    A number that only names something, such as a year, is the word "nth".
    """
    numbers: list[Number]


def shape_of(text: Text, first: int, stop: int) -> Shape:
    tokens, numbers = text.words[first:stop], figures_of(text, first, stop)
    for place, number in reversed(list(enumerate(numbers))):
        start = number.first - (text.kinds[number.first - 1] == "c" and number.first > first)
        end = number.stop
        if text.kinds[end] == "c" or text.words[end] in ("dollars", "euros", "bucks"):
            number.currency, end = number.currency or text.words[end], end + 1
        mark = "%" if number.percent else "$" if number.currency else "#"
        tokens[max(start - first, 0) : end - first] = [f"{mark}{place}"]
    named = ("nth" if token[0].isdigit() else token for token in tokens if token != "\n")
    return Shape(_ASTERISK.sub(lambda star: " ×" if star[1] else "", " " + " ".join(named)).strip(), numbers)


@cache
def wording_pattern(pattern: str) -> re.Pattern[str]:
    """A pattern over `Shape.wording`, compiled when it is first needed.

    `<a$>` is an amount of money named a, `<a%>` a percentage, `<a#>` a plain number, and `<a>` money or plain. A name
    may be used again in another alternative. `<w:1,3>` is one to three words.
    """
    serial = count()
    pattern = re.sub(r"<([a-c])([$%#]*)>", lambda m: rf"[{m[2] or '$#'}](?P<{m[1]}{next(serial)}>\d+)", pattern)
    return re.compile(re.sub(r"<w:(\d),(\d+)>", _some_words, pattern))


def _some_words(match: re.Match[str]) -> str:
    word = r"[^\W\d][\w'-]*+"
    return rf"(?:{word}(?: {word}){{0,{int(match[2]) - 1}}}?){'??' * (match[1] == '0')}"


def figures_in(match: re.Match[str], shape: Shape) -> dict[str, Number]:
    """The figures that a `wording_pattern` matched, by name."""
    places = match.groupdict().items()
    return {name[0]: shape.numbers[int(place)] for name, place in places if place and name[1:].isdigit()}


def figures_of(text: Text, first: int = 0, stop: int | None = None) -> list[Number]:
    """The numbers between two tokens, less those that only name something: 2024, March 3, Q1, 2nd."""
    return [number for number in numbers_of(text, first, stop) if not _is_name(text, number)]


def has_operator_beside(text: Text, first: int, stop: int) -> bool:
    """Whether the figures from token `first` to `stop` are joined to another by an operator."""
    kinds, start = text.kinds, first - (text.kinds[first - 1] == "c")
    return bool(_OPERATOR_AFTER.match(kinds, stop) or _OPERATOR_BEFORE.search(kinds, max(start - 4, 0), start))


def _is_in_date(text: Text, number: Number) -> bool:
    start = text.start(number.first)
    return any(date.start() <= start < date.end() for date in _DATE.finditer(text.lower, max(start - 8, 0), start + 10))


def _is_year(word: str) -> bool:
    return len(word) == 4 and word.isdigit() and "1900" <= word <= "2100"


def _is_name(text: Text, number: Number) -> bool:
    if number.currency or number.percent or number.places != 0 or not number.digits.isdigit():
        return False
    before, after = text.words[number.first - 1], text.words[number.stop]
    if ("-" in (before, after) or "/" in (before, after)) and _is_in_date(text, number):
        return True
    if 1900 <= number.face <= 2100:
        if _is_year(text.words[number.stop + 1]) or _is_year(text.words[number.first - 2]):
            return True  # from 2019 to 2023
        return before in _BEFORE_YEAR and (
            before not in ("of", "and", "by", "for", "to", "with") or text.kinds[number.stop] != "w"
        )
    if before in _IDENTIFIED and len(number.digits) > 3:
        return True
    dated = before in MONTHS and number.face <= 31
    return dated or (before in _NAMED_BY_NUMBER and number.face < 60) or after in ("st", "nd", "rd", "th")
