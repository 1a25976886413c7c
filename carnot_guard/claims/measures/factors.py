"""Every fair way to turn an amount in one unit into another."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Fold, Node
from carnot_guard.arithmetic.values import Exact, ratio
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.measures import Measure, MeasureUnit, measures_in
from carnot_guard.reading.passages import find_all, measure, passages_of
from carnot_guard.reading.wordings import Wording

Supplied = Mapping[tuple[MeasureUnit, MeasureUnit], Exact]
"""The factors that a conversation gives, by the units that they lead from and to."""

NONE_SUPPLIED: Supplied = MappingProxyType({})
_VOLUME = MeasureUnit("liter").dimension
_ROUNDED_DIGITS = (2, 3, 4, 5)
DEFINES = Wording(
    "<one:measure> (of _{1,2})? (= | ≈ | : | is | (is? (equal[s] | equivalent) | represents) to?)"
    " (about | approximately)? <other:measure> (?! '?')",
    "<other:measure> (in | per) <one:measure> (?! '?')",
)


class Conversion(NamedTuple):
    factor: Exact
    shift: Exact = 0

    def __call__(self, amount: Node) -> Node:
        if self == (1, 0):
            return amount
        return Fold(amount, [("*", Figure(self.factor)), *([("+", Figure(self.shift))] if self.shift else [])])


def amounts_in(given: Measure, unit: MeasureUnit, supplied: Supplied = NONE_SUPPLIED) -> list[Node]:
    """What a measure may come to in a unit, the likeliest first. Nothing, if the two do not convert."""
    own = [Conversion(supplied[given.unit, unit])] if (given.unit, unit) in supplied else []
    amount = amount_of(given)
    return [convert(amount) for convert in (*own, *conversions(given.unit, unit))]


def amount_of(given: Measure) -> Node:
    """In its smallest unit."""
    head, *rest = (Conversion(ratio(unit.size, given.unit.size))(figure) for figure, unit in given.parts)
    return Fold(head, [("+", part) for part in rest]) if rest else head


@lru_cache(maxsize=512)
def conversions(old: MeasureUnit, new: MeasureUnit) -> tuple[Conversion, ...]:
    """One for each convention, and then those with a rounded factor, such as 2.2 lb to the kilogram."""
    if old == new:
        return (Conversion(1),)
    exact = [
        Conversion(ratio(a.size, b.size), ratio(a.zero - b.zero, b.size))
        for a in old.meanings
        for b in new.meanings
        if a.dimension == b.dimension
    ]
    if exact and exact[0].shift:  # the freezing point is often taken as 273 K
        return exact[0], exact[0]._replace(shift=round(exact[0].shift)) if "kelvin" in old + new else exact[0]
    if exact and old.dimension == new.dimension == _VOLUME and is_whole(exact[0].factor):
        exact = [each for each in exact if is_whole(each.factor)]  # nobody fills a US gallon with metric cups
    rounded = [Conversion(factor) for each in exact if not is_whole(each.factor) for factor in _rounded(each.factor)]
    return tuple(dict.fromkeys(exact + rounded))


def is_whole(factor: Exact) -> bool:
    """Whether one unit is a whole number of the other, as within one system."""
    return 1 in (factor.numerator, factor.denominator)


def _rounded(factor: Exact) -> list[Exact]:
    there, back = ([Fraction(f"{float(each):.{n}g}") for n in _ROUNDED_DIGITS] for each in (factor, 1 / factor))
    return [*there, *(1 / each for each in back)]


@lru_cache(maxsize=8)
def supplied_by(instructions: str) -> Supplied:
    """Those of "1 ng/mL = 2.5 nmol/L" and "there are 3 feet in a yard"."""
    text, factors = Text(instructions), {}
    for found in find_all(DEFINES, passages_of(text, measures_in(text), ())):
        one, other = measure(found, "one"), measure(found, "other")
        has_zero = one.unit.meanings[0].zero or other.unit.meanings[0].zero
        if one.figure.value and other.figure.value and not (has_zero or one.is_compound or other.is_compound):
            factors[one.unit, other.unit] = ratio(other.figure.value, one.figure.value)
            factors[other.unit, one.unit] = ratio(one.figure.value, other.figure.value)
    return factors
