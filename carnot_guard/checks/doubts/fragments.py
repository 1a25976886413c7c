"""We read only a part of the expression, or could have parsed it another way."""

import re
import unicodedata

from carnot_guard.arithmetic.tree import Fold, Number
from carnot_guard.checks.doubts.setting import Doubt, Setting
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.vocabulary import words

_TAKES_AN_OPERAND = words(
    "of off times than twice double triple half third quarter by per over squared root sqrt log between each every "
    "x de von из от por par veces на"
)
_MAKES_UP = words("total sum subtotal up consists consisting composed balance bill profit difference")
_ITEM_NUMBER = re.compile(r"(?:^|[L.:])\(?[nva]\)$")
_OPEN_EXPRESSION = re.compile(r"[-+*/][wavoTPc(]*$|[nN%h][wcs]{0,3}[&T]?$")


def ambiguous(at: Setting) -> bool:
    """6 / 2(1 + 2)."""
    return at.left.ambiguous or at.right.ambiguous


def cut_off_on_the_left(at: Setting) -> bool:
    """x + 3 + 4 = 12, half of 10 + 2 = 7, 1 hour 30 minutes + 45 minutes."""
    text, first = at.text, at.left.first
    kinds, before = text.kinds, first - 1
    kind, word, touches = kinds[before], text.words[before], not text.gaps[first]
    if kind == "(" and kinds[before - 1] not in "wv+-*/":
        return False
    if kind == ":" and text.gaps[before] and kinds[before - 1] in "n)":
        return True  # 12 : 4 divides
    if kind == "L":
        return kinds[before - 1] in "+-*/(" and kinds[before - 2] not in "-*L"
    if _is_bullet(text, before) or (word == "of" and text.words[before - 1] in _MAKES_UP):
        return False
    if kind in "+-*/^mfFkntNh)S%|bp" or (kind == "!" and touches) or word in _TAKES_AN_OPERAND:
        return not _ITEM_NUMBER.search(kinds, max(first - 4, 0), first)
    if kind == "#":
        return _is_mathematical(word) or (word == "#" and touches)
    if (kind in "wa," and touches and word.isascii()) or (kind == "v" and word != "i"):
        return True
    if kinds.endswith(("n,", "+."), 0, first):  # a number broken by a space: 12, 500
        return kind == "." or len(text.words[first]) == 3
    # Words that we do not know may join an earlier number on: "3 boxes at 4 + 2 = 14".
    return at.opens_chain and bool(_OPEN_EXPRESSION.search(kinds, max(first - 6, 0), first))


def cut_off_on_the_right(at: Setting) -> bool:
    """= 5 + the rest, = 3:1, = 2 more than 6."""
    text, stop = at.text, at.right.stop
    kind, word, following = text.kinds[stop], text.words[stop], text.kinds[stop + 1]
    if text.kinds[at.right.first - 1] == "L" and word in (".", ")") and following in "nwc(":
        return True  # after a blank to fill in, the next item's number
    if kind in "(a":
        return not text.gaps[stop]
    if kind == "b" or word == "by":
        return text.kinds[stop + 1 + (text.words[stop + 1] == "by")] in "nNc(v"
    if kind == "o" or word == "than":
        return text.kinds[stop - 1] != "w" or following in "nNc("
    if kind == '"':
        return not text.gaps[stop] and (following == "n" or text.words[stop + 1] == "x")  # inches
    if kind == "n" or (kind == "N" and word != "one"):
        return not at.results or len(at.results[-1].unit) <= 2  # past that, the sentence has moved on
    if kind == "*":
        return following not in ".L"  # else it closes an emphasis
    if kind == "#":
        return _is_mathematical(word)
    broken_number = kind == "," and following == "n" and not text.gaps[stop + 1]
    return kind in "+-/^mfFkthS%pv" or broken_number or kind + following == "L+"


def rate_per_several(at: Setting) -> bool:
    """3 calls/20 minutes × 3 = 9 calls/hour: the slash belongs to the unit."""
    text = at.text
    return len(at.operators) > 1 and any(
        number.unit and text.kinds.endswith("w/", 0, number.first) and not text.gaps[number.first]
        for number in at.operands
    )


def dash_after_a_label(at: Setting) -> bool:
    """ "For 6 adults - 6 × 7 = 42": the dash sets off the label."""
    node = at.left.node
    if not isinstance(node, Fold) or not at.opens_chain or node.steps[0][0] != "-" or len(node.steps) > 1:
        return False
    labelled = isinstance(node.head, Number) and node.head.unit and isinstance(node.steps[0][1], Fold)
    return bool(labelled) and at.claim.holds(node.steps[0][1])


def restated_label(at: Setting) -> bool:
    """x = 5 + 3 and then "or x = 2" are two solutions; a restated total may be only a part, or use a new price."""
    between = at.text.words[at.left.stop : at.right.first]
    worked_on = at.text.kinds[at.right.stop] in "=~"
    return at.link.implied and (
        worked_on or "cn" in at.text.kinds[at.left.stop : at.right.first] or not {"or", "and", "_"}.isdisjoint(between)
    )


def _is_mathematical(symbol: str) -> bool:
    """Whether a symbol that we cannot read may be part of the expression, unlike a bullet or an emoji."""
    return symbol[0] in "\\_.…@&′″‰" or unicodedata.category(symbol[0]) in ("Sm", "No")


def _is_bullet(text: Text, at: int) -> bool:
    """A bullet, the long dash after a label, or the wall of a table's cell."""
    before = text.kinds[at - 1]
    if text.kinds[at] == "|":
        return text.kinds[text.kinds.rfind("L", max(at - 200, 0), at) + 1] == "|" and bool(text.gaps[at + 1])
    return (text.kinds[at] in "-*" and before == "L") or (text.words[at] == "–" and before == "w")


DOUBTS: tuple[Doubt, ...] = (
    ambiguous,
    cut_off_on_the_left,
    cut_off_on_the_right,
    rate_per_several,
    dash_after_a_label,
    restated_label,
)
