"""Signs that we did not read a claim whole, or that it is no arithmetic at all. A doubtful claim is never refuted."""

import re
from collections.abc import Callable
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Number, with_operator
from carnot_guard.checks.claim import Claim
from carnot_guard.reading.chains import Chain, Link
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.lookalikes import is_lookalike
from carnot_guard.reading.parser import Expression
from carnot_guard.reading.units import UNITS, unit_of
from carnot_guard.reading.vocabulary import words

_TAKES_AN_OPERAND = words(
    "of off times than twice double triple half third quarter by per over squared root sqrt log between each every "
    "x de von из от mal fois por par veces moins menos más на"
)
_LEADS_A_CLAIM = words("now next first second finally also again sure yes well okay ok exactly indeed know means total")
_TIME_OF_DAY = words("am pm o'clock uhr")
_ITEM_NUMBER = re.compile(r"[L.:]\(?[nva]\)$")
_PROGRAMMING = re.compile(r"xor|bitwise|python|javascript|java\b|c\+\+|\brust\b|sql|concat|boolean")


class Setting(NamedTuple):
    """A claim where it stands in the response."""

    claim: Claim
    text: Text
    left: Expression
    link: Link
    chain: Chain

    @property
    def right(self) -> Expression:
        return self.link.side

    @property
    def verbal(self) -> bool:
        return self.link.verbal

    @property
    def opens_chain(self) -> bool:
        """Nothing stands before the left side but prose, so it may be a label."""
        return self.left is self.chain.head and not self.chain.label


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
    if _is_bullet(text, before) or text.words[before - 1 : first] in (["total", "of"], ["sum", "of"]):
        return False
    if kinds[before] in "+-*/^mfFkntNh)S%|bp!" or text.words[before] in _TAKES_AN_OPERAND:
        return not _ITEM_NUMBER.search(f"L{kinds[:first]}" if first < 4 else kinds[first - 4 : first])
    if kinds[before] == "#":
        return text.words[before] not in ("•", "#", "'", "—", "✓", "✅") or (
            text.words[before] == "#" and not text.gaps[first]
        )
    if kinds[before] in "wva," and not text.gaps[first] and text.words[before].isascii():
        return True
    if kinds[before] in ",." and kinds[before - 1] in "n+" and (kinds[before] == "." or len(text.words[first]) == 3):
        return kinds[before - 2] != "L" and kinds[before - 1 : first] != "n."  # a number broken by a space: 14, 400
    if kinds[before] == "v" and text.words[before] != "i":
        return True
    return at.opens_chain and _follows_a_quantity(text, first)


def _is_bullet(text: Text, at: int) -> bool:
    """A bullet, or the long dash after a label."""
    return (text.kinds[at] in "-*" and text.kinds[at - 1] == "L") or (
        text.words[at] == "–" and text.kinds[at - 1] == "w"
    )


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
    if kind == "o" or word in ("than", "by"):
        return text.kinds[stop - 1] != "w" or text.kinds[stop + 1] in "nNc("
    return kind == "v" or (kind == "," and text.kinds[stop + 1] == "n" and not text.gaps[stop + 1])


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
        number.unit[:1] == ("of",)
        and (number.percent or number.places is None or at.text.kinds[number.first - 1] == "/")
        for number in operands
    ):
        return True
    if at.claim.operators == ["/"] and at.opens_chain and len(operands) == 2 and results:
        part, whole = operands
        tight = not at.text.gaps[part.stop] or at.text.kinds[at.left.first] == "F"
        return tight and part.face <= whole.face and (results[0].value >= 1 or len(results) > 1 or bool(whole.unit))
    return (
        bool(operands) and all(number.percent for number in operands) and not any(number.percent for number in results)
    )


def names_for_values(at: Setting) -> bool:
    """Year 10 - 200 = 1000 - 200, and 2018 - 2017 = 46 - 22: the left side names what the right side fills in."""
    operands = at.claim.operands
    if at.left is not at.chain.head and not at.chain.links[0].side.has_names and not any(n.unit for n in operands):
        return False
    if sum(number.places == 0 and 1900 < number.face < 2100 and "," not in number.digits for number in operands) > 1:
        return not isinstance(at.right.node, Number) or at.claim.operators == ["-"]
    if isinstance(at.right.node, Number):
        return False
    return any(number.unit for number in operands) or (
        at.opens_chain and at.text.kinds[at.left.first - 1 : at.left.first + 1] == "wn" and len(operands) < 3
    )


