"""The quantities that a question gives, each with the forms in which working may quote it."""

from dataclasses import dataclass
from typing import Literal

from carnot_guard.arithmetic.values import size_of
from carnot_guard.exchange import Question
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.numbers import MULTIPLES
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.roles import Role

Kind = Literal["count", "money", "decimal", "percent", "fraction", "factor", "spelled", "one", "label"]

OPTIONAL = ("one", "label")
"""The kinds that a right answer need not calculate with."""
_MOST_GIVENS, _MOST_TOKENS = 14, 300
_MOST_LINES = 6
_NOT_PROSE = k.pattern("[BAR CARET EQUALS FRAC FUNCTION SUPERSCRIPT CONSTANT RELATION] | QUOTE COLON")
"""Tables, formulas and records: an answer may rightly use few of their numbers, and bring its own."""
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
        written = question.quote(self.first - (question.kinds[self.first - 1] == k.CURRENCY), self.stop)[:40]
        return f'"{written}"' if written[0].isalpha() else written


def givens_of(question: Question) -> list[Given]:
    """In order. Empty unless the question is a short story with a few numbers in it."""
    text, kinds = question.text, question.text.kinds
    if text.count > _MOST_TOKENS or kinds.count(k.LINE, 0, text.count) > _MOST_LINES or _NOT_PROSE.search(kinds):
        return []
    givens: list[Given] = []
    for number in question.figures:
        is_under_a_slash = givens and kinds[number.first - 1] == k.SLASH and givens[-1].stop == number.first - 1
        if is_under_a_slash and number.places == 0 and number.face and givens[-1].kind != "label":
            above = givens.pop()
            givens.append(_share(above.value, size_of(number.face), above.first, number.stop))
        else:
            givens.append(_given(text, number))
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
        whole = number.size
        return Given(whole, (whole, face), "money" if number.currency else "count", first, stop)
    if number.currency:
        return Given(face, (face, round(face * 100, 6)) if number.places else (face,), "money", first, stop)
    if _is_label(text, number):
        return Given(face, (face,), "label", first, stop)
    following = text.words[stop]
    if number.digits in MULTIPLES or (following == "times" and face > 1 and text.words[stop + 1] in _COMPARING):
        return Given(face, (face,), "factor", first, stop)
    forms = (face, face / _SMALLER_UNITS[following]) if following in _SMALLER_UNITS else (face,)
    kind: Kind = "one" if face == 1 else "spelled" if number.digits[0].isalpha() else "decimal" if face % 1 else "count"
    return Given(face, forms, kind, first, stop)


def _is_label(text: Text, number: Figure) -> bool:
    """10:45 and 7:13 look alike. Their parts may be used, and need not be."""
    is_a_format = text.words[number.stop] in ("decimal", "decimals")
    return not number.face or is_a_format or text.kinds[number.first] == k.CLOCK or number.role is not Role.QUANTITY


def _share(top: float, bottom: float, first: int, stop: int) -> Given:
    value = top / bottom
    forms = (value, bottom, round(value, 2), 100 * top / bottom, abs(bottom - top) / bottom, (bottom + top) / bottom)
    return Given(value, forms, "fraction", first, stop, top)
