"""How a word list is written down."""

import re


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(*cues: str, then: str = "") -> re.Pattern[str]:
    """A pattern for any of the cues at the start of a word."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(cues)}){then}")
