"""A tree as a person would write it."""

from carnot_guard.arithmetic.tree import Call, Fold, Name, Node
from carnot_guard.arithmetic.values import show
from carnot_guard.reading.figure import Figure

_SYMBOLS = {"*": "×", "/": "÷"}
_BINDING = {"+": 1, "-": 1, "^": 3}
_PRODUCT, _ATOM = 2, 4
_MOST_TERMS = 12


def display(node: Node) -> str:
    """Each figure keeps its own notation, and a long sum is cut short."""
    return _displayed(node)[0]


def _displayed(node: Node) -> tuple[str, int]:
    """The text, and how tightly its outermost operator binds."""
    if isinstance(node, Figure):
        return _figure(node), _ATOM
    if isinstance(node, Name):
        return node.letter, _ATOM
    if isinstance(node, Call):
        arguments = ", ".join(map(display, node.arguments[:_MOST_TERMS]))
        name = "-" if node.function == "neg" else node.function
        return (f"{name}({arguments})" if arguments else name), _ATOM
    return _fold(node)


def _fold(node: Fold) -> tuple[str, int]:
    text, binding = _displayed(node.head)
    for sign, operand in node.steps[:_MOST_TERMS]:
        tightness = _BINDING.get(sign, _PRODUCT)
        right, right_binding = _displayed(operand)
        left = f"({text})" if binding < tightness else text
        right = f"({right})" if right_binding <= tightness else right
        text, binding = f"{left} {_SYMBOLS.get(sign, sign)} {right}", tightness
    if len(node.steps) > _MOST_TERMS:
        text += f" … ({len(node.steps) + 1} terms)"
    return text, binding


def _figure(figure: Figure) -> str:
    if figure.text is None or not figure.digits[:1].isdigit() or figure.end > figure.first + 3:
        return f"{show(figure.face * figure.scale)}{'%' * figure.percent}"
    if figure.places is None:
        return figure.text.quote(figure.first, figure.stop)
    text, sign = figure.text, "-" if figure.face < 0 else ""
    suffix = text.plain[text.ends[figure.end - 1] : text.ends[figure.stop - 1]].replace("  ", "")
    return f"{sign}{figure.digits}{suffix or '%' * figure.percent}"
