"""Whether 1.200 is a little over one or a little over a thousand."""

import re
from typing import NamedTuple

_EITHER = re.compile(r"[.,](?<=\d[.,])\d{3}(?![.,]?\d|%)")
# Each opens with one class of character, which `re` skips to many times faster than it tries alternatives.
_ONLY_POINT = re.compile(
    r"""[.,$£₹](?: (?<=\d\.) (?:\d\d?|\d{4,}) (?![.,]?\d)   # 1.25
                 | (?<=0\.) (?<![\d.]0\.) \d                # 0.125
                 | (?<=\d,) \d{3},\d                        # 1,250,000
                 | (?<![.,]) (?<!R.) \d+,\d{3} )            # $1,250""",
    re.VERBOSE,
)
_ONLY_COMMA = re.compile(
    r"""[0-9](?: (?<![\d,(\[].) \d*+ (?:\.\d{3})* ,\d\d? (?![.,]?\d)   # 1.250,5
               | \.\d{3}\.\d{3} )                                    # 1.250.000""",
    re.VERBOSE,
)
_ENGLISH = re.compile(r"\b(?:the|what|is|and|how|of|to|for)\b", re.IGNORECASE)
_POINT_FIRST = re.compile(r'[\u0900-\u097f\u3040-\u9fff\uac00-\ud7af]|":|\\[a-z]')
"""Scripts and notations whose decimal mark is the point."""
_SAMPLE, _TELLING = 4_000, 50


class Mark(NamedTuple):
    sign: str
    is_sure: bool


_UNDISPUTED = Mark(".", True)


def decimal_mark_of(text: str, context: str = "") -> Mark:
    """The likelier decimal mark of a text, going by its other numbers, then by those of its context."""
    either = _EITHER.search(text)
    if either is None:
        return _UNDISPUTED
    sample, context = text[max(either.start() - _SAMPLE, 0) : either.end() + _SAMPLE], context[-_SAMPLE:]
    for evidence in (sample, context):
        point, comma = _ONLY_POINT.search(evidence), _ONLY_COMMA.search(evidence)
        if point or comma:
            return Mark("." if point else ",", not (point and comma) and evidence is sample)
    is_english = bool(_ENGLISH.search(sample) or (len(sample) < _TELLING and _ENGLISH.search(context)))
    if either[0][0] == ",":
        return Mark(".", is_english)
    is_continental = "€" in sample or not (is_english or _POINT_FIRST.search(sample))
    return Mark("," if is_continental else ".", False)
