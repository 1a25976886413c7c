"""The numbers that we compute with."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction

Exact = int | Fraction


class Undefined(Exception):
    """The expression has no value that we can state: a free variable, a division by zero, a root of a negative."""


@dataclass(frozen=True, slots=True)
class Interval:
    """A value known only to lie between two bounds."""

    low: Exact
    high: Exact

    def __add__(self, other: Value) -> Interval:
        low, high = bounds(other)
        return Interval(self.low + low, self.high + high)

    def __mul__(self, other: Value) -> Interval:
        corners = [a * b for a in bounds(self) for b in bounds(other)]
        return Interval(min(corners), max(corners))

    def __neg__(self) -> Interval:
        return Interval(-self.high, -self.low)

    def __sub__(self, other: Value) -> Interval:
        return self + -other

    def __rsub__(self, other: Value) -> Interval:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__


Value = int | Fraction | Interval


def bounds(value: Value) -> tuple[Exact, Exact]:
    return (value.low, value.high) if isinstance(value, Interval) else (value, value)


def middle(value: Value) -> Exact:
    return Fraction(value.low + value.high, 2) if isinstance(value, Interval) else value


def magnitude(value: Exact) -> Exact:
    return -value if value.numerator < 0 else value


def around(value: Exact, radius: Exact) -> Value:
    return Interval(value - radius, value + radius) if radius else value


def overlap(a: Value, b: Value) -> bool:
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    return a_low <= b_high and b_low <= a_high


def divide(a: Value, b: Value) -> Value:
    if isinstance(b, Interval):
        if b.low <= 0 <= b.high:
            raise Undefined
        return Interval(ratio(1, b.high), ratio(1, b.low)) * a
    return a * ratio(1, b) if isinstance(a, Interval) else ratio(a, b)


def ratio(a: Exact, b: Exact) -> Exact:
    """`a / b`, as an `int` where it is whole: integers are many times faster than fractions."""
    if not b:
        raise Undefined
    top, bottom = a.numerator * b.denominator, a.denominator * b.numerator
    return Fraction(top, bottom) if top % bottom else top // bottom


def times_apart(a: Value, b: Value) -> Exact:
    """How many times the larger is the smaller."""
    low, high = sorted((magnitude(middle(a)), magnitude(middle(b))))
    return ratio(high, low) if low else high + 1


def power_of_ten(exponent: int) -> Exact:
    whole: int = 10 ** abs(exponent)
    return whole if exponent >= 0 else Fraction(1, whole)


def bits(value: Value) -> int:
    """The size of a value as stored."""
    if isinstance(value, Interval):
        return max(bits(value.low), bits(value.high))
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def show(value: Value, digits: int = 15) -> str:
    """A whole number or a finite decimal in full, anything else to `digits` significant digits."""
    if type(value) is int and value.bit_length() < 2000:
        return str(value)
    exact = value if not isinstance(value, Interval) else 0 if overlap(value, 0) else middle(value)
    # Decimal, unlike str, converts integers of any length.
    top, bottom = Decimal(exact.numerator), Decimal(exact.denominator)
    if exact.denominator == 1:
        return f"{top:f}"
    finite = 10**40 % exact.denominator == 0 and not isinstance(value, Interval)
    context = Context(prec=max(top.adjusted() - bottom.adjusted(), 0) + (45 if finite else digits))
    decimal = context.divide(top, bottom).normalize(context)
    return f"{decimal:f}" if decimal.adjusted() > -12 else f"{decimal:e}"


HUGE = 10**18


def size_of(value: Exact) -> float:
    """The magnitude, quick to hash and safe to mix with floats. Past `HUGE`, all are alike."""
    if type(value) is int:
        return abs(value) if -HUGE < value < HUGE else HUGE
    top, bottom = abs(value.numerator), value.denominator
    return top / bottom if top.bit_length() - bottom.bit_length() < 60 else HUGE
