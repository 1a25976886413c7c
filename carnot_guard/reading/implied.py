"""The numbers that a story gives without a numeral: "twice", "a third of", "a dozen", and the parts of 10:45."""

from collections.abc import Iterator
from fractions import Fraction
from operator import attrgetter

from carnot_guard.arithmetic.values import Exact
from carnot_guard.lexicon.numbers import FOREIGN_NUMBERS, MULTIPLES, PARTS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text

_ALONE: dict[str, Exact] = {**MULTIPLES, **FOREIGN_NUMBERS}
_AFTER_AN_ARTICLE: dict[str, Exact] = {"dozen": 12} | {
    word: Fraction(1, size) for word, size in PARTS.items() if word != "half" and not word.endswith("s")
}
_WORDS = frozenset({*_ALONE, *_AFTER_AN_ARTICLE})
_LONGEST_TIME = 11


def figures_with_implied(text: Text) -> list[Figure]:
    """Every number of a text, in order, whatever its role."""
    figures = read_figures(text)
    if k.CLOCK in text.kinds or not _WORDS.isdisjoint(text.vocabulary):
        figures += [
            Figure(value, 0 if value.denominator == 1 else None, text, at, at + 1, at + 1, word)
            for at, word in enumerate(text.words)
            if word in _WORDS or text.kinds[at] == k.CLOCK
            for value in _values_at(text, at)
        ]
        figures.sort(key=attrgetter("first"))
    return figures


def _values_at(text: Text, at: int) -> Iterator[Exact]:
    word = text.words[at]
    if word in _ALONE:
        yield _ALONE[word]
    elif word in _AFTER_AN_ARTICLE:
        if text.kinds[at - 1] == k.ARTICLE and (word == "dozen" or text.kinds[at + 1] in k.OF + k.GLUE):
            yield _AFTER_AN_ARTICLE[word]
    elif len(word) <= _LONGEST_TIME:
        yield from map(int, word.split(":"))
