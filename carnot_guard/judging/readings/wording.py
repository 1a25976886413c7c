"""Readings that the words of the claim's own sentence call for."""

import re
from collections.abc import Iterator

from carnot_guard.arithmetic.terms import built
from carnot_guard.arithmetic.tree import Call, Fold
from carnot_guard.arithmetic.values import magnitude, middle
from carnot_guard.judging.judgement import Version
from carnot_guard.judging.trial import Trial
from carnot_guard.lexicon.calendar import PERIODS_IN_A_YEAR
from carnot_guard.lexicon.cues import CHANGE, FALL
from carnot_guard.lexicon.lists import any_of
from carnot_guard.reading.figure import Figure

_NEGATIVE = any_of(
    *(rf"{word}\b" for word in FALL),
    r"loss|lose|lost|short|deficit|over(?:draw|spen| budget)|under budget|owe|debt|due\b|refund|credit|negative",
    r"below|difference|gap\b|saving|off\b",
)
_CHANGE = any_of(*(rf"{word}\b" for word in CHANGE), r"markup|off\b|discount")
_ROUNDED = any_of(r"round|nearest|gerundet|arrondi|redonde|arredond|arrotond")
_COLUMN = any_of(r"carry|borrow|regroup|(?:ones|units|last) (?:digit|place)")
_PER_PERIOD = re.compile(
    r"\s*(?:(?:/ ?|per |a |each |every )(?:year|yr|annum|month|mo\b|week|quarter|day)|annual|yearly|monthly)"
)
_PERIODS = (*PERIODS_IN_A_YEAR[1:], 7, 30)
_SMALLEST_COINS = 5


def sign_in_words(trial: Trial) -> Iterator[Version]:
    """The direction is in the words, as in $1,200 - $1,500 = $300 loss."""
    result = trial.result
    if result and middle(trial.true) < 0 < result.face and _NEGATIVE.search(trial.sentence):
        yield Version(Call("neg", [trial.claim.expression]), result)
        yield Version(Call("neg", [trial.claim.expression]), result._replace(percent=False, scale=1))


def ratio_as_change(trial: Trial) -> Iterator[Version]:
    """A ratio is given as the change that it makes, as in 150 / 100 = 50% increase."""
    result = trial.result
    if result and result.percent and trial.operators == ["/"]:
        is_signed = trial.reply.words[result.first - 1] == "+" or result.face < 0
        if is_signed or _CHANGE.search(trial.sequel):
            yield Version(built(lambda ratio: ratio - 1, trial.claim.expression), result)
            yield Version(built(lambda ratio: 1 - ratio, trial.claim.expression), result)


def announced_rounding(trial: Trial) -> Iterator[Version]:
    """The sentence says that the result is rounded, or a till has rounded it to the smallest coin."""
    result = trial.result
    if not result or result.places is None or trial.is_asked:
        return
    gap = magnitude(middle(trial.true) - result.value)
    if _ROUNDED.search(trial.sentence):
        steps = [result.step * multiple for multiple in (1, 5, 10, 25, 50, 100, 1000)]
    else:
        is_till = result.currency and result.places == 2 and trial.is_additive and not trial.claim.equation
        steps, gap = [result.step * _SMALLEST_COINS] if is_till else [], 2 * gap
    if any(result.value % step == 0 and gap < step for step in steps):
        yield Version(Fold(trial.claim.expression, [("+", Figure(result.value - middle(trial.true)))]), result)


def one_column(trial: Trial) -> Iterator[Version]:
    """Only the last digit is written down, as in 7 + 5 = 2, carry the 1."""
    if isinstance(trial.true, int) and _COLUMN.search(trial.sentence):
        yield Version(Fold(trial.claim.expression, [("mod", Figure(10))]), trial.claim.stated)


def other_period(trial: Trial) -> Iterator[Version]:
    """A rate is for another period than the result, as in 5 users × $10 = $600/year."""
    is_rate_over_time = any(f.percent for f in trial.operands) and any(f.unit for f in trial.operands)
    is_shown = any(f.face in PERIODS_IN_A_YEAR[2:] and not (f.percent or f.currency) for f in trial.operands)
    if trial.result and not is_shown and (is_rate_over_time or _PER_PERIOD.match(trial.sequel)):
        for sign in "*/":
            yield from (Version(Fold(trial.claim.expression, [(sign, Figure(n))]), trial.result) for n in _PERIODS)
