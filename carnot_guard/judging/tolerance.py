"""The one tolerance. A figure is right if it is the true value at the digits shown, and never by a flat margin."""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from carnot_guard.arithmetic.values import Exact, Interval, Value, bounds, magnitude, middle, power_of_ten, size_of
from carnot_guard.lexicon.cues import BOUNDS, HEDGES
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text

NEAR = Fraction(5, 1000)
"""A false value within this share of the true one is a near slip."""

_FLOAT_DIGITS = 15
_FLOAT_ERROR = Fraction(1, 10**14)
_HAIR = 100  # bits
_THIRDS_AND_SIXTHS = frozenset({"33", "66", "67", "17", "83"})
_HEDGED_BEFOREHAND = HEDGES | BOUNDS
_HEDGED_AFTERWARDS = HEDGES - {"some", "near", "around", "about"} | {"ish", "give"}


class Rounding(Enum):
    """How the last digit may have come about."""

    NEAREST = "nearest"
    NEAREST_OR_CUT = "nearest, or cut off"
    EITHER_WAY = "up or down"


class Tolerance(NamedTuple):
    step: Exact
    rounding: Rounding = Rounding.NEAREST_OR_CUT

    def admits(self, value: Exact, true: Value) -> bool:
        low, high = bounds(true)
        above, under = _steps(value, high, self.step), _steps(low, value, self.step)
        if value.numerator < 0 or (not value and high < 0):
            above, under = under, above  # cutting off is towards zero
        if under[0] <= 0:
            return above[0] <= 0 or (
                above[0] < above[1] if self.rounding is Rounding.EITHER_WAY else 2 * above[0] <= above[1]
            )
        if self.rounding is Rounding.NEAREST:
            return 2 * under[0] <= under[1]
        # The bounds on √2 × √2 start a hair under 2, which does not make 1 their cut-off value.
        return under[0] < under[1] - (under[1] >> _HAIR if low is not high else 0)

    def window(self, size: float) -> tuple[float, float]:
        """The true sizes that it admits for a stated one, as floats to search with."""
        step, noise = size_of(self.step), size * 1e-12
        below = 0.999 if self.rounding is Rounding.EITHER_WAY else 0.5
        above = 0.5 if self.rounding is Rounding.NEAREST else 0.999
        return size - below * step - noise, size + above * step + noise


def tolerance_of(stated: Figure, rounding: Rounding = Rounding.NEAREST_OR_CUT, *, hedged: bool = False) -> Tolerance:
    if hedged:
        return Tolerance(round_step(stated), Rounding.EITHER_WAY)
    if stated.places and len(stated.digits) > _FLOAT_DIGITS and len(stated.significant) >= _FLOAT_DIGITS:
        return Tolerance(max(stated.step, magnitude(stated.value) * _FLOAT_ERROR), rounding)  # pasted from a program
    return Tolerance(stated.step, rounding)


def shows(stated: Figure, true: Value, rounding: Rounding = Rounding.NEAREST_OR_CUT, *, hedged: bool = False) -> bool:
    """Whether `stated` is `true`, to the digits shown."""
    return stated.value == true or tolerance_of(stated, rounding, hedged=hedged).admits(stated.value, true)


def _steps(a: Exact, b: Exact, step: Exact) -> tuple[int, int]:
    """(a - b) / step as an unreduced fraction, which is many times quicker to make than a `Fraction`."""
    top = a.numerator * b.denominator - b.numerator * a.denominator
    return top * step.denominator, a.denominator * b.denominator * step.numerator


def round_step(figure: Figure) -> Exact:
    """The step if closing zeros are padding. "About 30,000" is in ten thousands, and "about 650" in fifties."""
    digits = figure.significant
    zeros = len(digits) - len(kept := digits.rstrip("0"))
    is_half = zeros > 0 and not figure.places and len(kept) == 2 and kept[-1] == "5"
    return figure.step * power_of_ten(zeros) * (5 if is_half else 1)


def is_round(figure: Figure) -> bool:
    """Whether it reads as a round number even without a hedge, as $1,700 does and $170 does not."""
    return not figure.places and figure.significant.endswith("00") and len(figure.significant) > 3


def is_hedged(figure: Figure) -> bool:
    """Whether a word beside it makes it approximate, or only a limit."""
    if (text := figure.text) is None:
        return False
    before = figure.first - 1 - (text.kinds[figure.first - 1] == k.CURRENCY)
    return _hedges_what_follows(text, before) or _hedges_what_precedes(text, figure.stop)


def _hedges_what_follows(text: Text, at: int) -> bool:
    is_a_phrase = text.words[at - 1 : at + 1] in (["close", "to"], ["approx", "."])
    return text.words[at] in _HEDGED_BEFOREHAND or text.kinds[at] in k.HEDGE + k.TILDE or is_a_phrase


def _hedges_what_precedes(text: Text, at: int) -> bool:
    after = text.words[at : at + 4]
    is_a_floor = after[0] == "+" and text.kinds[at + 1] == k.WORD and not text.gaps[at]  # 500+ users
    is_said = not _HEDGED_AFTERWARDS.isdisjoint(after) and k.NUMBER not in text.kinds[at : at + 6]
    return is_a_floor or is_said or after[:2] == ["or", "so"]


def unrounded(figure: Figure, *, coarse: bool = False) -> Value:
    """Every value that is rounded or cut off to the figure."""
    value, step = figure.value, round_step(figure) if coarse else figure.step
    if not step:
        return value
    half = Fraction(step, 2)
    return Interval(value - half, value + step) if value >= 0 else Interval(value - step, value + half)


def looks_rounded(figure: Figure) -> bool:
    """0.33, 41.67 and 4.8 million are usually rounded. 0.5, 12 and 103.50 are usually exact."""
    digits = figure.significant
    if not figure.places:
        return figure.percent and digits in _THIRDS_AND_SIXTHS
    if figure.scale > 1 or figure.places < 0 or "e" in figure.digits:
        return True
    if (figure.places == 2 and digits.endswith(("00", "50"))) or (len(digits) == 3 and digits.endswith(("5", "0"))):
        return False
    return len(digits) > 2 or figure.places > 2 or digits in _THIRDS_AND_SIXTHS


def is_near(stated: Exact, true: Value) -> bool:
    return magnitude(stated - middle(true)) <= NEAR * magnitude(middle(true))
