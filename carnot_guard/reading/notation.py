"""The grammar's symbolic forms: brackets, fractions, roots and functions."""

from __future__ import annotations

import re
import unicodedata
from typing import TYPE_CHECKING

from carnot_guard.arithmetic.tree import Call, Fold, Node
from carnot_guard.arithmetic.values import ratio
from carnot_guard.lexicon.grammar import FUNCTIONS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import with_unit

if TYPE_CHECKING:
    from carnot_guard.reading.parser import Parser

SUM, PRODUCT, FRACTION, SIGN, POWER = 1, 2, 3, 4, 6
"""How tightly each kind of operator binds."""

VARIADIC = frozenset({"gcd", "lcm", "min", "max"})
_ROUNDING_BRACKETS = {"lfloor": "floor", "⌊": "floor", "lceil": "ceil", "⌈": "ceil"}
_SUFFIX = k.PERCENT + k.SCALE
_UNIT_OR_SUFFIX = k.WORD + k.CURRENCY + _SUFFIX
_SYMBOLIC = k.CONSTANT + k.FRAC + k.BAR + k.FUNCTION
_PLAIN_FRAC = k.FRAC + 2 * (k.OPEN + k.NUMBER + k.CLOSE)
_JOINS_AN_ARGUMENT = k.SLASH + k.CONSTANT + k.LETTER
_CITATIONS = re.compile(r"(?: ?\[\^?\d{1,3}(?:(?:[–-]|, ?)\d{1,3}){0,5}\]){1,9}")
_OPENS_A_SUM = k.pattern("OPEN (?= [^CLOSE]{1,12} [PLUS MINUS TIMES SLASH] )")
_GOES_ON = k.pattern("LINE{0,3} EQUALITY | OPERATOR [NUMBER CURRENCY OPEN]")
_OPENS_A_LIST = k.COLON + k.LINE
_OPENS_AN_ITEM = k.NUMERAL + k.CURRENCY + k.OPEN + k.MINUS + k.FRAC + k.FUNCTION


def bracketed(parser: Parser) -> Node | None:
    opening = parser.at
    parser.at += 1
    node = parser.expression(0)
    if node is None or parser.kinds[parser.at] != k.CLOSE:
        return None
    parser.at += 1
    if parser.at == opening + 3 and "," in parser.words[opening + 1] and parser.words[opening] != "{":
        parser.ambiguous = True  # (1,200) may be a pair, or an accountant's negative
    if parser.kinds[parser.at] in _UNIT_OR_SUFFIX:
        node = _with_unit(parser, node)
    rounding = _ROUNDING_BRACKETS.get(parser.words[opening].lstrip("\\"))
    return Call(rounding, [node]) if rounding else node


def _with_unit(parser: Parser, node: Node) -> Node:
    """(2 + 3) hours, (2 + 3)%."""
    if parser.kinds[parser.at] in _SUFFIX:
        parser.ambiguous |= parser.kinds[parser.at + 1] != k.NUMBER
        return node
    holder, parser.at = with_unit(parser.text, Figure(1, stop=parser.at))
    return node._replace(unit=node.unit or holder.unit) if isinstance(node, Figure) else node


def is_symbolic(parser: Parser) -> bool:
    at = parser.at
    return parser.kinds[at] in _SYMBOLIC or (parser.words[at] in FUNCTIONS and parser.words[at + 1] in ("(", "of"))


def symbolic(parser: Parser) -> Node | None:
    """A constant, a fraction, an absolute value or a function."""
    at = parser.at
    kind, name = parser.kinds[at], parser.words[at].lstrip("\\")
    if kind == k.CONSTANT:
        parser.at += 1
        return Call("pi", [])
    if kind == k.FRAC:
        return _fraction(parser, name)
    if kind == k.BAR:
        parser.at += 1
        inner = parser.expression(0)
        if inner is None or parser.kinds[parser.at] != k.BAR or _are_cell_walls(parser, at, inner):
            return None
        parser.at += 1
        return Call("abs", [inner])
    parser.at += 1
    return function(parser, FUNCTIONS[name])


def _are_cell_walls(parser: Parser, opening: int, inner: Node) -> bool:
    """The bars of an absolute value are evenly spaced, and have no need to stand apart from a positive number."""
    inside = bool(parser.gaps[opening + 1]), bool(parser.gaps[parser.at])
    return inside[0] != inside[1] or (inside[0] and type(inner) is Figure and inner.face >= 0)


def after_citations(parser: Parser, number: Figure, at: int) -> int:
    """The token after marks such as [2][4], unless they are factors, as in 5[2 + 18] = 5[20] = 100."""
    kinds = parser.kinds
    marks = _CITATIONS.match(parser.text.lower, parser.text.start(at))
    if marks is None:
        return at
    stop = parser.text.token_at(marks.end())
    is_bare = not (number.currency or number.percent or number.unit or number.scale > 1)
    first = parser.text.sentence(at)[0]
    has_factors = any(parser.words[first + m.start()] == "[" for m in _OPENS_A_SUM.finditer(kinds[first:at]))
    return at if is_bare and (has_factors or _GOES_ON.match(kinds, stop)) else stop


