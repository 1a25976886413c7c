"""The words that label a figure, in a form in which two texts can be compared."""

import re

from carnot_guard.lexicon.calendar import MONTH_NAMES
from carnot_guard.lexicon.cues import FUNCTION_WORDS

_LABEL = re.compile(
    r"""[^\W\d_][^\W_]*+                                                   # a word
      | (?<![\d.,$]) (?:(?:19|20)\d\d|\d{6,}+) (?![.,]?\d|[^\W\d])         # a year or an id
      | (?<!\d) \d++ (?:% | -?[^\W\d_][^\W_]*+)                            # 15%, 32gb, 3-year""",
    re.VERBOSE,
)
_ISO_MONTH = re.compile(r"-(?<=20\d\d-)(0[1-9]|1[0-2])(?![-\d])")


def labels_in(text: str) -> frozenset[str]:
    """Its content words in the singular, with its years, its ids and sizes such as 32GB. 2026-08 is also August."""
    text = text.lower().replace("fy20", " 20")
    found = set(_LABEL.findall(text)) - FUNCTION_WORDS
    if "-" in text:
        found.update(MONTH_NAMES[int(month) - 1] for month in _ISO_MONTH.findall(text))
    return frozenset([word.removesuffix("s") for word in found])


def is_an_id(label: str) -> bool:
    """Whether a label names one thing only, as a year or a flight number does and a size does not."""
    return (label[-1:].isdigit() and len(label) > 3) or (sum(map(str.isdigit, label[1:])) > 1 and len(label) > 5)
