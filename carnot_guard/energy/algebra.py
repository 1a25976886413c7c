"""Whether a run of linear equations in one unknown keeps its solution from line to line."""

from carnot_guard.arithmetic.tree import Call, Fold, Name, Node, Number
from carnot_guard.energy.givens import size_of
from carnot_guard.reading.chains import Chain

Line = tuple[float, float]
"""The slope and the constant of a·x + b."""


def slips_in(chains: list[Chain]) -> int:
    """How often an equation has another solution than the one before it. It may be a new one, so nothing is proved."""
    slips, last_names, last_root = 0, set[str](), 0.0
    for chain in chains:
        if not (chain.head.has_names and chain.links):
            continue
        names: set[str] = set()
        left, right = _line(chain.head.node, names), _line(chain.last.node, names)
        # 15x + 30x = 45x only simplifies, and x + 12 = 16 + 12 = 28 only evaluates.
        is_equation = len(chain.links) == 1 or type(chain.head.node) is Name
        if is_equation and left and right and len(names) == 1 and left[0] != right[0] and (left[1] or right[1]):
            root = (right[1] - left[1]) / (left[0] - right[0])
            slips += names == last_names and abs(root - last_root) > 0.02 * abs(root) + 0.01
            last_root = root
            # Once it is solved, the letter is free for another use.
            last_names = set() if type(chain.head.node) is Name and type(chain.last.node) is Number else names
        else:
            last_names = set()
    return slips


def _line(node: Node, names: set[str]) -> Line | None:
    if type(node) is Number:
        size = size_of(node.value)
        return 0.0, -size if node.face < 0 else size
    if type(node) is Name:
        names.add(node.letter)
        return 1.0, 0.0
    if type(node) is Call:
        inner = _line(node.arguments[0], names) if node.function == "neg" else None
        return inner and (-inner[0], -inner[1])
    assert isinstance(node, Fold)
    total = _line(node.head, names)
    for sign, operand in node.steps:
        if total is None or (part := _line(operand, names)) is None:
            return None
        total = _combined(total, sign, part)
    return total


def _combined(left: Line, sign: str, right: Line) -> Line | None:
    (a, b), (c, d) = left, right
    if sign == "+":
        return a + c, b + d
    if sign == "-":
        return a - c, b - d
    if sign == "*" and not (a and c):
        return a * d + b * c, b * d
    return (a / d, b / d) if sign == "/" and d and not c else None
