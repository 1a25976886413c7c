"""The calculations of a response, written or implied, each reduced to its operands and its result."""

from collections.abc import Container
from dataclasses import dataclass

from carnot_guard.arithmetic.tree import Call, Fold, Node
from carnot_guard.arithmetic.values import HUGE, size_of
from carnot_guard.reading.chains import Chain
from carnot_guard.reading.figure import Figure
from carnot_guard.tracing.traced import Traced

_ROLES = {"+": "++", "-": "m-", "*": "**", "of": "**", "off": "**", "/": "d/"}


@dataclass(slots=True)
class Move:
    result: float
    operands: list[float]
    roles: str
    """One for each operand: added (+), taken away (-), taken from (m), multiplied (*), divisor (/), divided (d),
    or part of a power or a function (^)."""
    at: int = -1
    """The token where it starts. -1 where the response left the calculation out, and we inferred it."""
    stated: Figure | None = None

    def repeats(self, earlier: "Move") -> bool:
        """Whether a move with the same result is this one said before, as in 3 × 4 = <<3*4=12>>12."""
        return self.operands == earlier.operands or (self.at - earlier.at < 24 and self.result not in self.operands)


def written_move(chain: Chain) -> Move | None:
    """The calculation in a chain such as 3 × 4 + 2 = 12 + 2 = 14, or 14 = 3 × 4 + 2."""
    source, stated = chain.head.node, chain.links[-1].side.node
    if type(source) is Figure or chain.head.has_names or chain.links[-1].side.has_names:
        working = [side.node for side in (chain.head, *[link.side for link in chain.links]) if not side.has_names]
        calculations = [node for node in working if type(node) is not Figure]
        if not calculations:
            return None
        source = calculations[0]
        stated = working[0] if source is working[-1] else working[-1]
    if stated is source or (result := plain_value(stated)) is None:
        return None
    operands: list[float] = []
    roles = gather(source, "?", operands)
    return Move(result, operands, roles, chain.head.first, stated if type(stated) is Figure else None)


def traced_move(traced: Traced | None) -> Move | None:
    """The calculation that the trace has for a figure that is stated with no working."""
    if traced is None or traced.status != "computed" or not isinstance(traced.expression, Fold):
        return None
    operands: list[float] = []
    roles = gather(traced.expression, "?", operands)
    return Move(magnitude_of(traced.figure), operands, roles)


def magnitude_of(figure: Figure) -> float:
    """What the ledger knows a figure by. A percentage counts at its face."""
    face = figure.face
    return face if type(face) is int and 0 <= face < HUGE and figure.scale == 1 else size_of(face * figure.scale)


def plain_value(node: Node) -> float | None:
    """The magnitude of a number or a simple fraction."""
    if type(node) is Figure:
        return magnitude_of(node)
    if type(node) is Fold and len(node.steps) == 1:
        top, (sign, bottom) = node.head, node.steps[0]
        if sign == "/" and type(top) is Figure and type(bottom) is Figure and size_of(bottom.face) >= 1:
            return size_of(top.face) / size_of(bottom.face)
    return None


def gather(node: Node, role: str, operands: list[float]) -> str:
    """Adds a tree's numbers to `operands`, and returns their roles."""
    if type(node) is Figure:
        operands.append(magnitude_of(node))
        return role
    roles = ""
    if type(node) is Fold:
        roles = gather(node.head, _ROLES.get(node.steps[0][0], "^^")[0] if node.steps else role, operands)
        for sign, operand in node.steps:
            roles += gather(operand, _ROLES.get(sign, "^^")[1], operands)
    elif type(node) is Call:
        for argument in node.arguments:
            roles += gather(argument, role if node.function == "neg" else "^", operands)
    return roles


def in_bulk(value: float, operands: list[float]) -> Move | None:
    """The sum or the product of the last three or more operands, if it gives a value."""
    total, product = 0.0, 1.0
    for count, last in enumerate(reversed(operands), 1):
        total, product = total + last, product * last
        for role, result in (("+", total), ("*", product)) if count > 2 else ():
            if abs(result - value) < 1e-6:
                return Move(value, operands[-count:], role * count)
    return None


def one_operation(value: float, firsts: list[float], seconds: Container[float]) -> Move | None:
    """A calculation that gives a value from one of `firsts`, the later the better, and one of `seconds`."""
    for first in reversed(firsts):
        if first and value:
            others = [value / first, value - first, first - value, value + first, first / value, value * first]
            if value % 1 or first % 1:
                others = [(other * 1e6 + 0.5) // 1 / 1e6 for other in others]
            for other, roles in zip(others, ("**", "++", "m-", "-m", "d/", "/d"), strict=True):
                if other in seconds and (other != first or firsts.count(first) > 1):
                    return Move(value, [first, other], roles)
    return None
