"""Readings that the words of the claim's own sentence call for."""

import re
from collections.abc import Callable
from dataclasses import replace

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Exact, Value, divide, magnitude, middle
from carnot_guard.checks.claim import Claim
from carnot_guard.reading.cues import any_of
from carnot_guard.reading.quantities import numbers_of

_NEGATIVE = any_of(
    r"loss|lose|lost|short|deficit|over(?:draw|spen| budget)|under budget|owe|debt|due\b|refund|credit|negative",
    r"decreas|drop|declin|down\b|fall|fell|reduc|lower|less\b|fewer|below|difference|gap\b|saving|off\b",
)
_CHANGE = any_of(r"increase|growth|rise|gain|up\b|more\b|higher|markup|decreas|drop|declin|off\b|less\b|lower|discount")
_HEDGE = any_of(r"approx|roughly|or so\b|give or take|estimate|ballpark")
_ROUNDED = any_of(r"round|nearest|gerundet|arrondi|redonde|arredond|arrotond")
_COLUMN = any_of(r"carry|borrow|regroup|(?:ones|units|last) (?:digit|place)")
_ADJUSTED = any_of(r"with\b|after\b|incl|once\b|net of|before\b|excl")
_DISCOUNT = any_of(r"discount|off\b|coupon|promo|saving|deal\b|free\b")
_ALLOWANCE = any_of(r"break|lunch|inclusive|counting|both ends")
_PER_PERIOD = re.compile(
    r"(?:/ ?|per |a |each |every )(?:year|yr|annum|month|mo\b|week|quarter|day)|annual|yearly|monthly"
)
_PERIODS = (12, 52, 365, 360, 4, 7, 30)
_MOST_RATES = 6


def _around(claim: Claim) -> tuple[str, str]:
    """The result's sentence, and the part of it after the result."""
    text, result = claim.case.text, claim.results[-1]
    first, stop = text.sentence(result.first, 30)
    end = text.start(stop)
    return text.lower[text.start(first) : end], text.lower[text.end(result.stop - 1) : end]


def sign_in_words(claim: Claim, true: Value, stated: Number) -> bool:
    """$1,200 - $1,500 = $300 loss, or ($300) as accountants write it."""
    tokens = claim.case.text.words
    bracketed = tokens[stated.first - 1 - bool(stated.currency)] == "(" and tokens[stated.stop] == ")"
    if middle(true) >= 0 or stated.face <= 0 or not (bracketed or _NEGATIVE.search(_around(claim)[0])):
        return False
    return claim.states(-true, stated) or (stated.percent and claim.states(divide(-true, 100), stated))


def ratio_as_change(claim: Claim, true: Value, stated: Number) -> bool:
    """150 / 100 = 50% increase."""
    signed = claim.case.text.words[stated.first - 1] == "+" or stated.face < 0
    if not stated.percent or claim.operators != ["/"] or not (signed or _CHANGE.search(_around(claim)[1])):
        return False
    return claim.states(true - 1, stated) or claim.states(1 - true, stated)


def hedged_afterwards(claim: Claim, true: Value, stated: Number) -> bool:
    """48 × 52 = 2,500 approx."""
    return bool(_HEDGE.search(_around(claim)[1][:24])) and replace(claim, approximate=True).holds()


def announced_rounding(claim: Claim, true: Value, stated: Number) -> bool:
    """12.40 + 7.33 = 19.75 after cash rounding."""
    if not stated.step or not _ROUNDED.search(_around(claim)[0]):
        return False
    steps = [stated.step * multiple for multiple in (1, 5, 10, 25, 50, 100, 1000)]
    return any(stated.value % step == 0 and magnitude(middle(true) - stated.value) < step for step in steps)


def one_column(claim: Claim, true: Value, stated: Number) -> bool:
    """7 + 5 = 2, carry the 1."""
    return isinstance(true, int) and true % 10 == stated.value and bool(_COLUMN.search(_around(claim)[0]))


def other_period(claim: Claim, true: Value, stated: Number) -> bool:
    """5 users × $10 = $600/year, and $1,000 × 12% × 30 days = $9.86: a rate is for another period than the result."""
    rate_over_time = any(n.percent for n in claim.operands) and any(n.unit for n in claim.operands)
    shown = any(number.face in _PERIODS[:4] and not (number.percent or number.currency) for number in claim.operands)
    if shown or not (rate_over_time or _PER_PERIOD.match(_around(claim)[1].lstrip())):
        return False
    return any(claim.states(value, stated) for n in _PERIODS for value in (true * n, divide(true, n)))


def adjusted_afterwards(claim: Claim, true: Value, stated: Number) -> bool:
    """$80 + $20 = $108 with 8% tax: the words after the result add a step that the working leaves out."""
    after = _around(claim)[1]
    if _ALLOWANCE.search(after):
        return claim.operators == ["-"] and magnitude(middle(true) - stated.value) <= 1
    if not _ADJUSTED.search(after[:24]):
        return False
    plain_product = "-" not in claim.operators and all(number.value >= 1 for number in claim.operands)
    if _DISCOUNT.search(after) and plain_product and not any(map(str.isdigit, after)):
        return 0 < stated.value < middle(true)
    text = claim.case.text
    amounts = numbers_of(text, stated.stop, text.sentence(stated.stop, 30)[1])
    nearby = numbers_of(text, max(stated.first - 200, 0), stated.first) + numbers_of(claim.case.question.text, 0, 200)
    rates: list[Exact] = [number.value for number in amounts + nearby if number.percent][:_MOST_RATES]
    adjusted: list[Value] = [true * (1 + sign * rate) for rate in rates for sign in (1, -1)]
    adjusted += [true + sign * number.value for number in amounts if not number.percent for sign in (1, -1)]
    return any(claim.states(value, stated) for value in adjusted)


WORDED_READINGS: tuple[Callable[[Claim, Value, Number], bool], ...] = (
    sign_in_words,
    ratio_as_change,
    hedged_afterwards,
    announced_rounding,
    one_column,
    other_period,
    adjusted_afterwards,
)


def as_worded(claim: Claim) -> bool:
    true, stated = claim.true, claim.right
    if true is None or not isinstance(stated, Number) or stated.stop <= stated.first:
        return False
    return any(reading(claim, true, stated) for reading in WORDED_READINGS)
