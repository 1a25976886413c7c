"""Other reasonable ways to read a claim. It is false only if it holds under none of them."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from carnot_guard.arithmetic.evaluate import has_conventions
from carnot_guard.arithmetic.tree import Call, Fold, Node, Number, with_numbers, with_partial_results
from carnot_guard.arithmetic.values import Exact, divide, middle
from carnot_guard.checks.claim import Claim
from carnot_guard.reading.numerals import read_digits
from carnot_guard.reading.units import UNITS, unit_of

_MODULAR = re.compile(r"\bmod|pmod|bmod|congruen|clock|\bwrap|overflow|residue|\bgf\(|_\{?\d+\}?\s*[$\\]|≡")
_OTHER_BASE = re.compile(
    r"binary|\bbases?[ -](?:\d|\$|\\|two|three|five|six|seven|eight|twelve)|octal|\bhex|ternary|\bbits\b|_\{?\d|[₂-₉]"
)
_CASH = re.compile(r"\bround|nearest")


def _both(claim: Claim, change: Callable[[Number], Node]) -> bool:
    return claim.holds(with_numbers(claim.left, change), with_numbers(claim.right, change))


def decimal_comma(claim: Claim) -> bool:
    """1.200 + 350 = 1.550."""
    numbers = [number for number in claim.operands + claim.results if "," in number.digits or "." in number.digits]
    if (
        claim.case.text.decimal_mark
        or not numbers
        or any(n.currency in ("$", "£", "₹") and "," in n.digits for n in numbers)
    ):
        return False
    readings = {number.digits: read_digits(number.digits, ",") for number in numbers}

    def reread(number: Number) -> Node:
        face, places = readings.get(number.digits) or (abs(number.face), number.places)
        return replace(number, face=-face if number.face < 0 else face, places=places)

    return all(readings.values()) and _both(claim, reread)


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
    return claim.holds(_compounded(left))


def _compounded(node: Node) -> Node:
    if not isinstance(node, Fold):
        return node
    steps: list[tuple[str, Node]] = [
        ("*", Fold(Number(1, None, 0, 0), [(sign, part)]))
        if sign in "+-" and isinstance(part, Number) and part.percent
        else (sign, _compounded(part))
        for sign, part in node.steps
    ]
    return Fold(_compounded(node.head), steps)


def shared_scale(claim: Claim) -> bool:
    """1.2 + 2.3 = 3.5 million, and 2 dozen + 3 dozen = 5: the scale word is a unit, said on one side only."""
    numbers = claim.operands + claim.results
    scales = {number.scale for number in numbers} - {1}
    if not scales:
        return False
    converts = any(number.face in (1000, 10**6) for number in claim.operands)  # $389 million ÷ 1,000 = $0.389 billion
    if (len(scales) == 1 or converts) and _both(claim, lambda number: replace(number, scale=1)):
        return True
    bare_left, bare_right = (all(number.scale == 1 for number in side) for side in (claim.operands, claim.results))
    true = claim.value(claim.left)
    if true is None or not (bare_left or bare_right):
        return False
    return any(
        claim.states(true * scale if bare_left else divide(true, scale), claim.right)
        for scale in (10**3, 10**6, *scales)
    )


def converted_units(claim: Claim) -> bool:
    """2.4 kg + 750 g = 3.15 kg."""
    units = {unit for number in claim.operands + claim.results if (unit := unit_of(number))}
    if len(units) < 2:
        return False

    def in_base_unit(number: Number) -> Node:
        size = _size(number)
        return Fold(number, [("*", Number(size, None, 0, 0))]) if size != 1 else number

    if not isinstance(claim.right, Number):
        return _both(claim, in_base_unit)
    return claim.holds(Fold(with_numbers(claim.left, in_base_unit), [("/", Number(_size(claim.right), None, 0, 0))]))


def _size(number: Number) -> Exact:
    """Miles per hour, in metres per second."""
    unit, words = unit_of(number), number.unit
    per = next(
        (UNITS[b] for a, b in zip(words, words[1:], strict=False) if a in ("/", "per", "a", "an") and b in UNITS), None
    )
    return Fraction(unit.size if unit else 1) / (per.size if per else 1)


def unit_left_unsaid(claim: Claim) -> bool:
    """3 × 20 = 1 hour, and 4 × 50 = $2: one side is in a unit that only the other names."""
    left, right = ({unit for number in side if (unit := unit_of(number))} for side in (claim.operands, claim.results))
    true = claim.value(claim.left)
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


def running_shorthand(claim: Claim) -> bool:
    """5 + 3 = 8 × 2 = 16: the result goes straight on into the next step. A bracket shows that it does not."""
    head = claim.right
    if claim.asked or not claim.results or claim.case.text.words[claim.results[0].first - 1] in ("(", "["):
        return False
    while isinstance(head, Fold):
        head = head.head
        if claim.holds(right=head) or percent_as_points(replace(claim, right=head)):
            return True
    return False


def rounded_on_the_way(claim: Claim) -> bool:
    """1,000 × 1.05^10 = 1,629.00: a part was rounded without being shown. Whole quotients count as well."""
    if claim.asked or not 1 < len(claim.operators) < 30:
        return False
    whole = with_partial_results(claim.left, lambda part, sign: Call("floor", [part]) if sign == "/" else part)
    if "/" in claim.operators and claim.value(whole) == claim.value(claim.right) and "*" not in claim.operators:
        return True
    for places in (2, 3, 4):
        factor = Number(10**places, None, 0, 0)
        rounded = with_partial_results(claim.left, lambda part, _, factor=factor: Call("round", [part, factor]))  # type: ignore[misc]
        if claim.holds(rounded):
            return True
    return False


def spaced_numbers(claim: Claim) -> bool:
    """2400 / 200 = 12 200-kilobyte files: a space parts two numbers instead of grouping one."""
    first, last = claim.operands[:1], claim.results[-1:]

    def part(number: Number) -> Node:
        head, _, tail = number.digits.partition(" ")
        digits = tail if number in first else head if number in last else ""
        return replace(number, face=int(digits), places=0) if tail and digits.isdigit() and len(digits) < 4 else number

    return any(" " in number.digits for number in first + last) and _both(claim, part)


def exclaimed_factorial(claim: Claim) -> bool:
    """5 × 4 × 3 × 2 = 5!, where we took the mark for an exclamation."""
    last = claim.results[-1] if claim.results else None
    if last is None or claim.case.text.words[last.stop] != "!":
        return False
    return claim.holds(right=with_numbers(claim.right, lambda n: Call("factorial", [n]) if n is last else n))


def other_convention(claim: Claim) -> bool:
    """sin 30 in degrees, log as natural, a remainder with the sign of the dividend."""
    return has_conventions(claim.left) and "pi" not in claim.operators and claim.holds(other_convention=True)


def stated_modulus(claim: Claim) -> bool:
    """On a 12-hour clock, 9 + 5 = 2."""
    true, stated = claim.value(claim.left), claim.value(claim.right)
    if (
        not isinstance(true, int)
        or not isinstance(stated, int)
        or not claim.case.mentions(_MODULAR)
        or "mod" in claim.operators
    ):
        return False
    return any((true - stated) % modulus == 0 for modulus in claim.case.moduli)


def stated_base(claim: Claim) -> bool:
    """In binary, 1 + 1 = 10."""
    digits = [number.digits for number in claim.operands + claim.results]
    if not {"+", "-", "*", "/"}.issuperset(claim.operators):
        return False
    if not all(word.isdigit() and len(word) < 200 for word in digits) or not claim.case.mentions(_OTHER_BASE):
        return False
    bases = range(max(int(max("".join(digits), default="0")) + 1, 2), 17)
    return any(_both(claim, lambda n, base=base: replace(n, face=int(n.digits, base))) for base in bases if base != 10)  # type: ignore[misc]


def announced_rounding(claim: Claim) -> bool:
    """12.40 + 7.33 = 19.75 after cash rounding."""
    right, text = claim.right, claim.case.text
    true = claim.value(claim.left)
    if not isinstance(right, Number) or true is None or claim.asked:
        return False
    first, stop = text.sentence(right.first)
    if not _CASH.search(text.lower, text.start(first), text.start(stop)):
        return False
    return any(right.value % step == 0 and abs(middle(true) - right.value) < step for step in _cash_steps(right))


def _cash_steps(number: Number) -> list[Exact]:
    return [number.step * multiple for multiple in (1, 5, 10, 25, 50, 100, 1000) if number.step]


READINGS: tuple[Callable[[Claim], bool], ...] = (
    Claim.holds,
    percent_as_points,
    running_shorthand,
    decimal_comma,
    percent_left_unsaid,
    percent_of_the_rest,
    shared_scale,
    converted_units,
    unit_left_unsaid,
    rounded_on_the_way,
    spaced_numbers,
    exclaimed_factorial,
    other_convention,
    stated_modulus,
    stated_base,
    announced_rounding,
)


def holds_somehow(claim: Claim) -> bool:
    claim.case.budget.spend(60 + 20 * len(claim.operands))
    return any(reading(claim) for reading in READINGS)
