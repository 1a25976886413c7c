"""The operator or the equals sign means something other than it does in arithmetic."""

import re

from carnot_guard.arithmetic.tree import with_operator
from carnot_guard.checks.claim import Claim
from carnot_guard.checks.doubts.setting import Doubt, Setting
from carnot_guard.reading.lookalikes import is_lookalike
from carnot_guard.reading.vocabulary import words

_LEADS_A_CLAIM = words("now next first second finally also again sure yes well okay ok exactly indeed know means total")
_TIME_OF_DAY = words("am pm o'clock uhr")
_PROGRAMMING = re.compile(r"xor|bitwise|python|javascript|java\b|c\+\+|\brust\b|sql|concat|boolean")
_SLOGANS = (["1", "1", "3"], ["2", "2", "5"])


def date_or_code(at: Setting) -> bool:
    return is_lookalike(at.text, at.left) or is_lookalike(at.text, at.right)


def range_or_score(at: Setting) -> bool:
    """90-100 = 4.0, and a 2-1 = 3 points."""
    if at.operators != ["-"] or len(at.operands) != 2:
        return False
    text, (low, high) = at.text, at.operands
    dash = low.stop
    tight = not text.gaps[dash] and not text.gaps[dash + 1]
    if low.face <= high.face and all(number.face >= 0 for number in at.results):
        lost_sign = at.claim.value(at.claim.right) == high.value - low.value
        heads_a_row = at.opens_chain and text.kinds[at.left.first - 1] in "L:-" and not lost_sign
        return tight or text.words[dash] == "–" or heads_a_row
    return tight and (at.link.verbal or (low.face < 10 and any(number.unit for number in at.results)))


def described_in_words(at: Setting) -> bool:
    """ "A 2 x 4 is $5", "the prime that divides 10! is 7": "is" joins much that is not equal."""
    if not at.link.verbal:
        return False
    tokens, kinds = at.text.words, at.text.kinds
    before = at.left.first - 1 - (tokens[at.left.first - 1] == "the")
    is_object = (kinds[before] in "waTo" and tokens[before] not in _LEADS_A_CLAIM) or tokens[before] == "than"
    wordy = tokens[at.left.stop] == "are" or any(len(number.unit) > 3 or "at" in number.unit for number in at.operands)
    return is_object or wordy or not at.result or kinds[at.right.stop] in "<=~"


def approximation_by_form(at: Setting) -> bool:
    """22/7 ≈ π shows no digits to hold it to."""
    return at.link.approximate and not at.result and not any(number.places for number in at.results)


def time_of_day(at: Setting) -> bool:
    """9 am + 5 hours = 2 pm."""
    dotted = at.text.words[at.right.stop + 1 : at.right.stop + 3] == [".", "m"]
    return dotted or any(word in _TIME_OF_DAY for number in at.operands + at.results for word in number.unit[:1])


def slogan(at: Setting) -> bool:
    """1 + 1 = 3 is about synergy, and 2 + 2 = 5 about tyranny."""
    digits = [number.digits for number in at.operands + at.results]
    return at.operators == ["+"] and digits in _SLOGANS and not at.claim.case.asks


def has_other_operator(claim: Claim) -> bool:
    """In Python 5 ^ 3 is 6, in JavaScript "1" + 1 is 11, and "20% off $50 is $10" gives the saving."""
    if "off" in claim.operators:
        return claim.holds(with_operator(claim.left, "off", "of"))
    joined = "".join(number.digits for number in claim.operands)
    concatenates = claim.operators == ["+"] and [number.digits for number in claim.results] in ([joined], ["1"])
    return ("^" in claim.operators or concatenates) and claim.case.mentions(_PROGRAMMING)


DOUBTS: tuple[Doubt, ...] = (
    date_or_code,
    range_or_score,
    described_in_words,
    approximation_by_form,
    time_of_day,
    slogan,
    lambda at: has_other_operator(at.claim),
)
