"""Signs that we did not read a claim whole, or that it is no arithmetic at all. A doubtful claim is never refuted."""

import re
from collections.abc import Callable
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Fold, Number
from carnot_guard.checks.claim import Claim
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.lookalikes import is_lookalike
from carnot_guard.reading.parser import Expression
from carnot_guard.reading.units import UNITS, unit_of
from carnot_guard.reading.vocabulary import words

_TAKES_AN_OPERAND = words(
    "of off times than twice double triple half third quarter by per over squared root sqrt log between each every "
    "x de von из от mal fois por par veces moins menos más на"
)
_COMPARES = words("more less fewer greater larger smaller higher lower short away above below bigger")
_TIME_OF_DAY = words("am pm o'clock uhr h")
_PROGRAMMING = re.compile(r"xor|bitwise|python|javascript|java\b|c\+\+|\brust\b|sql|concat|boolean")


class Setting(NamedTuple):
    """A claim where it stands in the response."""

    claim: Claim
    text: Text
    left: Expression
    right: Expression
    verbal: bool
    opens_chain: bool


def ambiguous(at: Setting) -> bool:
    return at.left.ambiguous or at.right.ambiguous


def cut_off_on_the_left(at: Setting) -> bool:
    """x + 3 + 4 = 12, half of 10 + 2 = 7, 1 hour 30 minutes + 45 minutes."""
    text, first = at.text, at.left.first
    kinds, before = text.kinds, first - 1
    if kinds[before] == "(" and kinds[first - 2] not in "wv" and at.opens_chain:
        return False
    if kinds[before] == "L":
        return kinds[before - 1] in "+-*/(" and kinds[before - 2] not in "-*L"
    if _is_bullet(text, before):
        return False
    if kinds[before] in "+-*/^mfFkntNh)S%|bp!" or text.words[before] in _TAKES_AN_OPERAND:
        return not (kinds[before] == ")" and kinds[before - 2] in "L(" and kinds[before - 1] in "nva")
    if kinds[before] == "#":
        return text.words[before] not in ("•", "#", "'", "—", "✓", "✅") or (
            text.words[before] == "#" and not text.gaps[first]
        )
    if kinds[before] in "wva," and not text.gaps[first] and text.words[before].isascii():
        return True
    if kinds[before] == "v" and text.words[before] != "i":
        return True
    return at.opens_chain and _follows_a_quantity(text, first)


def _is_bullet(text: Text, at: int) -> bool:
    return text.kinds[at] in "-*" and text.kinds[at - 1] == "L"


def _follows_a_quantity(text: Text, first: int) -> bool:
    """Words that we do not know may join an earlier number on: "3 boxes at 4 + 2 = 14"."""
    shape = text.kinds[max(first - 6, 0) : first]
    match = re.search(r"[-+*/][wavoTPc(]*$|[nN%h][wcs]{0,3}[&T]?$", shape)
    return bool(match)


def cut_off_on_the_right(at: Setting) -> bool:
    """= 5 + the rest, = 3:1, = 2 more than 6."""
    text, stop = at.text, at.right.stop
    kind, word = text.kinds[stop], text.words[stop]
    if kind == "L":
        return text.kinds[stop + 1] == "+" or (stop >= text.count and at.right.first == text.count)
    if kind in "+-*/^mfFktnNhS%|bp(":
        return (
            not (kind == "(" and text.gaps[stop]) and not (kind == "*" and text.kinds[stop + 1] in ".L") and kind != "|"
        )
    if kind == "#":
        return word not in ("'", "—", "✓", "✔", "✅", "#") and not (word.startswith("..") and text.gaps[stop])
    if kind in "vo" or (kind == "," and text.kinds[stop + 1] == "n" and not text.gaps[stop + 1]):
        return True
    return any(word in _COMPARES for number in at.claim.results for word in number.unit) and word == "than"


