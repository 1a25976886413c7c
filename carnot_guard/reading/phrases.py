"""The grammar's worded forms: "divided by", "the sum of 3 and 4", "subtract 5 from 12"."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from carnot_guard.arithmetic.tree import Call, Fold, Node
from carnot_guard.lexicon.grammar import WORDED_OPERATORS
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.numbers import ORDINAL_ENDINGS, ORDINALS
from carnot_guard.reading import kinds as k
from carnot_guard.reading import notation
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.notation import FRACTION, POWER, PRODUCT, SUM

if TYPE_CHECKING:
    from carnot_guard.reading.parser import Parser

_OF = words("de von di от")
OPENS_OPERATOR = _OF | {"@", *(phrase[0] for phrase in WORDED_OPERATORS)}
"""Plain words elsewhere, and operators only between two numbers."""
_AMOUNT = k.NUMBER + k.CURRENCY
_MULTIPLIED = _AMOUNT + k.SPELLED + k.OPEN
_FRACTIONS = (k.FRACTION, k.FRACTION + k.CLOSE, k.NUMBER + k.CLOSE + k.OPEN + k.NUMBER + k.CLOSE)
"""How 3/4, (3/4) and \\frac{3}{4} end."""


def operator(parser: Parser, left: Node) -> tuple[str, int, int]:
    """The operator in words at `at`, how tightly it binds (0 if there is none) and where its right operand starts."""
    at, words = parser.at, parser.words
    word = words[at]
    for length in (2, 1):
        if sign := WORDED_OPERATORS.get(tuple(words[at : at + length])):
            return sign, SUM if sign in "+-" else PRODUCT, at + length
    if parser.kinds[at] == k.CURRENCY or word == "@":  # 120 mugs at $6.35
        return "*", PRODUCT if word == "@" or words[at - 1] == "at" else 0, at + (word == "@")
    if word in _OF and isinstance(left, Figure) and left.percent:
        return "of", PRODUCT, at + 1
    if word == "over" and not (isinstance(left, Figure) and (left.unit or left.currency or left.percent)):
        return "/", FRACTION, at + 1
    if word in ("of", "off") and _is_share(parser, left, word):
        at += 1 + (word == "off" and words[at + 1] == "of")
        return word, PRODUCT, at + (words[at] == "the" and parser.kinds[at + 1] in _AMOUNT)
    at += word == "raised"
    if words[at] == "to":
        at += 1 + (words[at + 1] == "the")
        if words[at] == "power":
            return "^", POWER, at + 1 + (words[at + 1] == "of")
        if word == "raised" or words[at] in ORDINALS or (words[at - 1] == "the" and words[at + 1] in ORDINAL_ENDINGS):
            return "^", POWER, at
    return "", 0, at


def close_power(parser: Parser) -> None:
    parser.at += parser.words[parser.at] == "power"


def _is_share(parser: Parser, left: Node, word: str) -> bool:
    """Only a share takes "of": 20% of 50 and 3/4 of 8, not 3 of 8."""
    if isinstance(left, Figure) and (left.percent or word == "off"):
        return left.percent and not left.unit
    if isinstance(left, Figure) and (left.places is None or 0 < left.face < 1):
        return not left.unit
    return word == "of" and parser.kinds.endswith(_FRACTIONS, 0, parser.at)


def worded(parser: Parser) -> Node | None:
    """A phrase that stands for an operand, if one starts here."""
    words = parser.words
    parser.at += words[parser.at] == "the"
    word = words[parser.at]
    if word in ORDINALS and (words[parser.at + 1] == "root" or words[parser.at - 2] == "to"):
        parser.at += 1
        degree = parser.constant(ORDINALS[word])
        return _root(parser, degree) if words[parser.at] == "root" else degree
    if word not in _PHRASES:
        return notation.symbolic(parser) if notation.is_symbolic(parser) else None
    parser.at += 1
    return _PHRASES[word](parser)


def _skip(parser: Parser, *optional: str) -> bool:
    found = parser.words[parser.at] in optional
    parser.at += found
    return found


def _fold(sign: str, items: list[Node]) -> Node | None:
    if len(items) == 1 and isinstance(items[0], Fold) and all(step == sign for step, _ in items[0].steps):
        return items[0]  # the sum of 3 + 5
    return Fold(items[0], [(sign, item) for item in items[1:]]) if len(items) > 1 else None


def _of_list(sign: str, *links: str) -> Callable[[Parser], Node | None]:
    """ "add 3, 4 and 5", "add 3 to 4"."""

    def read(parser: Parser) -> Node | None:
        items = notation.listed(parser)
        if items and _skip(parser, *links):
            other = parser.expression(0)
            if other is None:
                return None
            parser.ambiguous |= isinstance(other, Fold) and parser.kinds[parser.at] == k.EQUALS
            items = [other, *items] if sign == "+" else [*items, other]
        return _fold(sign, items)

    return read


def _pair(parser: Parser, *links: str) -> tuple[Node, Node] | None:
    _skip(parser, "of", "between", "when")
    first = parser.expression(0)
    _skip(parser, "is")
    if first is None or not _skip(parser, *links):
        return None
    _skip(parser, "by")
    second = parser.expression(0)
    parser.ambiguous |= isinstance(second, Fold) and parser.kinds[parser.at] == k.EQUALS  # divide 40 by 2 × 2 = 4
    return (first, second) if second else None


def _subtract(parser: Parser) -> Node | None:
    first = parser.expression(0)
    taken_from = first is not None and parser.words[parser.at - 1] == "from"  # read as the number's unit
    second = parser.expression(0) if taken_from or _skip(parser, "from", "off") else None
    return Fold(second, [("-", first)]) if first and second else None


def _divide(parser: Parser) -> Node | None:
    pair = _pair(parser, "by", "and")
    return Fold(pair[0], [("/", pair[1])]) if pair else None


def _difference(parser: Parser) -> Node | None:
    pair = _pair(parser, "and")
    return Call("abs", [Fold(pair[0], [("-", pair[1])])]) if pair else None


def _remainder(parser: Parser) -> Node | None:
    start = parser.at
    pair = _pair(parser, "divided")
    if pair is None:  # the remainder of 17 / 5, the remainder when you divide 17 by 5
        parser.at = start
        for filler in (("of", "when", "after", "from"), ("you", "we")):
            _skip(parser, *filler)
        division = parser.expression(0)
        if not isinstance(division, Fold) or division.steps[-1][0] != "/":
            return None
        pair = Fold(division.head, division.steps[:-1]), division.steps[-1][1]
    return Fold(pair[0], [("mod", pair[1])])


def _mean(parser: Parser) -> Node | None:
    items = notation.listed(parser)
    total = _fold("+", items)
    return Fold(total, [("/", parser.constant(len(items)))]) if total and len(items) > 1 else None


def _median(parser: Parser) -> Node | None:
    items = notation.listed(parser)
    return Call("median", items) if len(items) > 2 else None


def _root(parser: Parser, degree: Node) -> Node | None:
    parser.at += 1
    _skip(parser, "of")
    radicand = parser.expression(PRODUCT)
    return Call("root", [radicand, degree]) if radicand else None


def _power_or_root(degree: int) -> Callable[[Parser], Node | None]:
    def read(parser: Parser) -> Node | None:
        if parser.words[parser.at] == "root":
            return _root(parser, parser.constant(degree))
        base = parser.expression(PRODUCT) if _skip(parser, "of") else None
        return Fold(base, [("^", parser.constant(degree))]) if base else None

    return read


def _multiple(factor: int) -> Callable[[Parser], Node | None]:
    def read(parser: Parser) -> Node | None:
        _skip(parser, "of")
        operand = parser.expression(SUM) if parser.kinds[parser.at] in _MULTIPLIED else None
        return Fold(parser.constant(factor), [("*", operand)]) if operand else None

    return read


def _named(name: str, *wording: tuple[str, ...]) -> Callable[[Parser], Node | None]:
    def read(parser: Parser) -> Node | None:
        return notation.function(parser, name) if all(_skip(parser, *word) for word in wording) else None

    return read


_GCD = _named("gcd", ("common",), ("divisor", "factor", "denominator"))
_LCM = _named("lcm", ("common",), ("multiple",))
_PHRASES: dict[str, Callable[[Parser], Node | None]] = {
    **dict.fromkeys(("sum", "total", "add", "adding"), _of_list("+", "to", "with")),
    **dict.fromkeys(("product", "multiply", "multiplying"), _of_list("*", "by", "with")),
    **dict.fromkeys(("subtract", "subtracting", "take", "taking", "knock"), _subtract),
    **dict.fromkeys(("quotient", "divide", "dividing"), _divide),
    **dict.fromkeys(("average", "mean"), _mean),
    **dict.fromkeys(("twice", "double"), _multiple(2)),
    **dict.fromkeys(("greatest", "highest"), _GCD),
    **dict.fromkeys(("least", "lowest"), _LCM),
    "raise": lambda parser: parser.expression(0),
    "triple": _multiple(3),
    "difference": _difference,
    "remainder": _remainder,
    "left": lambda parser: _remainder(parser) if _skip(parser, "over") else None,
    "median": _median,
    "square": _power_or_root(2),
    "cube": _power_or_root(3),
    "natural": _named("ln", ("log", "logarithm")),
    "absolute": _named("abs", ("value",)),
}
