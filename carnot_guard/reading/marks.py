"""Whether 1.200 is a little over one or a little over a thousand."""

import re
from copy import copy

from carnot_guard.reading.lexer import Text

_EITHER = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![.,]?\d|(?<=\.\d{3})%)")
_ONLY_POINT = re.compile(r"\d\.(?:\d\d?|\d{4,})(?![.,]?\d)|(?<![\d.])0\.\d|\d,\d{3},\d|(?<!r)[$£₹]\d+,\d{3}")
_ONLY_COMMA = re.compile(r"\d,\d\d?(?![.,]?\d)|\d\.\d{3}\.\d{3}")


def under_each_mark(text: Text) -> list[Text]:
    """The text under each decimal mark that it may be using, the likelier first."""
    either = None if text.decimal_mark else _EITHER.search(text.lower)
    if either is None:
        return [text]
    point, comma = _ONLY_POINT.search(text.lower), _ONLY_COMMA.search(text.lower)
    if point and not comma:
        return [text]
    other = copy(text)
    other.decimal_mark = ","
    if comma and not point:
        return [other]
    return [other, text] if either[1] == "." and not point else [text, other]