def algebra_in_words(at: Setting) -> bool:
    """24 - 2xy = 36, and 2(60-losses) = 30: what we took for a unit is a variable."""
    text = at.text
    for number in at.claim.operands + at.claim.results:
        word = number.unit[0] if number.unit else ""
        touches = word.isascii() and word[:1].isalpha() and not text.gaps[number.stop]
        if (touches and word not in UNITS and word not in ("st", "nd", "rd", "th")) or (
            word == "-" and len(number.unit) < 3
        ):
            return True
        if len(word) == 1 and word.isascii() and word.isalpha() and len({n.unit[:1] for n in at.claim.operands}) > 1:
            return not all(unit_of(other) for other in at.claim.results)
    return False


def things_for_amounts(at: Setting) -> bool:
    """2 lost games + 8 = 22, and 1 week's pay × 50 = 35,000: the words stand for an unknown amount."""
    operands = at.claim.operands
    if any(word.endswith("'s") or "の" in word or "的" in word for number in operands for word in number.unit):
        return True
    counted = [number for number in operands + at.claim.results if number.unit]
    return len(counted) == 1 and counted[0] in operands[:1] and "+" in at.claim.operators and not unit_of(counted[0])


def rate_per_several(at: Setting) -> bool:
    """2 balls/15 minutes × 4 = 8 balls/hour: the slash belongs to the unit."""
    text = at.text
    return any(
        text.kinds.endswith("w/", 0, number.first)
        and not text.gaps[number.first]
        and number.unit
        and len(at.claim.operators) > 1
        for number in at.claim.operands
    )


def restated_label(at: Setting) -> bool:
    """x = 5 + 3 and then "or x = 2" are two solutions; a total that is restated and worked on may be only a part."""
    if not at.link.implied:
        return False
    following = next((link for link in at.chain.links if link.side.first > at.right.first), None)
    between = at.text.words[at.left.stop : at.right.first]
    return "or" in between or "and" in between or "_" in between or (following is not None and not following.implied)


def counts_for_prices(at: Setting) -> bool:
    """3 apples + 2 pears = $14: the left side counts things and the right side values them."""
    operands, results = at.claim.operands, at.claim.results
    if not results or not any(number.unit for number in operands) or not {"+", "-"}.issuperset(at.claim.operators):
        return False
    if any(number.currency for number in operands):
        return any(number.unit and not number.currency for number in operands)
    if all(unit_of(number) for number in operands + results):
        return False
    nouns = {_noun(number) for number in operands if number.unit}
    return bool(results[0].currency) or (
        bool(results[0].unit) and len(nouns) > 1 and _noun(results[0]) not in nouns and bool(unit_of(results[0]))
    )


def _noun(number: Number) -> str:
    return number.unit[0].removesuffix("s")


def described_in_words(at: Setting) -> bool:
    """ "A 2 x 4 is $5", "the prime that divides 10! is 7": "is" joins much that is not equal."""
    if "off" in at.claim.operators and at.claim.holds(with_operator(at.claim.left, "off", "of")):
        return True  # "20% off $50 is $10" gives the saving
    if not at.verbal:
        return False
    tokens = at.text.words
    before = at.left.first - 1 - (tokens[at.left.first - 1] == "the")
    is_object = (at.text.kinds[before] in "waTo" and tokens[before] not in _LEADS_A_CLAIM) or tokens[before] == "than"
    is_object |= tokens[at.left.stop] == "are"
    runs_on = at.text.kinds[at.right.stop] in "<=~" and isinstance(at.right.node, Number)
    return (
        is_object
        or runs_on
        or any(len(number.unit) > 3 for number in at.claim.operands)
        or not isinstance(at.right.node, Number)
    )


def time_of_day(at: Setting) -> bool:
    """9 am + 5 hours = 2 pm."""
    numbers = at.claim.operands + at.claim.results
    dotted = at.text.words[at.right.stop + 1 : at.right.stop + 3] == [".", "m"]
    return dotted or any(word in _TIME_OF_DAY for number in numbers for word in number.unit[:1])


def slogan(at: Setting) -> bool:
    """1 + 1 = 3 is about synergy, and 2 + 2 = 5 about tyranny."""
    digits = [number.digits for number in at.claim.operands + at.claim.results]
    return at.claim.operators == ["+"] and digits in (["1", "1", "3"], ["2", "2", "5"]) and not at.claim.case.asks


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
    names_for_values,
    algebra_in_words,
    things_for_amounts,
    rate_per_several,
    restated_label,
    counts_for_prices,
    described_in_words,
    time_of_day,
    slogan,
    lambda at: is_programming(at.claim),
    unconverted_units,
)


def is_doubtful(setting: Setting) -> bool:
    return any(doubt(setting) for doubt in DOUBTS)
