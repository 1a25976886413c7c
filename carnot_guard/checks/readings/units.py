"""Readings that apply only where a number has a percent sign, a scale word or a unit."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from carnot_guard.arithmetic.tree import Fold, Node, Number, with_numbers
from carnot_guard.arithmetic.values import Exact, divide
from carnot_guard.checks.claim import Claim
from carnot_guard.reading.units import UNITS, unit_of

_POWERS = {"sq": 2, "square": 2, "²": 2, "2": 2, "cu": 3, "cubic": 3, "³": 3, "3": 3}


def percent_as_points(claim: Claim) -> bool:
    """0.35 × 100 = 35%, and 100 - 40% = 60%: the sign is a label and does not divide."""
    shown = any(number.percent for number in claim.results)
    if not shown and not any(number.percent for number in claim.operands):
        return False
    plain = [number for number in claim.operands if not number.percent]
    if (
        shown
        and claim.operators == ["/"]
        and len(plain) == 2
        and plain[0].face < plain[1].face
        and plain[0].places == 0
    ):
        return False  # 18 / 50 is 36%, never 0.36%
    right = with_numbers(claim.right, lambda number: replace(number, percent=False))
    if shown and claim.holds(right=right):
        return True
    additive = {"+", "-"}.issuperset(claim.operators) or len(plain) == 0 or "/" in claim.operators
    left = with_numbers(claim.left, lambda number: replace(number, percent=False))
    per_point = any(word.startswith("percent") for number in claim.operands for word in number.unit)
    return (shown or additive or per_point) and claim.holds(left, right)


def percent_left_unsaid(claim: Claim) -> bool:
    """18 / 50 × 100% = 36, and 18 / 50 = 0.36 × 100 = 36 read a step early."""
    if not isinstance(claim.right, Number) or claim.right.percent:
        return False
    says_percent = any(number.percent and number.face == 100 for number in claim.operands)
    says_percent |= not {"percentage", "points", "pp"}.isdisjoint(claim.right.unit)
    return says_percent and claim.holds(right=replace(claim.right, percent=True))


def percent_of_the_rest(claim: Claim) -> bool:
    """$245 + 18% = $289.10, as on a calculator; and 20% then 10% off is 28% off."""
    left = claim.left
    if not isinstance(left, Fold) or not any(number.percent for number in claim.operands):
        return False
    if claim.operators == ["+"] and all(number.percent for number in claim.operands):
        both = Fold(left.head, [("*", left.steps[0][1])])
        return any(claim.holds(Fold(left, [(sign, both)])) for sign in "+-")
    # 25 - 1 - 20% may also take its 20% of the 25.
    head = left.head
    of_the_first = [(sign, Fold(part, [("*", head)]) if _is_percent(part) else part) for sign, part in left.steps]
    additive = {"+", "-"}.issuperset(claim.operators) and not _is_percent(head)
    return claim.holds(compounded(left)) or (additive and claim.holds(Fold(head, of_the_first)))


def _is_percent(node: Node) -> bool:
    return isinstance(node, Number) and node.percent


def compounded(node: Node) -> Node:
    if not isinstance(node, Fold):
        return node
    steps: list[tuple[str, Node]] = [
        ("*", Fold(Number(1, None, 0, 0), [(sign, part)]))
        if sign in "+-" and _is_percent(part)
        else (sign, compounded(part))
        for sign, part in node.steps
    ]
    return Fold(compounded(node.head), steps)


def shared_scale(claim: Claim) -> bool:
    """1.2 + 2.3 = 3.5 million, and 2 dozen + 3 dozen = 5: the scale word is a unit, said on one side only."""
    numbers = claim.operands + claim.results
    scales = {number.scale for number in numbers} - {1}
    if not scales:
        return False
    converts = any(number.face in (1000, 10**6) for number in claim.operands)  # $740 million ÷ 1,000 = $0.74 billion
    if (len(scales) == 1 or converts) and claim.holds_with(lambda number: replace(number, scale=1)):
        return True
    bare_left, bare_right = (all(number.scale == 1 for number in side) for side in (claim.operands, claim.results))
    true = claim.true
    if true is None or not (bare_left or bare_right):
        return False
    return any(
        claim.states(true * scale if bare_left else divide(true, scale), claim.right)
        for scale in (10**3, 10**6, *scales)
    )


def converted_units(claim: Claim) -> bool:
    """2.4 kg + 750 g = 3.15 kg."""
    converted = in_common_units(claim)
    return converted is not None and converted.holds()


def in_common_units(claim: Claim) -> Claim | None:
    """The claim with its left side in the unit of its result, if it mixes units."""
    if len({unit for number in claim.operands + claim.results if (unit := unit_of(number))}) < 2:
        return None

    def in_base_unit(number: Number) -> Node:
        return Fold(number, [("*", Number(_size(number), None, 0, 0))])

    left = with_numbers(claim.left, in_base_unit)
    if isinstance(claim.right, Number):
        return replace(claim, left=Fold(left, [("/", Number(_size(claim.right), None, 0, 0))]))
    return replace(claim, left=left, right=with_numbers(claim.right, in_base_unit))


def _size(number: Number) -> Exact:
    """Miles per hour in metres per second, and square feet in square metres."""
    unit, words = unit_of(number), number.unit
    per = next((UNITS[b] for a, b in pairwise(words) if a in ("/", "per", "a", "an") and b in UNITS), None)
    power = next((_POWERS[word] for word in words[:3] if word in _POWERS), 1)
    return Fraction(unit.size**power if unit else 1) / (per.size if per else 1)


def unit_left_unsaid(claim: Claim) -> bool:
    """3 × 20 = 1 hour, and 4 × 50 = $2: one side is in a unit that only the other names."""
    left, right = ({unit for number in side if (unit := unit_of(number))} for side in (claim.operands, claim.results))
    true = claim.true
    if true is None or (claim.asked and not left):
        return False
    # Hours × hours per day has two times in it, and may come out in either.
    for unit in left ^ right if left and right else left | right:
        sizes = {other.size for other in UNITS.values() if other.dimension == unit.dimension}
        factors = {
            size / unit.size
            for size in sizes
            if (size / unit.size).denominator == 1 or (size / unit.size).numerator == 1
        }
        if unit.dimension == "money":
            factors &= {Fraction(1, 100), Fraction(100)}
        for factor in factors - {1}:
            converted = true * factor if unit in right else divide(true, factor)
            if claim.value(claim.right) == converted:
                return True
    return False


UNIT_READINGS: tuple[Callable[[Claim], bool], ...] = (
    percent_as_points,
    percent_left_unsaid,
    percent_of_the_rest,
    shared_scale,
    converted_units,
    unit_left_unsaid,
)
