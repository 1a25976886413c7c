"""The quantities that a question gives, each with the forms in which working may quote it."""

import re
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from carnot_guard.arithmetic.values import size_of
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.numbers import PARTS
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text

Kind = Literal["count", "money", "decimal", "percent", "fraction", "factor", "spelled", "one", "label"]

OPTIONAL = ("one", "label")
"""The kinds that a right answer need not calculate with."""
_MOST_GIVENS, _MOST_TOKENS = 14, 300
_MOST_LINES = 6
_NOT_PROSE = re.compile(r'[|^=FfSk<]|":')
"""Tables, formulas and records: an answer may rightly use few of their numbers, and bring its own."""

_FACTORS = {
    word: factor
    for factor, names in {
        2: "twice double doubled doubles doubling doppelt doble вдвое",
        3: "thrice triple tripled triples dreimal втрое",
        4: "quadruple quadrupled quadruples viermal",
    }.items()
    for word in names.split()
}
_HALVES = words("halb halbe hälfte mitad moitié половина половину")
_SPELLED = {
    word: value
    for value, names in enumerate(
        ("zwei dos deux два две", "drei tres trois три", "vier cuatro quatre четыре", "fünf cinco cinq пять"), 2
    )
    for word in names.split()
}
_IMPLIED = frozenset(
    {*_FACTORS, *_HALVES, *_SPELLED, "third", "quarter", "fourth", "fifth", "sixth", "eighth", "tenth", "dozen"}
)
_BEFORE_LABEL = words(
    "# no id order invoice ticket account room sku ref reference po page step question version number grade "
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
_AFTER_LABEL = words(
    "st nd rd th am pm o'clock decimal decimals january february march april june july august september october "
    "november december"
)
_COMPARING = words("as more the that what older faster longer")
_SMALLER_UNITS = {"cents": 100, "minutes": 60}


@dataclass(slots=True)
class Given:
    value: float
    forms: tuple[float, ...]
    """Its value, and what else may stand for it: 15% is also 0.15, 0.85, 1.15 and, monthly, 0.0125."""
    kind: Kind
    """A `label` is a year, a date, an id or a rank: it names something, and need not be calculated with."""
    first: int
    stop: int
    numerator: float = 1
    role: str = ""
    """How the working first uses it, as in `Move.roles`. Empty while it is unused."""
    used_as: float = 0

    def quote(self, question: Text) -> str:
        """As it is written: $12.50, 15%, or "twice"."""
        written = question.quote(self.first - (question.kinds[self.first - 1] == "c"), self.stop)[:40]
        return f'"{written}"' if written[0].isalpha() else written


def givens_of(text: Text) -> list[Given]:
    """In order. Empty unless the question is a short story with a few numbers in it."""
    kinds = text.kinds
    if text.count > _MOST_TOKENS or kinds.count("L", 0, text.count) > _MOST_LINES or _NOT_PROSE.search(kinds):
        return []
    givens: list[Given] = []
    for number in read_figures(text):
        first = number.first
        if givens and kinds[first - 1] == "/" and givens[-1].stop == first - 1 and number.places == 0 and number.face:
            above = givens.pop()
            givens.append(_share(above.value, size_of(number.face), above.first, number.stop))
        else:
            givens.append(_given(text, number))
    if "t" in kinds:
        givens += _times_and_ratios(text)
    if not _IMPLIED.isdisjoint(text.words):
        givens += [given for at, word in enumerate(text.words) if word in _IMPLIED and (given := _implied(text, at))]
        givens.sort(key=attrgetter("first"))
    return givens if len(givens) <= _MOST_GIVENS else []


def _given(text: Text, number: Figure) -> Given:
    face, first, stop = size_of(number.face), number.first, number.stop
    forms: tuple[float, ...]
    if number.percent:
        rest = abs(100 - face)
        forms = (face, round(face / 100, 9), round(rest / 100, 9), round(1 + face / 100, 9), rest, 100 + face)
        return Given(face, (*forms, 100 / face, round(face / 1200, 9)) if face else forms, "percent", first, stop)
    if number.places is None and face:
        return _share(size_of(number.face.numerator), size_of(number.face.denominator), first, stop)
    if number.scale != 1:
        whole = size_of(number.value)
        return Given(whole, (whole, face), "money" if number.currency else "count", first, stop)
    if number.currency:
        return Given(face, (face, round(face * 100, 6)) if number.places else (face,), "money", first, stop)
    if _is_label(text, first, stop, face):
        return Given(face, (face,), "label", first, stop)
    following = text.words[stop]
    if following == "times" and face > 1 and text.words[stop + 1] in _COMPARING:
        return Given(face, (face,), "factor", first, stop)
    forms = (face, face / _SMALLER_UNITS[following]) if following in _SMALLER_UNITS else (face,)
    kind: Kind = "one" if face == 1 else "spelled" if text.kinds[first] == "N" else "decimal" if face % 1 else "count"
    return Given(face, forms, kind, first, stop)


def _is_label(text: Text, first: int, stop: int, face: float) -> bool:
    kinds, gaps, before = text.kinds, text.gaps, text.words[first - 1]
    return (
        not face
        or before in _BEFORE_LABEL
        or text.words[stop] in _AFTER_LABEL
        or (face > 1900 and text.words[first].isdigit() and (face < 2100 or face > 9999) and face % 100 > 0)
        or (not gaps[first] and kinds[first - 1] in "wva-" and before.isascii())
        or (not gaps[stop] and kinds.startswith("-n", stop))
    )


def _times_and_ratios(text: Text) -> list[Given]:
    """10:45 and 7:13 look alike. Their parts may be used, and need not be."""
    return [
        Given(int(part), (int(part),), "label", at, at + 1)
        for at, word in enumerate(text.words)
        if text.kinds[at] == "t" and len(word) < 12
        for part in word.split(":")
    ]


def _implied(text: Text, at: int) -> Given | None:
    """A number that a word stands for: "twice", "a third of", "a dozen"."""
    word = text.words[at]
    if word in _FACTORS:
        return Given(_FACTORS[word], (_FACTORS[word],), "factor", at, at + 1)
    if word in _SPELLED:
        return Given(_SPELLED[word], (_SPELLED[word],), "spelled", at, at + 1)
    if word in _HALVES:
        return _share(1, 2, at, at + 1)
    if text.kinds[at - 1] != "a":
        return None
    if word == "dozen":
        return Given(12, (12,), "spelled", at, at + 1)
    return _share(1, PARTS[word], at, at + 1) if text.kinds[at + 1] in "og" else None


def _share(top: float, bottom: float, first: int, stop: int) -> Given:
    value = top / bottom
    forms = (value, bottom, round(value, 2), 100 * top / bottom, abs(bottom - top) / bottom, (bottom + top) / bottom)
    return Given(value, forms, "fraction", first, stop, top)