def lookalike(at: Setting) -> bool:
    """Dates, scores, ranges: 90-100 = 4.0."""
    text, left = at.text, at.left
    if is_lookalike(text, left) or is_lookalike(text, at.right):
        return True
    if at.claim.operators != ["-"] or len(at.claim.operands) != 2:
        return False
    dash = at.claim.operands[0].stop
    low, high = at.claim.operands
    tight = not text.gaps[dash] and not text.gaps[dash + 1]
    unsigned = all(number.face >= 0 for number in at.claim.results)
    if low.face <= high.face and unsigned and (tight or text.words[dash] == "–"):
        return True
    return tight and (at.verbal or (low.face < 10 and any(number.unit for number in at.claim.results)))


def share_of_something(at: Setting) -> bool:
    """1/4 = 25 students, and 20% of the total + 5 = 25: the whole is left unsaid."""
    operands, results = at.claim.operands, at.claim.results
    if any(
        number.unit[:1] == ("of",) and (number.percent or at.text.kinds[number.first - 1] == "/") for number in operands
    ):
        return True
    if at.claim.operators == ["/"] and at.opens_chain and len(operands) == 2 and results:
        part, whole = operands
        tight = not at.text.gaps[part.stop] or at.text.kinds[at.left.first] == "F"
        return tight and part.face < whole.face and (results[0].value >= 1 or len(results) > 1 or bool(whole.unit))
    return all(number.percent for number in operands) and not any(number.percent for number in results)


def counts_for_prices(at: Setting) -> bool:
    """3 apples + 2 pears = $14, and 3 hours × 2 workers = $120: the left side names things and the right values them."""
    operands, results = at.claim.operands, at.claim.results
    if not at.opens_chain or not any(number.unit for number in operands):
        return False
    if not isinstance(at.right.node, Number):
        return True
    if not {"+", "-"}.issuperset(at.claim.operators):
        return False
    if any(number.currency for number in operands):
        return not all(number.currency for number in operands)
    nouns = {_noun(number) for number in operands if number.unit}
    converts = all(unit_of(number) for number in operands + results)
    return not converts and (
        bool(results[0].currency)
        or (bool(results[0].unit) and len(nouns) > 1 and _noun(results[0]) not in nouns and bool(unit_of(results[0])))
    )


def _noun(number: Number) -> str:
    return number.unit[0].removesuffix("s")


def described_in_words(at: Setting) -> bool:
    """ "A 2 x 4 is $5", "the chance of 1 + 1 is 0.03": "is" joins much that is not equal."""
    if not at.verbal:
        return False
    before = at.text.words[at.left.first - 1]
    named = before in ("a", "an", "for", "in", "at", "on", "with", "from", "to", "size")
    return (
        named
        or any(len(number.unit) > 3 for number in at.claim.operands)
        or not isinstance(at.right.node, Number | Fold)
    )


def time_of_day(at: Setting) -> bool:
    """9 am + 5 hours = 2 pm."""
    numbers = at.claim.operands + at.claim.results
    return any(word in _TIME_OF_DAY for number in numbers for word in number.unit[:1]) or at.text.words[
        at.right.stop
    ] in ("a", "p")


def is_programming(claim: Claim) -> bool:
    """In Python 5 ^ 3 is 6, and in JavaScript "1" + 1 is 11."""
    joined = claim.operators == ["+"] and [n.digits for n in claim.results] in (
        ["".join(n.digits for n in claim.operands)],
        ["1"],
    )
    return ("^" in claim.operators or joined) and claim.case.mentions(_PROGRAMMING)


def unconverted_units(at: Setting) -> bool:
    """2 years + 10 days, or 3 days × 2 = 144 hours of work: how many of one make the other depends on the setting."""
    dimensions = {
        UNITS[word].dimension
        for number in at.claim.operands + at.claim.results
        for word in number.unit[:1]
        if word in UNITS
    }
    return {"time", "calendar"} <= dimensions and {"+", "-"}.issuperset(at.claim.operators)


DOUBTS: tuple[Callable[[Setting], bool], ...] = (
    ambiguous,
    cut_off_on_the_left,
    cut_off_on_the_right,
    lookalike,
    share_of_something,
    counts_for_prices,
    described_in_words,
    time_of_day,
    lambda at: is_programming(at.claim),
    unconverted_units,
)


def is_doubtful(setting: Setting) -> bool:
    return any(doubt(setting) for doubt in DOUBTS)
