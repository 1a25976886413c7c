"""The quantities that a question gives, each with the forms in which working may quote it."""

from dataclasses import dataclass

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Exact
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.quantities import numbers_of
from carnot_guard.reading.vocabulary import PARTS, words

MOST_GIVENS = 14
"""A question with more numbers is a table or a document, of which an answer rightly uses few."""
HUGE = 1e18

_FACTORS = {
    word: factor
    for factor, names in {
        2: "twice double doubled doubles doubling doppelt doble deux dos zwei вдвое",
        3: "thrice triple tripled triples dreimal trois tres drei втрое",
        4: "quadruple quadrupled quadruples",
    }.items()
    for word in names.split()
}
_SHARES = {word: PARTS[word] for word in ("third", "quarter", "fourth", "fifth", "sixth", "eighth", "tenth")}
_IMPLIED = frozenset({*_FACTORS, *_SHARES, "dozen"})
_LABELS = words(
    "# no id order invoice ticket account room sku ref reference po page step question item unit version number "
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
_ORDINAL_ENDS = words("st nd rd th am pm")


@dataclass(slots=True)
class Given:
    value: float
    forms: tuple[float, ...]
    """Its value, and what else may stand for it: 15% is also 0.15, 0.85 and 1.15."""
    kind: str
    """One of: count, money, decimal, percent, fraction, factor, spelled, label."""
    first: int
    stop: int


def size_of(value: Exact) -> float:
    """The magnitude as a float, which is quick to hash. Past `HUGE`, all are alike."""
    top, bottom = abs(value.numerator), value.denominator
    return top / bottom if top.bit_length() - bottom.bit_length() < 60 else HUGE


def givens_of(text: Text) -> list[Given]:
    """In order. Empty for a question with too many numbers to follow."""
    if text.kinds.count("n") > 2 * MOST_GIVENS or text.count > 600:
        return []
    givens: list[Given] = []
    stop = 0
    numbers = numbers_of(text)
    for at, number in enumerate(numbers):
        if number.first >= stop:
            below = numbers[at + 1] if text.kinds.startswith("/n", number.stop) and at + 1 < len(numbers) else None
            givens.append(_fraction(number, below) if below and below.face else _given(text, number))
            stop = givens[-1].stop
    for word in _IMPLIED.intersection(text.words):
        at = text.words.index(word)
        if word in _FACTORS:
            givens.append(Given(_FACTORS[word], (_FACTORS[word], 1 / _FACTORS[word]), "factor", at, at + 1))
        elif text.kinds[at - 1] == "a" and word == "dozen":
            givens.append(Given(12, (12,), "spelled", at, at + 1))
        elif text.kinds[at - 1] == "a" and text.kinds[at + 1] == "o":
            givens.append(_share(1, _SHARES[word], at, at + 1))
    givens.sort(key=_position)
    return givens if len(givens) <= MOST_GIVENS else []


def _position(given: Given) -> int:
    return given.first


def _given(text: Text, number: Number) -> Given:
    face, first, stop = size_of(number.face), number.first, number.stop
    if number.percent:
        rest = abs(100 - face)
        forms = (face, round(face / 100, 9), round(rest / 100, 9), round(1 + face / 100, 9), rest, 100 + face)
        return Given(face, (*forms, 100 / face) if face else forms, "percent", first, stop)
    if number.places is None and face < HUGE and number.face.denominator < HUGE:
        return _share(abs(number.face.numerator), number.face.denominator, first, stop)
    if number.scale != 1:
        return Given(face * number.scale, (face * number.scale, face), "count", first, stop)
    if text.kinds[first] == "N":
        return Given(face, (face,), "spelled" if face != 1 else "label", first, stop)
    if number.currency:
        return Given(face, (face, round(face * 100, 6)) if number.places else (face,), "money", first, stop)
    following = text.words[stop]
    if _is_label(text, first, stop, face):
        return Given(face, (face,), "label", first, stop)
    if following in ("cents", "minutes"):
        return Given(face, (face, face / (100 if following == "cents" else 60)), "count", first, stop)
    return Given(face, (face,), "decimal" if number.places else "count", first, stop)


def _is_label(text: Text, first: int, stop: int, face: float) -> bool:
    """A year, a date, an id or a rank: it names something, and need not be calculated with."""
    kinds, gaps = text.kinds, text.gaps
    return (
        text.words[first - 1] in _LABELS
        or text.words[stop] in _ORDINAL_ENDS
        or (1900 < face < 2100 and face != 2000 and len(text.words[first]) == 4)
        or (not gaps[first] and kinds[first - 1] in "wva-" and text.words[first - 1].isascii())
        or (kinds.startswith("-n", stop) and not gaps[stop])
    )


def _fraction(above: Number, below: Number) -> Given:
    return _share(size_of(above.face), size_of(below.face) or 1, above.first, below.stop)


def _share(top: float, bottom: float, first: int, stop: int) -> Given:
    value = top / bottom
    forms = (value, bottom, round(value, 2), round(100 * value, 6), abs(bottom - top) / bottom, (bottom + top) / bottom)
    return Given(value, forms, "fraction", first, stop)
