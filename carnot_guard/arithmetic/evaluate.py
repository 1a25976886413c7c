"""The value of an expression tree."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from types import MappingProxyType

from carnot_guard import limits
from carnot_guard.arithmetic import functions
from carnot_guard.arithmetic.tree import Call, Fold, Name, Node, figures_in
from carnot_guard.arithmetic.values import Interval, Undefined, Value, bits, divide, magnitude
from carnot_guard.limits import Budget, LimitExceeded
from carnot_guard.reading.figure import Figure

Leaf = Callable[[Figure], Value]
"""How to read a number. Each way of reading an expression is one of these."""

as_written: Leaf = attrgetter("value")
NO_NAMES: Mapping[str, Value] = MappingProxyType({})
_DEGREES = frozenset({"°", "^\\circ", "^{\\circ}", "deg", "degree", "degrees"})
_SMALL = 1 << 256


def value_of(
    node: Node,
    budget: Budget,
    leaf: Leaf = as_written,
    names: Mapping[str, Value] = NO_NAMES,
    *,
    other_convention: bool = False,
) -> Value | None:
    """The value, or None where there is none or it is past a limit.

    `other_convention` reads a bare angle in degrees and a bare `log` as natural.
    """
    try:
        return _evaluate(node, budget, leaf, names, other_convention)
    except Undefined:
        return None
    except LimitExceeded as limit:
        budget.passed = str(limit)
        return None


CONVENTIONAL = functions.TRIGONOMETRY | functions.INVERSE_TRIGONOMETRY | {"log", "mod"}
"""What `other_convention` changes."""


def _evaluate(node: Node, budget: Budget, leaf: Leaf, names: Mapping[str, Value], other: bool) -> Value:
    if type(node) is Figure:
        return leaf(node)
    if type(node) is Fold:
        head = node.head
        total = leaf(head) if type(head) is Figure else _evaluate(head, budget, leaf, names, other)
        for operator, operand in node.steps:
            value = leaf(operand) if type(operand) is Figure else _evaluate(operand, budget, leaf, names, other)
            if operator == "+":
                total += value
            elif operator == "-":
                total -= value
            elif operator == "*" or operator == "of":
                total *= value
            elif operator == "/":
                total = divide(total, value)
            else:
                total = _rarer(operator, total, value, budget, other)
            if type(total) is not int or not -_SMALL < total < _SMALL:
                _charge(total, budget)
        return total
    if type(node) is Name:
        if node.letter not in names:
            raise Undefined
        return names[node.letter]
    assert isinstance(node, Call)
    arguments = [_evaluate(argument, budget, leaf, names, other) for argument in node.arguments]
    return _charge(_call(node, arguments, budget, other), budget)


def _rarer(operator: str, a: Value, b: Value, budget: Budget, other: bool) -> Value:
    if operator == "^":
        return functions.power(a, b, budget)
    if operator == "off":
        return (1 - a) * b
    if operator == "choose":
        return functions.apply("choose", [a, b], budget)
    if isinstance(a, Interval) or isinstance(b, Interval) or not b:
        raise Undefined
    budget.spend((bits(a) >> 9) ** 2)
    if operator == "//":
        return a // b
    if a.denominator != 1:
        raise Undefined  # 3^-1 mod 5 asks for an inverse
    # C and its heirs give a remainder the sign of the dividend.
    return magnitude(a) % magnitude(b) * (-1 if a < 0 else 1) if other else a % b


def _call(call: Call, arguments: list[Value], budget: Budget, other: bool) -> Value:
    function = call.function
    if function == "log" and len(arguments) == 1 and not other:
        return functions.apply("log", [arguments[0], 10], budget)
    if function in functions.TRIGONOMETRY and (other or _in_degrees(call)):
        arguments = [divide(arguments[0] * functions.apply("pi", [], budget), 180)]
    result = functions.apply(function, arguments, budget)
    if function in functions.INVERSE_TRIGONOMETRY and other:
        return divide(result * 180, functions.apply("pi", [], budget))
    return result


def _in_degrees(call: Call) -> bool:
    return any(number.unit and number.unit[0] in _DEGREES for number in figures_in(call))


def _charge(value: Value, budget: Budget) -> Value:
    size = bits(value)
    if size > 2 * limits.RESULT_BITS or (size > limits.RESULT_BITS and type(value) is int):
        raise functions.too_large()
    budget.spend((3 + (size >> 8) + (size >> 9) ** 2) * (12 if type(value) is Interval else 1))
    return value
