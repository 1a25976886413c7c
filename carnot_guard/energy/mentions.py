"""Every number in a response, as a magnitude, found without a loop over its other tokens."""

import re
from itertools import compress

from carnot_guard.arithmetic.values import size_of
from carnot_guard.lexicon.numbers import CARDINALS, FRACTIONS
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.numerals import read_digits

_IS_NUMBER = bytes(kind in b"nN" for kind in range(256))
_NUMBERINGS = ("Ln.", "Ln)", "wn:")
"""The number of a list item or of a step is no quantity."""
_COMMON: dict[str, float] = {
    **{str(value): value for value in range(1001)},
    **CARDINALS,
    **{word: float(value) for word, value in FRACTIONS.items()},
    "half": 0.5,
}
_PLAIN = re.compile(r"(?:[0-9]{1,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.[0-9]{1,18})?")


def mentions_in(text: Text) -> tuple[list[str], list[float]]:
    """The tokens that are numbers, and their values. Digits that cannot be read count as 0."""
    kinds = text.kinds
    for numbering in _NUMBERINGS:
        kinds = kinds.replace(numbering, "L#.")
    tokens = list(compress(text.words, kinds.encode().translate(_IS_NUMBER)))
    common, mark = _COMMON.get, text.decimal_mark
    return tokens, [common(token) or _value_of(token, mark) for token in tokens]


def _value_of(token: str, decimal_mark: str) -> float:
    if decimal_mark != "," and _PLAIN.fullmatch(token):
        return float(token.replace(",", ""))
    digits = (
        read_digits(token, decimal_mark) if len(token) < 25 and not token[0].isalpha() and "e" not in token else None
    )
    return size_of(digits[0]) if digits else 0
