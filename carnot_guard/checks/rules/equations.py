"""Each link of a chain such as 3 × 4 + 2 = 12 + 2 = 14."""

from collections.abc import Iterator
from dataclasses import replace

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold, Node, Number, numbers_in, with_numbers
from carnot_guard.checks.case import Case, Finding, Step
from carnot_guard.checks.claim import Claim, finding_for
from carnot_guard.checks.doubts import Setting, is_doubtful
from carnot_guard.checks.readings import holds_somehow, likeliest_value
from carnot_guard.reading.answers import remainder_after
from carnot_guard.reading.chains import Chain, Link
from carnot_guard.reading.parser import Expression, Parser


def equations(case: Case) -> Iterator[Finding]:
    budget = case.budget
    for chain in case.chains:
        left = chain.head
        for link in chain.links:
            right = link.side
            # A number alone on the left is a label or a conversion: "Day 1 = 3 + 4", "1 hour = 60 minutes".
            is_calculation = type(left.node) is not Number and not left.has_names and not right.has_names
            true = value_of(left.node, budget) if is_calculation else None
            if true is not None and (stated := value_of(right.node, budget)) is not None:
                holds: bool | None = true == stated
                if not holds:
                    claim = Claim(case, left.node, right.node, link.approximate, known=true)
                    holds = judge(claim, chain, left, link)
                    true = likeliest_value(claim, true)
                case.steps.append(Step(left, right, true, holds))
                if holds is not None:
                    yield finding_for(
                        case, holds, case.text.quote(left.first, left.stop), true, right, chain.head.first
                    )
            left = right


def judge(claim: Claim, chain: Chain, left: Expression, link: Link) -> bool | None:
    """For sides that are not plainly equal: True under some reading, None if in doubt, else False."""
    if holds_somehow(claim) or any(
        holds_somehow(replace(claim, left=other)) for other in _other_lefts(claim, chain, left)
    ):
        return True
    setting = Setting(claim, left, link, chain)
    return None if is_doubtful(setting) else False


def _other_lefts(claim: Claim, chain: Chain, left: Expression) -> Iterator[Node]:
    text, steps = claim.case.text, claim.case.steps
    # The step whose result this left side is.
    earlier = steps[-1] if steps and steps[-1].right is left else None
    # The result may have been taken from the unrounded start of the chain, where the step between is a rounding of it.
    starts_with_working = not chain.head.has_names and not isinstance(chain.head.node, Number)
    if earlier and earlier.holds and starts_with_working and earlier.value != claim.value(left.node):
        yield chain.head.node
    # 30 × $2 = $60 + 50 × $3 = $150: one step's result runs on into the next, which stands by itself.
    if earlier and isinstance(left.node, Fold):
        sign, last = left.node.steps[-1]
        if sign in "+-" and isinstance(last, Fold) and earlier.value == claim.value(left.node.head):
            yield last
    # 9 - 4 + 2 = 9 - 4 = 5 + 2 = 7: the first part is restated, to be worked out on its own.
    if isinstance(left.node, Fold) and isinstance(claim.right, Fold) and not claim.case.asks:
        part = Fold(left.node.head, left.node.steps[: len(claim.right.steps)])
        if [number.face for number in numbers_in(part)] == [number.face for number in claim.results]:
            yield part
    # A dash that opens a line may be a bullet or a minus sign.
    dash = left.first if text.kinds[left.first] == "-" else left.first - 1
    if text.kinds[dash] == "-" and text.kinds[dash - 1] == "L" and claim.operands:
        head = claim.operands[0]
        yield with_numbers(left.node, lambda number: replace(number, face=-number.face) if number is head else number)


def remainders(case: Case) -> Iterator[Finding]:
    """The 2 of "17 ÷ 5 = 3 remainder 2"."""
    text = case.text
    if "remainder" not in text.lower and "nvn" not in text.kinds:
        return
    asked = [
        (ask.node, case.answer.side, ask.claim, True) for ask in case.asks[:1] if case.answer and not ask.tentative
    ]
    shown = [
        (step.left.node, step.right, text.quote(step.left.first, step.left.stop), False)
        for step in case.steps
        if step.holds
    ]
    for division, quotient, claim, answers in asked + shown:
        stated = remainder_after(text, quotient)
        if not stated or not isinstance(division, Fold) or [sign for sign, _ in division.steps] != ["/"]:
            continue
        dividend, divisor, whole = (
            value_of(node, case.budget) for node in (division.head, division.steps[0][1], quotient.node)
        )
        if not (isinstance(dividend, int) and isinstance(divisor, int)) or min(dividend, divisor) <= 0:
            continue
        if whole == dividend // divisor and stated.places == 0 and text.kinds[stated.stop] not in "/+-*":
            true = dividend % divisor
            yield Finding(
                stated.face == true,
                f"the remainder of {claim}",
                true,
                stated.first,
                stated.stop,
                quotient.first,
                answers,
            )


def calculator_notes(case: Case) -> Iterator[Finding]:
    """The number after <<7*3=21>>, which the note says is its result."""
    kinds = case.text.kinds
    for step in case.steps if "]" in kinds else ():
        at = step.right.stop + 1
        if step.holds and kinds[at - 1] == "]" and not case.text.gaps[at] and kinds[at] in "n-":
            side = Parser(case.text, case.budget).read(at)
            if (
                side
                and isinstance(side.node, Number)
                and side.node.value != step.value
                and kinds[side.stop] not in "t#v"
            ):
                # Only the digits are compared: a percent sign or a scale word after them is the sentence's own.
                stated = replace(side.node, percent=False, scale=1)
                claim = Claim(case, step.left.node, stated)
                if not holds_somehow(claim) and not holds_somehow(replace(claim, right=side.node)):
                    quoted = case.text.quote(step.left.first, step.left.stop)
                    yield finding_for(case, False, quoted, step.value, side, step.left.first)
