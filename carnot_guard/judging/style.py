"""Writes a value in the style of the figure that it replaces."""

import re
from decimal import Decimal
from fractions import Fraction

from carnot_guard.arithmetic.values import Exact, Value, magnitude, middle, ratio, show
from carnot_guard.judging.tolerance import NEAR
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.numerals import OTHER_MARK

_SEPARATOR = re.compile(r"(?<=\d)(?:\{,\}|,\\!|\\,|[.,' \u202f\u00a0\u2009])(?=\d)")
_NUMERAL_START = re.compile(r"\.?\d")
_INDIAN = re.compile(r"\d,\d\d,\d{3}")
_EXACT_PLACES, _MOST_PLACES = 2, 40
_MISLEADING = Fraction(5, 100)


def rounded_like(figure: Figure, true: Value) -> tuple[Exact, int]:
    """The face to show in a figure's place, and its decimals: as many as it had, unless that would mislead."""
    exact = middle(true)
    places = min(max(figure.places or 0, 0), _MOST_PLACES) or _places_for_a_whole(figure, exact)
    allowed = magnitude(exact) * (_MISLEADING if figure.places else NEAR)
    while magnitude(_rounded(exact, places) - exact) > allowed and places < _MOST_PLACES:
        places += 1
    return _rounded(exact, places), places


def _places_for_a_whole(figure: Figure, exact: Exact) -> int:
    """A whole figure gains a decimal or two where those make it exact. Money gains two."""
    if exact.denominator == 1 or (exact * 10**_EXACT_PLACES).denominator > 1:
        return 0
    return _EXACT_PLACES if figure.currency or (exact * 10).denominator > 1 else 1


def _rounded(exact: Exact, places: int) -> Exact:
    units = (2 * magnitude(exact) * 10**places + 1) // 2
    return ratio(units if exact >= 0 else -units, 10**places)


def written_like(figure: Figure, face: Exact, places: int) -> str:
    """The text for the figure's span, with its separators, its decimal mark, and any sign inside that span."""
    written = figure.written
    start = _NUMERAL_START.search(written)
    if start is None or figure.places is None or "e" in figure.digits:
        return show(face)  # in place of words, a fraction or an exponent
    lead, numeral = written[: start.start()], written[start.start() :]
    separators = _SEPARATOR.findall(numeral)
    mark = separators.pop() if figure.places and separators else _mark_beside(figure, separators)
    whole, _, decimals = f"{Decimal(show(magnitude(face), 60)):.{places}f}".partition(".")
    # A short figure does not show whether it would be grouped. Money would be, but not in JSON.
    usual = OTHER_MARK.get(mark, ",") if figure.currency and magnitude(figure.face) < 1000 else ""
    grouped = _grouped(whole, separators[0] if separators else usual, indian=bool(_INDIAN.search(numeral)))
    return _sign(figure, lead, face) + grouped + (mark + decimals if decimals else "")


def _mark_beside(figure: Figure, separators: list[str]) -> str:
    return "," if "." in separators or (figure.text and figure.text.decimal_mark == ",") else "."


def _grouped(whole: str, separator: str, *, indian: bool) -> str:
    head, groups = whole[:-3], [whole[-3:]]
    size = 2 if indian else 3
    while head:
        head, groups = head[:-size], [head[-size:], *groups]
    return separator.join(groups)


def _sign(figure: Figure, lead: str, face: Exact) -> str:
    """`lead` is what stands in the span before the digits: a minus sign, and a currency sign after it."""
    if (face < 0) == (figure.face < 0):
        return lead
    return "-" if face < 0 else lead.lstrip("-−– ").removeprefix("negative ").removeprefix("minus ")


def value_like(stated: str, true: Value) -> str:
    """The text for a stated value that is not one figure: a fraction for a fraction, and else a decimal."""
    if isinstance(true, Fraction) and true.denominator < 10**6 and ("/" in stated or "frac" in stated):
        top, bottom = true.numerator, true.denominator
        return f"{'-' * (top < 0)}\\frac{{{abs(top)}}}{{{bottom}}}" if "frac" in stated else f"{top}/{bottom}"
    return show(true)
