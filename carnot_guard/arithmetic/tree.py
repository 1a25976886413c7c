"""Expressions as the parser hands them on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from carnot_guard.arithmetic.values import Exact, power_of_ten, ratio


@dataclass(slots=True)
class Number:
    """A number as written. `first` and `stop` are token positions, and leave out its unit."""

    face: Exact
    """The digits and the sign, before any percent sign or scale word."""
    places: int | None
    """The decimal places shown. None for a fraction, which is never a rounded value."""
    first: int
    stop: int
    digits: str = ""
    """Its token, as written."""
    scale: int = 1
    percent: bool = False
    currency: str = ""
    unit: tuple[str, ...] = ()
    """The words that follow it: ("miles", "per", "hour")."""

    @property
    def value(self) -> Exact:
        return self.face if self.scale == 1 and not self.percent else self.scaled(self.face)

    @property
    def step(self) -> Exact:
        """What one in the last digit shown is worth."""
        return 0 if self.places is None else self.scaled(power_of_ten(-self.places))

    def scaled(self, face: Exact) -> Exact:
        return ratio(face * self.scale, 100) if self.percent else face * self.scale


@dataclass(slots=True)
class Name:
    letter: str


@dataclass(slots=True)
class Fold:
    """`head`, then each operator applied in turn. Flat, so that a long sum is not a deep tree."""

    head: Node
    steps: list[tuple[str, Node]]


@dataclass(slots=True)
class Call:
    function: str
    arguments: list[Node]


Node = Number | Name | Fold | Call


def parts_of(node: Node) -> tuple[list[Number], list[str]]:
    """The numbers of a tree from left to right, and its operators and functions."""
    numbers: list[Number] = []
    operators: list[str] = []
    _collect(node, numbers, operators)
    return numbers, operators


def _collect(node: Node, numbers: list[Number], operators: list[str]) -> None:
    if type(node) is Number:
        numbers.append(node)
    elif type(node) is Fold:
        _collect(node.head, numbers, operators)
        for operator, operand in node.steps:
            operators.append(operator)
            _collect(operand, numbers, operators)
    elif type(node) is Call:
        operators.append(node.function)
        for argument in node.arguments:
            _collect(argument, numbers, operators)


def numbers_in(node: Node) -> list[Number]:
    return [node] if type(node) is Number else parts_of(node)[0]


def operators_in(node: Node) -> list[str]:
    return parts_of(node)[1]


def with_numbers(node: Node, change: Callable[[Number], Node]) -> Node:
    """A copy of a tree with each number changed."""
    if isinstance(node, Number):
        return change(node)
    if isinstance(node, Fold):
        return Fold(with_numbers(node.head, change), [(sign, with_numbers(part, change)) for sign, part in node.steps])
    if isinstance(node, Call):
        return Call(node.function, [with_numbers(part, change) for part in node.arguments])
    return node


def with_operator(node: Node, old: str, new: str) -> Node:
    """A copy of a tree whose outermost operators `old` are `new`."""
    if not isinstance(node, Fold):
        return node
    return Fold(node.head, [(new if sign == old else sign, part) for sign, part in node.steps])


def with_partial_results(node: Node, change: Callable[[Node, str], Node], *, outermost: bool = True) -> Node:
    """A copy of a tree with each result on the way changed. `change` also gets the operator that made it."""
    if isinstance(node, Call):
        call = Call(node.function, [with_partial_results(part, change, outermost=False) for part in node.arguments])
        return call if outermost else change(call, node.function)
    if not isinstance(node, Fold):
        return node
    total = with_partial_results(node.head, change, outermost=False)
    for count, (sign, part) in enumerate(node.steps, 1):
        total = Fold(total, [(sign, with_partial_results(part, change, outermost=False))])
        total = total if outermost and count == len(node.steps) else change(total, sign)
    return total
