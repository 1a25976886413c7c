"""The findings of algebra: an expression that is not what it rewrites, and a value that is no solution."""

from collections.abc import Mapping

from carnot_guard.arithmetic.tree import Name
from carnot_guard.arithmetic.values import Exact, Value, middle, show
from carnot_guard.claims.algebra.substitution import at, difference, points, root_of_line, satisfies, stated_value
from carnot_guard.claims.claim import Finding
from carnot_guard.limits import Budget
from carnot_guard.reading.algebra import Side, Statement
from carnot_guard.reading.lexer import Text


def rewriting(reply: Text, original: str, old: Side, new: Side, budget: Budget, *, ok: bool) -> Finding:
    """A false one names the point where the two differ, since we hold no true form to offer."""
    span = reply.span(new.first, new.stop)
    if ok or old.node is None:
        return Finding(span, ok, original, reply.quote(new.first, new.stop))
    simple: dict[str, Exact] = {letter: 2 + n for n, letter in enumerate(sorted(old.letters))}
    for names in [simple, *points(old.letters | new.letters)]:
        true, stated = (side.node and at(side.node, names, budget) for side in (old, new))
        if true is not None and stated is not None and true != stated:
            break
    where = ", ".join(f"{letter} = {show(value, 6)}" for letter, value in names.items())
    return Finding(span, False, original, f"an expression worth {show(true or 0, 6)} at {where}")


def assignment(statement: Statement, budget: Budget) -> tuple[str, Value] | None:
    """The letter and the value of "x = 24/3 = 8"."""
    name, last = statement.sides[0].node, statement.sides[-1]
    if not isinstance(name, Name) or len(statement.sides) < 2 or statement.letters != {name.letter}:
        return None
    value = stated_value(last, budget)
    return None if value is None else (name.letter, value)


def solution(
    reply: Text, equation: Statement, wording: str, stated: Side, names: Mapping[str, Value], budget: Budget
) -> Finding | None:
    """About the value at `stated`, which is one of `names`."""
    node = difference(equation)
    ok = None if node is None else satisfies(node, names, budget)
    if node is None or ok is None:
        return None
    span = reply.span(stated.first, stated.stop)
    if ok:
        return Finding(span, True, f"A solution of {wording}", reply.quote(stated.first, stated.stop))
    root = root_of_line(node, min(names), budget) if len(names) == 1 else None
    if root is None:
        where = ", ".join(f"{letter} = {show(middle(value), 6)}" for letter, value in names.items())
        return Finding(span, False, f"A solution of {wording}, which fails at {where},", "another value")
    return Finding(span, False, f"The solution of {wording}", str(root), str(root) if root.denominator == 1 else None)
