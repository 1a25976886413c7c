"""Expressions as the parser hands them on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from carnot_guard.reading.figure import Figure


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


Node = Figure | Name | Fold | Call


def parts_of(node: Node) -> tuple[list[Figure], list[str]]:
    """The numbers of a tree from left to right, and its operators and functions."""
    numbers: list[Figure] = []
    operators: list[str] = []
    _collect(node, numbers, operators)
    return numbers, operators


def _collect(node: Node, numbers: list[Figure], operators: list[str]) -> None:
    if type(node) is Figure:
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


def figures_in(node: Node) -> list[Figure]:
    return [node] if type(node) is Figure else parts_of(node)[0]


def operators_in(node: Node) -> list[str]:
    return parts_of(node)[1]


def with_figures(node: Node, change: Callable[[Figure], Node]) -> Node:
    """A copy of a tree with each number changed."""
    if isinstance(node, Figure):
        return change(node)
    if isinstance(node, Fold):
        return Fold(with_figures(node.head, change), [(sign, with_figures(part, change)) for sign, part in node.steps])
    if isinstance(node, Call):
        return Call(node.function, [with_figures(part, change) for part in node.arguments])
    return node


def with_figure(node: Node, old: Figure, new: Node) -> Node:
    """A copy of a tree with one figure replaced."""
    return with_figures(node, lambda figure: new if figure is old else figure)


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


def partial_results(node: Node) -> Iterator[Node]:
    """Every part of a tree that has a value of its own, from the leaves up."""
    if isinstance(node, Fold):
        yield from partial_results(node.head)
        for count, (_, part) in enumerate(node.steps, 1):
            yield from partial_results(part)
            yield Fold(node.head, node.steps[:count])
        return
    for argument in node.arguments if isinstance(node, Call) else ():
        yield from partial_results(argument)
    yield node
