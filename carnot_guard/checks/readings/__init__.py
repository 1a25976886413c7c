"""Other reasonable ways to read a claim. It is false only if it holds under none of them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import takewhile
from operator import itemgetter

from carnot_guard.arithmetic.evaluate import CONVENTIONAL
from carnot_guard.arithmetic.tree import Call, Fold, Node, Number, operators_in, with_numbers, with_partial_results
from carnot_guard.arithmetic.values import Value, magnitude, times_apart
from carnot_guard.checks.claim import Claim
from carnot_guard.checks.readings.units import UNIT_READINGS, compounded, in_common_units, percent_as_points
from carnot_guard.checks.readings.worded import as_worded
from carnot_guard.checks.rounding import coarsest_step
from carnot_guard.reading.numerals import read_digits

_MODULAR = re.compile(r"\bmod|pmod|bmod|congruen|clock|\bwrap|overflow|residue|\bgf\(|_\{?\d+\}?\s*[$\\]|≡")
_OTHER_BASE = re.compile(
    r"binary|\bbases?[ -](?:\d|\$|\\|two|three|five|six|seven|eight|twelve)|octal|\bhex|ternary|\bbits\b|_\{?\d|[₂-₉]"
)
_DECIMAL_COMMA = re.compile(r"\d,(?:\d\d?|\d{4,})(?![\d,])|\b0,\d")
_ENGLISH = re.compile(r"\b(?:the|what|is|and|how|of)\b")


def decimal_comma(claim: Claim) -> bool:
    """1.200 + 350 = 1.550."""
    reread = _with_decimal_commas(claim)
    return reread is not None and reread.holds()


def _with_decimal_commas(claim: Claim) -> Claim | None:
    case = claim.case
    written = {n.digits for n in claim.operands + claim.results if "," in n.digits or "." in n.digits}
    if not written or case.text.decimal_mark or any("." in digits[-3:] for digits in written):
        return None
    readings = {digits: read_digits(digits, ",") for digits in written}
    in_dollars = any(n.currency in ("$", "£", "₹") and "," in n.digits for n in claim.operands + claim.results)
    only_commas = not any("." in digits for digits in written)
    if (
        not all(readings.values())
        or in_dollars
        or (only_commas and not case.mentions(_DECIMAL_COMMA) and case.mentions(_ENGLISH))
    ):
        return None

    def reread(number: Number) -> Node:
        face, places = readings.get(number.digits) or (magnitude(number.face), number.places)
        return replace(number, face=-face if number.face < 0 else face, places=places)

    return replace(claim, left=with_numbers(claim.left, reread), right=with_numbers(claim.right, reread))


def running_shorthand(claim: Claim) -> bool:
    """5 + 3 = 8 × 2 = 16: the result goes straight on into the next step. A bracket shows that it does not."""
    head = claim.right
    if not claim.results or claim.case.text.words[claim.results[0].first - 1] in ("(", "["):
        return False
    text, last = claim.case.text, claim.results[-1]
    if operators_in(head) == ["/"] and not text.gaps[last.first] and text.kinds[last.stop] != "=":
        return False  # a fraction is a result, not a step
    while isinstance(head, Fold):
        head = head.head
        if claim.holds(right=head) or percent_as_points(replace(claim, right=head)):
            return True
    return False


def rounded_on_the_way(claim: Claim) -> bool:
    """1,000 × 1.05^10 = 1,629.00: a part was rounded without being shown. Whole quotients count as well."""
    if not 1 < len(claim.operators) < 30:
        return False
    whole = with_partial_results(claim.left, lambda part, sign: Call("floor", [part]) if sign == "/" else part)
    if "/" in claim.operators and claim.value(whole) == claim.value(claim.right) and "*" not in claim.operators:
        return True
    return any(claim.holds(with_partial_results(claim.left, partial(_rounded, places))) for places in (2, 3, 4))


def _rounded(places: int, part: Node, _operator: str) -> Node:
    return Call("round", [part, Number(10**places, None, 0, 0)])


def round_quotient(claim: Claim) -> bool:
    """$95,000 / 1.13 = $84,000: a division that does not come out is given in round thousands."""
    stated, true = claim.right, claim.true
    if not isinstance(stated, Number) or not isinstance(true, Fraction) or "/" not in claim.operators:
        return False
    step = coarsest_step(stated)
    return step >= 1000 and magnitude(stated.value) >= 10 * step and 2 * magnitude(true - stated.value) <= step


def brackets_left_out(claim: Claim) -> bool:
    """$70 + $96 / 2 = $83: the slash stands for a fraction bar. Never where the order of operations is the question."""
    if claim.case.asks or len(claim.operators) > 30:
        return False
    return any(map(claim.holds, _regrouped(claim.left))) or any(
        claim.holds(right=node) for node in _regrouped(claim.right)
    )


def _regrouped(node: Node) -> Iterator[Node]:
    """a + b / c as (a + b) / c, a / b + c as a / (b + c), a of b - c as a of (b - c), and a × 2+1/2 as a × 2½."""
    if not isinstance(node, Fold) or not node.steps:
        return
    last_sign, last = node.steps[-1]
    if last_sign in "+-" and isinstance(last, Fold) and last.steps[-1][0] == "/":
        yield Fold(node.head, [*node.steps[:-1], (last_sign, last.head), *last.steps])
    if [sign for sign, _ in node.steps] == ["*", "/", "*"]:  # 2×4 / 3×4
        yield Fold(node.head, [node.steps[0], ("/", Fold(node.steps[1][1], node.steps[2:]))])
    count = len(list(takewhile(lambda step: step[0] not in "+-", node.steps)))
    if 0 < count < len(node.steps):
        (sign, operand), rest = node.steps[count - 1], node.steps[count:]
        if sign in ("/", "of") or (sign == "*" and len(rest) == 1 and last_sign == "+" and operators_in(last) == ["/"]):
            yield Fold(node.head, [*node.steps[: count - 1], (sign, Fold(operand, rest))])


def spaced_numbers(claim: Claim) -> bool:
    """900 / 300 = 3 300-gram bags: a space parts two numbers instead of grouping one."""
    first, last = claim.operands[:1], claim.results[-1:]

    def part(number: Number) -> Node:
        head, _, tail = number.digits.partition(" ")
        digits = tail if number in first else head if number in last else ""
        return replace(number, face=int(digits), places=0) if tail and digits.isdigit() and len(digits) < 4 else number

    return any(" " in number.digits for number in first + last) and claim.holds_with(part)


def exclaimed_factorial(claim: Claim) -> bool:
    """5 × 4 × 3 × 2 = 5!, where we took the mark for an exclamation."""
    last = claim.results[-1] if claim.results else None
    if last is None or claim.case.text.words[last.stop] != "!":
        return False
    return claim.holds(right=with_numbers(claim.right, lambda n: Call("factorial", [n]) if n is last else n))


def other_convention(claim: Claim) -> bool:
    """sin 30 in degrees, log as natural, a remainder with the sign of the dividend."""
    return (
        not CONVENTIONAL.isdisjoint(claim.operators)
        and "pi" not in claim.operators
        and claim.holds(other_convention=True)
    )


def stated_modulus(claim: Claim) -> bool:
    """On a 12-hour clock 9 + 5 = 2, and modulo 7 the inverse 2⁻¹ = 4."""
    true, stated = claim.true, claim.value(claim.right)
    if not isinstance(true, int | Fraction) or not isinstance(stated, int) or "mod" in claim.operators:
        return False
    gap = true.numerator - stated * true.denominator
    return claim.case.mentions(_MODULAR) and any(gap % modulus == 0 for modulus in claim.case.moduli)


def stated_base(claim: Claim) -> bool:
    """In binary, 1 + 1 = 10."""
    digits = [number.digits for number in claim.operands + claim.results]
    if not {"+", "-", "*", "/"}.issuperset(claim.operators):
        return False
    if not all(word.isdigit() and len(word) < 200 for word in digits) or not claim.case.mentions(_OTHER_BASE):
        return False
    bases = range(max(int(max("".join(digits), default="0")) + 1, 2), 17)
    return any(claim.holds_with(partial(_in_base, base)) for base in bases if base != 10)


def _in_base(base: int, number: Number) -> Node:
    return replace(number, face=int(number.digits, base) * (-1 if number.face < 0 else 1))


READINGS: tuple[Callable[[Claim], bool], ...] = (decimal_comma, spaced_numbers, exclaimed_factorial, other_convention)
# The prompt's own calculation means what it says, so these excuse only a step of the response.
STEP_READINGS: tuple[Callable[[Claim], bool], ...] = (
    running_shorthand,
    rounded_on_the_way,
    round_quotient,
    brackets_left_out,
    stated_modulus,
    stated_base,
    as_worded,
)


def holds_somehow(claim: Claim) -> bool:
    numbers = claim.operands + claim.results
    claim.case.budget.spend(30 + 5 * len(numbers))
    if claim.holds():
        return True
    claim.case.budget.spend(300 + 10 * len(numbers))
    has_units = any(number.percent or number.scale > 1 or number.unit or number.currency for number in numbers)
    readings = (UNIT_READINGS if has_units else ()) + READINGS + (() if claim.asked else STEP_READINGS)
    return any(reading(claim) for reading in readings)


def likeliest_value(claim: Claim, true: Value) -> Value:
    """The value to report for a left side worth `true` as written: under the reading that its result is nearest to.

    Telling a model that $245 + 18% is 245.18 would only make its next answer worse.
    """
    readings = [reading for reading in (in_common_units(claim), _with_decimal_commas(claim)) if reading]
    if any(number.percent for number in claim.operands):
        readings.append(replace(claim, left=compounded(claim.left)))
    values = [(reading.true, reading.value(reading.right)) for reading in (claim, *readings)] if readings else []
    apart = [
        (times_apart(value, stated), value) for value, stated in values if value is not None and stated is not None
    ]
    return min(apart, key=itemgetter(0))[1] if apart else true
