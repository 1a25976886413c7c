"""Builds a tree from a formula that is written in Python, so that one formula serves trees, floats and arrays."""

from collections.abc import Callable, Iterable
from typing import Any

from carnot_guard.arithmetic.tree import Fold, Node
from carnot_guard.arithmetic.values import Exact
from carnot_guard.reading.figure import Figure


def built(formula: Callable[..., Any], *operands: Node) -> Node:
    """The tree of a formula such as `lambda price, rate: price * (1 + rate)`."""
    return _node(formula(*map(_Term, operands)))


def joined(sign: str, operands: Iterable[Node]) -> Node:
    """The operands with one operator between each pair."""
    head, *rest = operands
    return Fold(head, [(sign, operand) for operand in rest]) if rest else head


def _operator(sign: str, *, swapped: bool = False) -> Callable[["_Term", "_Term | Exact"], "_Term"]:
    def apply(term: "_Term", other: "_Term | Exact") -> "_Term":
        left, right = (_node(other), term.node) if swapped else (term.node, _node(other))
        return _Term(Fold(left, [(sign, right)]))

    return apply


class _Term:
    def __init__(self, node: Node) -> None:
        self.node = node

    __add__, __radd__ = _operator("+"), _operator("+", swapped=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", swapped=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", swapped=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", swapped=True)
    __pow__ = _operator("^")


def _node(term: "_Term | Exact") -> Node:
    return term.node if isinstance(term, _Term) else Figure(term)
