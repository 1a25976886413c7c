"""Plants a slip in a sound answer: one figure that the trace accounts for is made wrong, as a model might."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from carnot_guard.arithmetic.values import magnitude, ratio
from carnot_guard.case import Case
from carnot_guard.judging.style import written_like
from carnot_guard.results import Span
from carnot_guard.tracing.traced import ACCOUNTED_FOR, Traced

_LEAST_DIGITS, _MOST_DIGITS, _TRIES = 2, 15, 8
_CARRIED_THROUGH = 0.5


class Slip(NamedTuple):
    kind: str
    response: str
    """The whole answer, with the slip in it."""
    span: Span
    """The wrong figure's place in that."""


class _Target(NamedTuple):
    traced: Traced
    digits: str
    """The figure's digits as written, without separators or the point."""
    places: int


def plant(case: Case, chance: Random) -> Slip | None:
    """A slip of a random kind in a random figure. None if the answer has no figure to plant one in."""
    skipped = len(case.exchange.question.conversation.prefill)
    targets = [target for traced in case.trace.values() if (target := _target(traced, skipped))]
    for _ in range(_TRIES if targets else 0):
        # Amounts are miscopied more often than the small counts around them.
        target = chance.choices(targets, [min(len(target.digits), 4) ** 3 for target in targets])[0]
        kind = chance.choice(list(KINDS))
        units = KINDS[kind](target, chance)
        if units and units != int(target.digits):
            return _planted(case, kind, target, units, everywhere=chance.random() < _CARRIED_THROUGH)
    return None


def _target(traced: Traced, skipped: int) -> _Target | None:
    figure = traced.figure
    is_plain = figure.digits[:1].isdigit() and figure.places is not None and 0 <= figure.places < _MOST_DIGITS
    is_sound = traced.status in ACCOUNTED_FOR
    if not (is_sound and is_plain and figure.span[0] >= skipped and traced.size < 10**_MOST_DIGITS):
        return None
    digits = str(round(magnitude(figure.face) * 10 ** (figure.places or 0)))
    return _Target(traced, digits, figure.places or 0) if len(digits) >= _LEAST_DIGITS else None


def _planted(case: Case, kind: str, target: _Target, units: Fraction | int, *, everywhere: bool) -> Slip:
    """A model that has a figure wrong often says it again, so the slip may be carried through its later mentions."""
    figure, text = target.traced.figure, case.exchange.response
    places = target.places + sum((units * 10**more).denominator > 1 for more in range(3))
    written = written_like(figure, ratio(units, 10**target.places) * (-1 if figure.face < 0 else 1), places)
    later = [t.figure for t in case.trace.values() if t.figure.span > figure.span] if everywhere else []
    for each in reversed([figure, *(other for other in later if other.written == figure.written)]):
        text = text[: each.span[0]] + written + text[each.span[1] :]
    skipped = len(case.exchange.question.conversation.prefill)
    start = figure.span[0] - skipped
    return Slip(kind, text[skipped:], (start, start + len(written)))


def _one_digit(target: _Target, chance: Random) -> int:
    digits = target.digits
    at = chance.randrange(len(digits.rstrip("0")))
    return int(f"{digits[:at]}{chance.randint(int(at == 0), 9)}{digits[at + 1 :]}")


def _swap(target: _Target, chance: Random) -> int:
    digits = target.digits
    at = chance.randrange(len(digits) - 1)
    return int(f"{digits[:at]}{digits[at + 1]}{digits[at]}{digits[at + 2 :]}")


def _dropped_digit(target: _Target, chance: Random) -> int | None:
    digits, whole = target.digits, len(target.digits) - target.places
    at = chance.randrange(max(whole, 1))
    return int(digits[:at] + digits[at + 1 :]) if whole > 2 else None


def _scale(target: _Target, chance: Random) -> Fraction:
    return int(target.digits) * Fraction(10) ** chance.choice((-2, -1, -1, 1, 1, 2, 3))


def _other_record(target: _Target, chance: Random) -> int | None:
    source = target.traced.origin.source
    entry = source and source.entry
    if not source or not entry or source.face != magnitude(target.traced.figure.face):
        return None
    return round(chance.choice(chance.choice((entry.column, entry.row))).mention.face * 10.0**target.places)


def _miscalculation(target: _Target, chance: Random) -> int | None:
    if target.traced.status != "computed":
        return None
    return _as_round_as(target, 1 + chance.choice((-1, 1)) * 10 ** chance.uniform(-2.3, -0.5))


def _invention(target: _Target, chance: Random) -> int:
    return _as_round_as(target, 3 ** chance.uniform(-1, 1))


def _as_round_as(target: _Target, factor: float) -> int:
    step: int = 10 ** (len(target.digits) - len(target.digits.rstrip("0")))
    return round(int(target.digits) * factor / step) * step


KINDS: dict[str, Callable[[_Target, Random], Fraction | int | None]] = {
    "digit": _one_digit,
    "swap": _swap,
    "dropped digit": _dropped_digit,
    "scale": _scale,
    "other record": _other_record,
    "miscalculation": _miscalculation,
    "invention": _invention,
}
"""Each gives the wrong figure in units of the right one's last digit, or None where it does not apply."""
