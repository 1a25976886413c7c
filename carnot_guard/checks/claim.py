"""One expression set equal to another, and the test of whether that holds under a given reading."""

from collections.abc import Callable, Mapping
from dataclasses import InitVar, dataclass

from carnot_guard.arithmetic.evaluate import NO_NAMES, Leaf, as_written, value_of
from carnot_guard.arithmetic.tree import Node, Number, numbers_in, parts_of, with_numbers
from carnot_guard.arithmetic.values import Value, bounds, magnitude, overlap, show, times_apart
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.rounding import in_terms_of, looks_rounded, shows, significant_digits, unrounded
from carnot_guard.reading.parser import Expression

_LOOKBACK = 40


@dataclass
class Claim:
    case: Case
    left: Node
    right: Node
    approximate: bool = False
    asked: bool = False
    """The left side is the prompt's own calculation, so its operands are exact."""
    names: Mapping[str, Value] | None = None
    known: InitVar[Value | None] = None
    """The left side's value, where the caller has it already."""

    def __post_init__(self, known: Value | None) -> None:
        self.operands, self.operators = parts_of(self.left)
        self.results = numbers_in(self.right)
        self.true = self.value(self.left) if known is None else known
        """The left side, as written."""

    def value(self, node: Node, leaf: Leaf = as_written, *, other_convention: bool = False) -> Value | None:
        return value_of(node, self.case.budget, leaf, self.names or NO_NAMES, other_convention=other_convention)

    def holds(self, left: Node | None = None, right: Node | None = None, *, other_convention: bool = False) -> bool:
        """Whether the sides agree to the precision shown. A reading passes in the side that it rewrote."""
        if left is None and not other_convention and self.true is not None:
            if self.states(self.true, right or self.right):
                return True
            if self.asked:
                return False
        leaf = as_written if self.asked else self._carried
        true = self.value(left or self.left, leaf, other_convention=other_convention)
        return true is not None and self.states(true, right or self.right)

    def holds_with(self, change: Callable[[Number], Node]) -> bool:
        """Whether it holds with each number, on both sides, read another way."""
        return self.holds(with_numbers(self.left, change), with_numbers(self.right, change))

    def states(self, true: Value, right: Node) -> bool:
        if isinstance(right, Number):
            # Boxes and instalments are rounded up, and long quotients are rounded twice. A bare answer is not.
            may_round_up = not right.places or bool(right.currency) or len(significant_digits(right)) > 2
            upward = may_round_up and "/" in self.operators and (not self.asked or any(n.unit for n in self.operands))
            return shows(right, true, approximate=self.approximate, upward=upward)
        stated = self.value(right, self._restated)
        return stated is not None and overlap(true, stated)

    def _carried(self, number: Number) -> Value:
        """An operand, as the interval it stands for if it may have been rounded on the way here."""
        if number.places is None or number.digits in self.case.given:
            return number.value
        for step in reversed(self.case.steps[-_LOOKBACK:]):
            result = step.right.node
            if isinstance(result, Number) and abs(result.face) == abs(number.face) and step.holds:
                low, high = bounds(step.value)
                exact = low == high == result.value and not any(map(looks_rounded, numbers_in(step.left.node)))
                return number.value if exact else unrounded(number, coarse=not number.places)
        # 0.08 and 1.08 are the prompt's 8%.
        if number.places > 1 and any(
            show(magnitude(rate) * 100) in self.case.given for rate in (number.face, number.face - 1)
        ):
            return number.value
        rounded = looks_rounded(number) or (
            self.approximate and "^" not in self.operators and (number.places or number.scale > 1)
        )
        return unrounded(number) if rounded else number.value

    def _restated(self, number: Number) -> Value:
        """A number in a rewritten expression, which is rounded there unless it was copied from the left."""
        copied = any(number.face == operand.face for operand in self.operands)
        inexact = number.places or (number.places == 0 and (self.approximate or number.scale > 1))
        if inexact and not copied:
            return unrounded(number, coarse=self.approximate)
        return number.value


def finding_for(case: Case, ok: bool, claim: str, true: Value, stated: Expression | Number, start: int) -> Finding:
    """A finding whose span is the stated number without its unit, or else the whole stated expression."""
    node = stated.node if isinstance(stated, Expression) else stated
    if isinstance(node, Number):
        expected = true
        if node.scale != 1 or node.percent:
            # In 0.35 × 100 = 38% the sign is a label, so the true value to show is 35 and not 3,500.
            expected = min(in_terms_of(node, true), true, key=lambda value: times_apart(value, node.face))
        stop = node.stop
        while stop - 1 > node.first and case.text.kinds[stop - 1] in "%svw" and node.places is not None:
            stop -= 1
        return Finding(ok, claim, expected, node.first, stop, start)
    return Finding(ok, claim, true, stated.first, stated.stop, start)
