"""Powers and named functions. Each bounds the size of its result before computing it."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import product

from carnot_guard import limits
from carnot_guard.arithmetic.values import (
    Exact,
    Interval,
    Undefined,
    Value,
    bits,
    bounds,
    divide,
    magnitude,
    middle,
    ratio,
)
from carnot_guard.limits import Budget, LimitExceeded

PRECISION = 256
"""Bits to which an irrational is computed: about 77 digits."""

_NOISE = Fraction(1, 2 ** (PRECISION - 24))
_ANGLE_BITS = 100
_LONGEST_FRACTION = 4_000  # bits
TRIGONOMETRY = frozenset({"sin", "cos", "tan", "sec", "csc", "cot"})
INVERSE_TRIGONOMETRY = frozenset({"asin", "acos", "atan"})


def too_large() -> LimitExceeded:
    return LimitExceeded(f"the limit of {limits.RESULT_DIGITS:,} digits in a result")


def power(base: Value, exponent: Value, budget: Budget) -> Value:
    if base in (0, 1, -1) and not isinstance(exponent, Interval) and exponent.denominator == 1:
        if base == 0 and exponent <= 0:
            raise Undefined
        return base if exponent % 2 or base == 0 else 1
    reach = max(map(magnitude, bounds(exponent)))
    if reach > 2**40 or reach * max(abs(_log2(end)) for end in bounds(base)) > limits.RESULT_BITS:
        raise too_large()
    if isinstance(exponent, Interval) or exponent.denominator != 1:
        if middle(base) < 0 and not isinstance(exponent, Interval) and exponent.denominator % 2:
            return power(-base, exponent, budget) * (-1 if exponent.numerator % 2 else 1)
    elif not isinstance(base, Interval) and bits(base) * reach <= _exact_bits(base):
        whole: Exact = base ** abs(exponent.numerator)
        return whole if exponent >= 0 else ratio(1, whole)
    return _approximate("power", [base, exponent], budget)


def _exact_bits(base: Exact) -> int:
    """Years of daily interest make a fraction with thousands of digits, where close bounds do as well."""
    return 2 * limits.RESULT_BITS if base.denominator == 1 else _LONGEST_FRACTION


def apply(function: str, arguments: list[Value], budget: Budget) -> Value:
    if function in _ALGEBRAIC:
        return _ALGEBRAIC[function](arguments)
    if function in _ON_INTEGERS:
        return _on_integers(function, [_whole(argument) for argument in arguments], budget)
    if function == "root":
        return _root(arguments[0], _whole(arguments[1]), budget)
    if function == "exp":
        return power(_approximate("e", [], budget), arguments[0], budget)
    if function in TRIGONOMETRY and abs(middle(arguments[0])) > 2**_ANGLE_BITS:
        raise Undefined
    return _approximate(function, arguments, budget)


def _median(values: list[Value]) -> Value:
    ordered = sorted(values, key=middle)
    return divide(ordered[len(values) // 2] + ordered[(len(values) - 1) // 2], 2)


_ALGEBRAIC: dict[str, Callable[[list[Value]], Value]] = {
    "neg": lambda values: -values[0],
    "abs": lambda values: -values[0] if middle(values[0]) < 0 else values[0],
    "floor": lambda values: math.floor(bounds(values[0])[1]),
    "ceil": lambda values: math.ceil(bounds(values[0])[0]),
    "round": lambda values: divide(math.floor(middle(values[0] * values[1]) + Fraction(1, 2)), values[1]),
    "min": lambda values: min(values, key=middle),
    "max": lambda values: max(values, key=middle),
    "median": _median,
}
_ON_INTEGERS = frozenset({"factorial", "choose", "gcd", "lcm"})


def _on_integers(function: str, numbers: list[int], budget: Budget) -> int:
    size = sum(number.bit_length() for number in numbers)
    budget.spend((size >> 9) ** 2)
    if function == "gcd":
        return math.gcd(*numbers)
    if function == "lcm":
        if size > limits.RESULT_BITS:
            raise too_large()
        return math.lcm(*numbers)
    if min(numbers) < 0:
        raise Undefined
    n = numbers[0]
    factors = n if function == "factorial" else min(numbers[1], abs(n - numbers[1]))
    if factors * (n.bit_length() - 2) > limits.RESULT_BITS:
        raise too_large()
    return math.factorial(n) if function == "factorial" else math.comb(n, numbers[1])


def _root(value: Value, degree: int, budget: Budget) -> Value:
    if degree == 2 and not isinstance(value, Interval) and value >= 0:
        # Integer square roots keep perfect squares exact, and spare the common case the import of mpmath.
        square, bottom = value.numerator * value.denominator << 2 * PRECISION, value.denominator << PRECISION
        budget.spend(10 + (square.bit_length() >> 9) ** 2)
        top = math.isqrt(square)
        return ratio(top, bottom) if top * top == square else Interval(ratio(top, bottom), ratio(top + 1, bottom))
    return power(value, ratio(1, degree), budget)


def _approximate(function: str, arguments: list[Value], budget: Budget) -> Value:
    if (key := (function, *arguments)) not in budget.paid_for:
        budget.paid_for[key] = _bounds_on(function, arguments, budget)
    result: Value = budget.paid_for[key]
    return result


def _bounds_on(function: str, arguments: list[Value], budget: Budget) -> Interval:
    """Bounds on a function that is monotonic across its (narrow) arguments."""
    from carnot_guard.arithmetic.irrational import compute

    corners = list(product(*({*bounds(argument)} for argument in arguments)))
    budget.spend(150 * len(corners))
    results = [compute(function, corner, PRECISION) for corner in corners]
    low, high = min(results), max(results)
    # sin(π) is 0 give or take the error in π, which no relative margin covers.
    size = max(-low, high, Fraction(function in TRIGONOMETRY))
    noise = _NOISE * size
    if function in TRIGONOMETRY and size > 2**_ANGLE_BITS:
        raise Undefined
    return Interval(low - noise, high + noise)


def _whole(value: Value) -> int:
    if isinstance(value, Interval) or value.denominator != 1:
        raise Undefined
    return value.numerator


def _log2(value: Exact) -> float:
    return math.log2(abs(value.numerator)) - math.log2(value.denominator) if value else 0.0
