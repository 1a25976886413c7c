"""Dates, ranges, phone numbers and the like, which only look like subtraction or division."""

import re

from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression

_LOOKALIKE = re.compile(
    r"""(?<![\d.])(?:
        \d{4}([-/])\d\d?\1\d\d? | \d\d?([-/])\d\d?\2(?:19|20)\d\d | \d\d?/\d\d?/[1-3]\d  # dates
      | (?:1[5-9]|20)\d\d[-–/](?:(?:1[5-9]|20)\d\d|\d\d)                                 # years
      | \d{3}-\d{4} | \d{3}-\d\d-\d{4} | \d{5}-\d{4}                                     # phone numbers and codes
      | \d+[-/]0\d+ | 0\d+[-/]\d+                                                        # padded with zeros
      | 24/7 | 50[-/]50 | 20/20
    )(?![\d.]\d|\d)""",
    re.VERBOSE,
)


def is_lookalike(text: Text, side: Expression) -> bool:
    start, end = text.span(side.first, side.stop)
    if end - start > 200 or not {"-", "/"}.issuperset(set(text.kinds[side.first : side.stop]) & set("+-*/^v")):
        return False
    return any(not _counts_down(match[0]) for match in _LOOKALIKE.finditer(text.lower, start, end))


def _counts_down(written: str) -> bool:
    """2031-1987 is no range."""
    left, _, right = written.partition("-")
    return len(left) == len(right) == 4 and right.isdigit() and left > right
