"""Writes a value in the style of the figure that it replaces."""

import re
from decimal import Decimal
from fractions import Fraction

from carnot_guard.arithmetic.values import Exact, Value, magnitude, middle, ratio, show
from carnot_guard.judging.tolerance import NEAR
from carnot_guard.reading.figure import Figure

_SEPARATOR = re.compile(r"(?<=\d)(?:\{,\}|,\\!|\\,|[.,' \u202f\u00a0\u2009])(?=\d)")
_INDIAN = re.compile(r"\d,\d\d,\d{3}")
_MORE_PLACES, _MOST_PLACES = 2, 40


def rounded_like(figure: Figure, true: Value) -> tuple[Exact, int]:
    """The face value to show in a figure's place, and its decimals: as many as it had, unless that would mislead."""
    exact, places = middle(true), min(max(figure.places or 0, 0), _MOST_PLACES)
    if (
        not places
        and (exact * 10**_MORE_PLACES).denominator == 1
        and exact.denominator > 1
        and (magnitude(exact) < 10**4 or figure.currency)
    ):
        places = _MORE_PLACES if figure.currency or (exact * 10).denominator > 1 else 1
    for shown in range(places, _MOST_PLACES + 1):
        units = (2 * magnitude(exact) * 10**shown + 1) // 2
        face = ratio(units if exact >= 0 else -units, 10**shown)
        if magnitude(face - exact) <= (2 * NEAR if not figure.places else 20 * NEAR) * magnitude(exact):
            break
    return face, shown


def written_like(figure: Figure, face: Exact, places: int) -> str:
    """The text for the figure's span, with its separators, its decimal mark, and any sign inside that span."""
    written = figure.written
    if (figure.places is None and face.denominator > 1 and "/" not in written) or (
        "e" in figure.digits and figure.digits[0].isdigit()
    ):
        return show(face)
    numeral = written[next((at for at, char in enumerate(written) if char.isdigit() or char == "."), len(written)) :]
    separators = _SEPARATOR.findall(numeral)
    mark = separators.pop() if figure.places and separators else _mark_beside(figure, separators)
    whole, _, decimals = f"{Decimal(show(magnitude(face), 60)):.{places}f}".partition(".")
    has_thousands = figure.face and magnitude(figure.face) >= 1000
    group = separators[0] if separators else "" if has_thousands or not figure.currency else "." if mark == "," else ","
    digits = _grouped(whole, group, indian=bool(_INDIAN.search(numeral))) + (mark + decimals if decimals else "")
    return _sign(figure, written[: len(written) - len(numeral)] if numeral else "", face) + digits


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
