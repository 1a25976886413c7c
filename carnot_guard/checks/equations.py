"""Each link of a chain such as 3 × 4 + 2 = 12 + 2 = 14."""

from collections.abc import Iterator
from dataclasses import replace

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold, Node, Number, with_numbers
from carnot_guard.arithmetic.values import Interval
from carnot_guard.checks.case import Case, Finding, Step
from carnot_guard.checks.claim import Claim, finding_for
from carnot_guard.checks.doubts import Setting, is_doubtful
from carnot_guard.checks.readings import holds_somehow
from carnot_guard.reading.chains import Chain, Link
from carnot_guard.reading.parser import Expression
from carnot_guard.reading.quantities import numbers_of


def equations(case: Case) -> Iterator[Finding]:
    budget = case.budget
    for chain in case.chains:
        left = chain.head
        for link in chain.links:
            right = link.side
            # A number alone on the left is a label or a conversion: "Day 1 = 3 + 4", "1 hour = 60 minutes".
            if type(left.node) is not Number and not left.has_names and not right.has_names:
                true, stated = value_of(left.node, budget), value_of(right.node, budget)
                if true is not None and stated is not None:
                    holds = true == stated or judge(
                        Claim(case, left.node, right.node, link.approximate), chain, left, link
                    )
                    case.steps.append(Step(left, right, true, holds))
                    if holds is not None:
                        claim = case.text.quote(left.first, left.stop)
                        yield finding_for(case, holds, claim, true, right, chain.head.first)
            left = right


def judge(claim: Claim, chain: Chain, left: Expression, link: Link) -> bool | None:
    """For sides that are not plainly equal: True under some reading, None if in doubt, else False."""
    if holds_somehow(claim) or any(
        holds_somehow(replace(claim, left=other)) for other in _other_lefts(claim, chain, left)
    ):
        return True
    setting = Setting(claim, claim.case.text, left, link.side, link.verbal, left is chain.head and not chain.label)
    return None if is_doubtful(setting) else False


def _other_lefts(claim: Claim, chain: Chain, left: Expression) -> Iterator[Node]:
    text = claim.case.text
    # The result may have been taken from the unrounded start of the chain, where the step between is a rounding of it.
    if left is not chain.head and not chain.head.has_names and not isinstance(chain.head.node, Number):
        earlier = claim.case.steps[-1] if claim.case.steps else None
        if earlier and earlier.right is left and earlier.holds and earlier.value != claim.value(left.node):
            yield chain.head.node
    # A dash that opens a line may be a bullet or a minus sign.
    dash = left.first if text.kinds[left.first] == "-" else left.first - 1
    if text.kinds[dash] == "-" and text.kinds[dash - 1] == "L" and claim.operands:
        head = claim.operands[0]
        yield with_numbers(left.node, lambda number: replace(number, face=-number.face) if number is head else number)


def remainders(case: Case) -> Iterator[Finding]:
    """The 2 of "17 ÷ 5 = 3 remainder 2"."""
    text = case.text
    for step in case.steps:
        division, quotient = step.left.node, step.right.node
        if not (step.holds and isinstance(division, Fold) and isinstance(quotient, Number)) or isinstance(
            step.value, Interval
        ):
            continue
        at = quotient.stop
        following = text.words[at : at + 5]
        if "remainder" not in following or [sign for sign, _ in division.steps] != ["/"] or quotient.places != 0:
            continue
        at += following.index("remainder") + 1
        at += text.words[at] == "of"
        dividend, divisor = value_of(division.head, case.budget), value_of(division.steps[0][1], case.budget)
        stated = numbers_of(text, at, at + 1)
        if stated and isinstance(dividend, int) and isinstance(divisor, int) and min(dividend, divisor) > 0:
            true, rest = dividend - quotient.face * divisor, stated[0]
            if true >= 0 and rest.places == 0 and text.kinds[rest.stop] not in "/+-*":
                claim = f"the remainder of {text.quote(step.left.first, step.left.stop)}"
                yield Finding(rest.face == true, claim, true, rest.first, rest.stop, step.left.first)
