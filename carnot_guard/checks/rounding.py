"""When a stated value is close enough: rounded or cut off at the digits shown, and never by a flat tolerance."""

from fractions import Fraction

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Exact, Interval, Value, bounds, divide, magnitude, power_of_ten

_FLOAT_DIGITS = 15
_FLOAT_ERROR = Fraction(1, 10**14)
_HAIR = 100  # bits
_THIRDS_AND_SIXTHS = frozenset({"33", "66", "67", "17", "83"})


def shows(stated: Number, true: Value, *, approximate: bool = False, upward: bool = False) -> bool:
    """Whether `stated` is `true`, to the digits shown. `upward` also allows rounding up, as for whole boxes."""
    value = stated.value
    if value == true:
        return True
    step = coarsest_step(stated) if approximate else stated.step
    if (
        stated.places
        and len(stated.digits) > _FLOAT_DIGITS
        and stated.places > 0
        and len(significant_digits(stated)) >= _FLOAT_DIGITS
    ):
        step = max(step, magnitude(value) * _FLOAT_ERROR)  # a float pasted from a program
    return rounds_to(value, step, true, upward=upward or approximate)


def rounds_to(value: Exact, step: Exact, true: Value, *, upward: bool = False) -> bool:
    low, high = bounds(true)
    above, under = _steps(value, high, step), _steps(low, value, step)
    if value.numerator < 0 or (not value and high < 0):
        above, under = under, above  # truncation is towards zero
    if under[0] > 0:
        # The bounds on √2 × √2 start a hair under 2, which does not make 1 its truncation.
        return under[0] < under[1] - (under[1] >> _HAIR if low is not high else 0)
    return above[0] <= 0 or (above[0] < above[1] if upward else 2 * above[0] <= above[1])


def _steps(a: Exact, b: Exact, step: Exact) -> tuple[int, int]:
    """(a - b) / step as an unreduced fraction, which is many times quicker to make than a `Fraction`."""
    top = a.numerator * b.denominator - b.numerator * a.denominator
    return top * step.denominator, a.denominator * b.denominator * step.numerator


def significant_digits(number: Number) -> str:
    return "".join(filter(str.isdigit, number.digits.partition("e")[0])).lstrip("0")


def coarsest_step(number: Number) -> Exact:
    """The step if trailing zeros are only padding: "about 30,000"."""
    digits = significant_digits(number)
    step = number.step
    return step * power_of_ten(len(digits) - len(digits.rstrip("0"))) if digits else step


def unrounded(number: Number, *, coarse: bool = False) -> Value:
    """Every value that rounds or truncates to the number."""
    value, step = number.value, coarsest_step(number) if coarse else number.step
    half = Fraction(step, 2)
    if not step:
        return value
    return Interval(value - half, value + step) if value >= 0 else Interval(value - step, value + half)


def looks_rounded(number: Number) -> bool:
    """0.33 and 41.67 are usually rounded; 0.5, 12 and 103.50 are usually exact."""
    digits = significant_digits(number)
    if not number.places:
        return number.percent and digits in _THIRDS_AND_SIXTHS
    if number.scale > 1 or number.places < 0 or "e" in number.digits:
        return True
    if (number.places == 2 and digits.endswith(("00", "50"))) or (len(digits) == 3 and digits.endswith(("5", "0"))):
        return False
    return len(digits) > 2 or number.places > 2 or digits in _THIRDS_AND_SIXTHS


def in_terms_of(stated: Number, true: Value) -> Value:
    """`true` as it would stand in the number's place, before its percent sign or scale word."""
    return divide(true, stated.scaled(1))
