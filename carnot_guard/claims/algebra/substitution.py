"""What can be told of an expression by putting a few fixed numbers in for its letters."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import pairwise

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold, Node
from carnot_guard.arithmetic.values import Exact, Interval, Value, around, overlap, ratio
from carnot_guard.judging.tolerance import looks_rounded, unrounded
from carnot_guard.limits import Budget
from carnot_guard.reading.algebra import Side, Statement
from carnot_guard.reading.figure import Figure

# Positive, so that the root of a square is the letter itself, and unrelated, so that nothing cancels by chance.
_NUMBERS = (17, 7, 29, 5, 41, 11, 53, 13, 23, 37, 19, 43)
_POINTS = 3
_HIGHEST_DEGREE = 6


def points(letters: Iterable[str]) -> list[dict[str, Exact]]:
    named = sorted(letters)
    return [
        {letter: Fraction(_NUMBERS[(at + 5 * point) % len(_NUMBERS)], 2 + point) for at, letter in enumerate(named)}
        for point in range(_POINTS)
    ]


def at(node: Node, names: Mapping[str, Value], budget: Budget) -> Value | None:
    """A coefficient such as 0.33 stands for all that it may be rounded from."""
    budget.spend(40)
    return value_of(node, budget, _loosely, names)


def _loosely(figure: Figure) -> Value:
    return unrounded(figure) if figure.places and looks_rounded(figure) else figure.value


def are_identical(one: Side, other: Side, budget: Budget) -> bool | None:
    """None if that cannot be told, as where they agree at one point and not at another."""
    if one.node is None or other.node is None:
        return None
    pairs = (
        (at(one.node, names, budget), at(other.node, names, budget)) for names in points(one.letters | other.letters)
    )
    agreements = [overlap(a, b) for a, b in pairs if a is not None and b is not None]
    return agreements[0] if len(agreements) > 1 and len(set(agreements)) == 1 else None


def difference(equation: Statement) -> Node | None:
    """Its first side less its last, which is zero where it holds."""
    left, right = equation.sides[0].node, equation.sides[-1].node
    return None if left is None or right is None else Fold(left, [("-", right)])


def along(node: Node, letters: Iterable[str], budget: Budget) -> list[Exact] | None:
    """For a polynomial: its first value, first difference, second difference and so on, as its letters grow in step.

    There is one more of these than its degree, and the last stands for its leading terms.
    """
    start, step, _ = ({letter: value.numerator for letter, value in names.items()} for names in points(letters))
    values: list[Exact] = []
    for count in range(_HIGHEST_DEGREE + 2):
        budget.spend(20)
        value = value_of(node, budget, names={letter: start[letter] + count * step[letter] for letter in start})
        if value is None or isinstance(value, Interval):
            return None
        values.append(value)
    differences = []
    while len(values) > 1 and any(values):
        differences.append(values[0])
        values = [b - a for a, b in pairwise(values)]
    return None if any(values) else differences


def degree(node: Node, letters: Iterable[str], budget: Budget) -> int | None:
    """None for what is no polynomial."""
    differences = along(node, letters, budget)
    return None if differences is None else len(differences) - 1


def root_of_line(node: Node, letter: str, budget: Budget) -> Exact | None:
    """Where an expression of the first degree is zero."""
    if degree(node, letter, budget) != 1:
        return None
    start, following = (value_of(node, budget, names={letter: value}) for value in (0, 1))
    return ratio(start, start - following) if isinstance(start, Exact) and isinstance(following, Exact) else None


def stated_value(side: Side, budget: Budget) -> Value | None:
    """The value of a side with no letters. Decimals, and what follows ≈, may be rounded."""
    if side.node is None or side.letters:
        return None
    if isinstance(side.node, Figure) and (side.node.places or side.is_approximate):
        return around(side.node.value, side.node.step * Fraction(999, 1000))
    return at(side.node, {}, budget)


def satisfies(node: Node, names: Mapping[str, Value], budget: Budget) -> bool | None:
    """Whether the difference of an equation's sides is zero there. None if it has no value there."""
    value = at(node, names, budget)
    return None if value is None else overlap(value, 0)
