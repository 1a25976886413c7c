"""The words that label a figure, in a form in which two texts can be compared."""

import re

from carnot_guard.lexicon.cues import FUNCTION_WORDS

_WORD = re.compile(r"[^\W\d_]+\d*|(?<![\d.,$])(?:(?:19|20)\d\d|\d{6,})(?![.,]?\d)")


def labels_in(text: str) -> frozenset[str]:
    """Its content words in the singular, with its years and ids."""
    found = set(_WORD.findall(text.lower().replace("fy20", " 20"))) - FUNCTION_WORDS
    return frozenset([word.removesuffix("s") for word in found])
