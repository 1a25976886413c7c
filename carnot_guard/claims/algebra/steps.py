"""An equation that is said to follow from the one before it: 3x + 7 = 31, so 3x = 24, so x = 8."""

from collections.abc import Iterator
from itertools import pairwise

from carnot_guard.arithmetic.values import Value, magnitude, overlap, ratio
from carnot_guard.claims.algebra.findings import assignment, solution
from carnot_guard.claims.algebra.identities import REWRITING
from carnot_guard.claims.algebra.substitution import along, at, difference, points, root_of_line
from carnot_guard.claims.claim import Finding
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.algebra import ARROWS, MOST_RUNS, Statement

_FOLLOWS = (
    REWRITING
    | ARROWS
    | words(
        "so thus hence therefore gives giving yields implies means solving solve rearranging rearrange rearranges "
        "combining combine subtracting subtract adding add dividing divide multiplying multiply becomes"
    )
)
_IN_BETWEEN = _FOLLOWS | words(
    "this that which it the equation we get have find obtain us to as into can be and or for both sides side from by "
    "like terms further now then quadratic , . : ; $"
)
_LONGEST_LINK = 16


def steps(exchange: Exchange) -> Iterator[Finding]:
    """Only in one unknown. With more, a step may as well bring in what another equation says."""
    algebra, reply = exchange.algebra, exchange.reply
    equations = [run for run in algebra.runs if algebra.signs_in(run)][-MOST_RUNS:]
    for before, run in pairwise(equations):
        is_one_of_several = reply.words[before[0] - 1] in ("or", "and")
        if algebra.signs_in(before) > 1 or is_one_of_several or not _follows(exchange, before[1], run[0]):
            continue
        old, new = algebra.statement(before), algebra.statement(run)
        is_alike = old.is_read and new.is_read and len(old.letters) == 1 and old.letters == new.letters
        if is_alike and not assignment(old, exchange.budget) and (finding := _finding(exchange, old, new)):
            finding.start = reply.start(old.first)
            yield finding


def _follows(exchange: Exchange, first: int, stop: int) -> bool:
    """Whether the words between two equations say that the second is the first, worked on, and say nothing else."""
    reply = exchange.reply
    between = [
        reply.words[token]
        for token in range(first, min(stop, first + _LONGEST_LINK + 1))
        if reply.kinds[token] not in k.NUMBER + k.LETTER + k.LINE
    ]
    return stop - first <= _LONGEST_LINK and _IN_BETWEEN.issuperset(between) and not _FOLLOWS.isdisjoint(between)


def _finding(exchange: Exchange, old: Statement, new: Statement) -> Finding | None:
    reply, budget = exchange.reply, exchange.budget
    wording = reply.quote(old.first, old.stop)
    if assigned := assignment(new, budget):
        if _is_rounded_count(old, assigned, budget):
            return None
        return solution(reply, old, wording, new.sides[-1], dict([assigned]), budget)
    before, after = (node and along(node, old.letters, budget) for node in (difference(old), difference(new)))
    is_a_case = "or" in (reply.words[new.stop], reply.words[new.stop + 1])
    if not before or not after or len(before) != len(after) or len(before) < 2 or len(new.sides) > 2 or is_a_case:
        return None
    ok = all(ratio(a, before[-1]) == ratio(b, after[-1]) for a, b in zip(before, after, strict=True))
    if not ok and _may_be_proportional(old, new, budget):
        return None
    expected = reply.quote(new.first, new.stop) if ok else "an equation with the same solutions"
    return Finding(reply.span(new.first, new.stop), ok, f"What follows from {wording}", expected)


def _is_rounded_count(equation: Statement, assigned: tuple[str, Value], budget: Budget) -> bool:
    """Whether the root is no whole number, and is given as the next one up or down."""
    (letter, value), node = assigned, difference(equation)
    root = root_of_line(node, letter, budget) if node else None
    return root is not None and isinstance(value, int) and 0 < magnitude(root - value) < 1


def _may_be_proportional(old: Statement, new: Statement, budget: Budget) -> bool:
    """Whether they agree once a coefficient such as 0.33 is taken for rounded."""
    nodes = [node for node in (difference(old), difference(new)) if node]
    a, b, c, d = (at(node, names, budget) for node in nodes for names in points(old.letters)[:2])
    return a is None or b is None or c is None or d is None or overlap(a * d, b * c)
