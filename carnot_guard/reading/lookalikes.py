"""Dates, ranges, phone numbers and the like, which only look like subtraction or division."""

import re

from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression

_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/](?:19|20)\d\d|\d\d?/\d\d?/[1-3]\d"
_YEARS = r"(?:1[5-9]|20)\d\d[-–/](?:(?:1[5-9]|20)\d\d|\d\d)"
_PHONE_OR_CODE = r"(?:\d{3}-)?\d{3}-\d{4}|\d{3}-\d\d-\d{4}|\d{5}-\d{4}|\d+[-/]0\d+|0\d+[-/]\d+"
_IDIOM = r"24/7|50[-/]50|20/20"
_LOOKALIKE = re.compile(rf"(?<![\d.])(?:{_DATE}|{_YEARS}|{_PHONE_OR_CODE}|{_IDIOM})(?![\d.]\d|\d)")
_PAIR = k.pattern("NUMBER [MINUS SLASH] NUMBER")
_TRIPLE = k.pattern("NUMBER (?:MINUS NUMBER MINUS | SLASH NUMBER SLASH) NUMBER")


def is_lookalike(text: Text, side: Expression) -> bool:
    shape = text.kinds[side.first : side.stop].rstrip(k.UNIT)
    if len(shape) > 9:
        return False
    start, end = text.span(side.first, side.first + len(shape))
    if _PAIR.fullmatch(shape):
        return bool(_LOOKALIKE.fullmatch(text.lower, start, end)) and not _counts_down(text.lower[start:end])
    # A date or a phone number may have more around it: 2024-05-18 + 30 days.
    match = _LOOKALIKE.search(text.lower, start, end)
    return match is not None and (bool(_TRIPLE.match(shape)) or k.WORD in text.kinds[side.first : side.stop])


def _counts_down(written: str) -> bool:
    """2031-1987 is no range."""
    left, _, right = written.partition("-")
    return len(left) == len(right) == 4 and right.isdigit() and left > right
