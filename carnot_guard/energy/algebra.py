"""Rough checks of linear algebra. A letter may be reused or a line misread, so they are signs and never proofs."""

from collections.abc import Mapping

from carnot_guard.arithmetic.tree import Call, Name, Node
from carnot_guard.reading.chains import Chain
from carnot_guard.reading.figure import Figure

Line = tuple[float, float]
"""The slope and the constant of a·x + b."""


def solutions_in(chains: list[Chain]) -> dict[str, float]:
    """The last value that each letter is given."""
    return {
        name.letter: _signed(value)
        for chain in chains
        if type(name := chain.head.node) is Name
        and chain.links
        and not chain.links[0].verbal
        and type(value := chain.last.node) is Figure
    }


def is_unsatisfied(chains: list[Chain], solutions: Mapping[str, float]) -> bool:
    """Whether the solutions, put back in, make some equation false."""
    for chain in chains if solutions else ():
        head = chain.head
        for link in chain.links[:2]:
            is_named_value = type(head.node) is Name and not link.side.has_names
            if head.has_names and not link.verbal and not is_named_value:
                unknowns: set[str] = set()
                left, right = _line(head.node, solutions, unknowns), _line(link.side.node, solutions, unknowns)
                if left and right and not unknowns and _differ(left[1], right[1]):
                    return True
            head = link.side
    return False


def has_slip(chains: list[Chain]) -> bool:
    """Whether an equation in one unknown has another solution than the equation before it."""
    last_unknowns, last_root = set[str](), 0.0
    for chain in chains:
        if not (chain.head.has_names and chain.links) or chain.links[0].verbal:
            continue
        unknowns: set[str] = set()
        left, right = _line(chain.head.node, {}, unknowns), _line(chain.last.node, {}, unknowns)
        # 15x + 30x = 45x only simplifies, and x + 12 = 16 + 12 = 28 only evaluates.
        is_equation = len(chain.links) == 1 or type(chain.head.node) is Name
        if is_equation and left and right and len(unknowns) == 1 and left[0] != right[0] and (left[1] or right[1]):
            root = (right[1] - left[1]) / (left[0] - right[0])
            if unknowns == last_unknowns and _differ(root, last_root):
                return True
            # Once it is solved, the letter is free for another use.
            is_solved = type(chain.head.node) is Name and type(chain.last.node) is Figure
            last_unknowns, last_root = set() if is_solved else unknowns, root
        else:
            last_unknowns = set()
    return False


def _differ(a: float, b: float) -> bool:
    """By more than rounding would explain."""
    return abs(a - b) > 0.02 * abs(a) + 0.01


def _signed(number: Figure) -> float:
    size = float(number.size)
    return -size if number.face < 0 else size


def _line(node: Node, known: Mapping[str, float], unknowns: set[str]) -> Line | None:
    """None for what is not linear. Adds the letters that are not `known` to `unknowns`."""
    if isinstance(node, Figure):
        return 0.0, _signed(node)
    if isinstance(node, Name):
        if node.letter in known:
            return 0.0, known[node.letter]
        unknowns.add(node.letter)
        return 1.0, 0.0
    if isinstance(node, Call):
        inner = _line(node.arguments[0], known, unknowns) if node.function == "neg" else None
        return inner and (-inner[0], -inner[1])
    total = _line(node.head, known, unknowns)
    for sign, operand in node.steps:
        if total is None or (part := _line(operand, known, unknowns)) is None:
            return None
        total = _combined(total, sign, part)
    return total


def _combined(left: Line, sign: str, right: Line) -> Line | None:
    (a, b), (c, d) = left, right
    if sign == "+":
        return a + c, b + d
    if sign == "-":
        return a - c, b - d
    if sign in ("*", "of") and not (a and c):
        return a * d + b * c, b * d
    return (a / d, b / d) if sign == "/" and d and not c else None
