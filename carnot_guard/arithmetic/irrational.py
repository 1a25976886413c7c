"""mpmath, behind one function. It is imported only when an expression needs it."""

from fractions import Fraction
from functools import cache
from typing import Any

import mpmath
from mpmath.libmp import to_rational

from carnot_guard.arithmetic.values import Exact, Undefined


def compute(function: str, arguments: tuple[Exact, ...], precision: int) -> Fraction:
    context = _context(precision)
    try:
        result = getattr(context, function)(*(context.mpf(a.numerator) / a.denominator for a in arguments))
    except ZeroDivisionError:
        raise Undefined from None
    if not isinstance(result, context.mpf) or not context.isfinite(result):
        raise Undefined
    return Fraction(*map(int, to_rational(result._mpf_)))


@cache
def _context(precision: int) -> Any:
    """Our own context: mpmath's global precision belongs to the application."""
    context = mpmath.MPContext()
    context.prec = precision
    return context