def mixed_fraction(parser: Parser, whole: Figure) -> Figure:
    """Reads on through 2\\frac{1}{2}."""
    at, words = parser.at, parser.words
    if whole.places == 0 and parser.kinds.startswith(_PLAIN_FRAC, at) and "frac" in words[at]:
        top, bottom = words[at + 2], words[at + 5]
        if len(top + bottom) < 9 and (top + bottom).isdigit() and int(top) < int(bottom):
            return whole._replace(face=whole.face + ratio(int(top), int(bottom)), places=None, end=at + 7, stop=at + 7)
    return whole


def _fraction(parser: Parser, name: str) -> Node | None:
    parser.at += 1
    word = parser.words[parser.at]
    top: Node | None
    bottom: Node | None
    if len(word) == 2 and word.isascii() and word.isdigit():  # \frac12
        parser.at += 1
        top, bottom = parser.constant(int(word[0])), parser.constant(int(word[1]))
    else:
        top = bracketed(parser) if word == "{" else None
        bottom = bracketed(parser) if top and parser.words[parser.at] == "{" else None
    return Fold(top, [("choose" if "binom" in name else "/", bottom)]) if top and bottom else None


def function(parser: Parser, name: str) -> Node | None:
    """What follows a function's name: an index or a base, then its arguments."""
    words = parser.words
    if name in VARIADIC:
        parser.at += 3 * (
            words[parser.at] == "(" and words[parser.at + 1] in FUNCTIONS and words[parser.at + 2] == ")"
        )  # (GCD)
        arguments = _arguments(parser) if words[parser.at] == "(" else listed(parser)
        return Call(name, arguments) if len(arguments) > 1 else None
    index: Node | None = parser.constant(2 if name == "sqrt" else 3) if name in ("sqrt", "cbrt") else None
    if name == "sqrt" and words[parser.at] == "[" and words[parser.at + 3] == "{":
        index = bracketed(parser)
    elif name == "log":
        index = _base(parser)
    parser.at += words[parser.at] == "of"
    argument = bracketed(parser) if parser.kinds[parser.at] == k.OPEN else _bare_argument(parser, name)
    if argument is None:
        return None
    if name == "log" and index is None:
        index = _trailing_base(parser, argument)
    return Call("root" if name.endswith("rt") else name, [argument] if index is None else [argument, index])


def _bare_argument(parser: Parser, name: str) -> Node | None:
    argument = parser.expression(SIGN)
    if parser.kinds[parser.at] in _JOINS_AN_ARGUMENT and not parser.gaps[parser.at]:
        parser.ambiguous |= not name.endswith("rt") or parser.kinds[parser.at - 2] == k.OF  # sin π/2
    return argument


def _base(parser: Parser) -> Node | None:
    """log_2, log_{10}, log2(8), log₂ and "log base 2"."""
    at, word = parser.at, parser.words[parser.at]
    if len(word) < 5 and not word.strip("₀₁₂₃₄₅₆₇₈₉"):
        parser.at += 1
        return parser.constant(int(unicodedata.normalize("NFKC", word)))
    marked = word in ("_", "base")
    if marked and parser.words[at + 1] == "{":
        parser.at += 1
        return bracketed(parser)
    digits = parser.words[at + marked]
    if (marked or (not parser.gaps[at] and parser.kinds[at + 1] == k.OPEN)) and len(digits) < 9 and digits.isdecimal():
        parser.at += 1 + marked
        return parser.constant(int(digits))
    return None


def _trailing_base(parser: Parser, argument: Node) -> Node | None:
    """ "log of 8 base 2", "log 8 to the base 2"."""
    at = parser.at
    for skipped in range(-1, 3):
        if parser.words[at + skipped] == "base" and parser.kinds[at + skipped + 1] == k.NUMBER:
            parser.at = at + skipped + 1
            return parser.expression(POWER)
    return None


def _arguments(parser: Parser) -> list[Node]:
    """(12, 18), and (12,18), which the lexer took for one number."""
    parser.at += 1
    parts = parser.words[parser.at].split(",")
    if parser.kinds[parser.at + 1] == k.CLOSE and all(len(part) < 20 and part.isdecimal() for part in parts):
        parser.at += 2
        return [parser.constant(int(part)) for part in parts]
    arguments = listed(parser)
    if parser.kinds[parser.at] != k.CLOSE:
        return []
    parser.at += 1
    return arguments


_LIST_LEAD = frozenset({"of", "between", "for", "up", "together", "the", "these", "following", "numbers", "values"})


def listed(parser: Parser) -> list[Node]:
    """ "of these numbers: 3, 7 and 9"."""
    kinds, words = parser.kinds, parser.words
    for _ in range(8):
        at = parser.at
        counted = kinds[at] == k.SPELLED and words[at + 1] == "numbers"
        parser.at += words[at] in _LIST_LEAD or (kinds[at] in _OPENS_A_LIST and at < parser.text.count) or counted
    items: list[Node] = []
    stop = parser.at
    while kinds[parser.at] in _OPENS_AN_ITEM and (item := parser.expression(0)):
        items.append(item)
        stop = parser.at
        parser.at += kinds[parser.at] == k.COMMA
        parser.at += kinds[parser.at] == k.AND
        if parser.at == stop:
            break
    parser.at = stop
    # In "adding the 3 metres, 20 + 3 = 23" the equation stands by itself.
    parser.ambiguous |= len(items) > 1 and isinstance(items[-1], Fold) and kinds[parser.at] == k.EQUALS
    return items
