"""Searches for the formula that gives a figure, and says how likely a match would be by chance."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carnot_guard.arithmetic.tree import Node
from carnot_guard.arithmetic.values import magnitude
from carnot_guard.claims.formulas import Formula
from carnot_guard.reading.figure import Figure
from carnot_guard.sources.document import Mention

Made = tuple[float, Callable[[], Node]]
"""A value, and a way to build the calculation that gives it."""

_NEIGHBOURHOOD = 0.2
_MOST_HITS = 4
_RATE_KEY = re.compile(
    r"""(?:(?:tax|vat|discount|interest|commission|tip)_?rate|(?P<percent>percent(?:age)?|pct))["']?[:=] ?["']?$"""
)
_KEY_REACH = 20


class Operand(NamedTuple):
    size: float
    percent: bool
    origin: Figure | Mention

    @property
    def figure(self) -> Figure:
        figure = self.origin if isinstance(self.origin, Figure) else self.origin.figure
        is_in_percent = self.percent and figure.size != self.size and not figure.percent
        return figure._replace(face=magnitude(figure.face), percent=figure.percent or is_in_percent)


class Candidates(NamedTuple):
    """Values that could be made, and a way to build the calculation behind each."""

    values: NDArray[np.float64]
    build: Callable[[int], Node]

    def match(self, low: float, high: float) -> tuple[list[int], float]:
        """The first few values in a window, and the chance that so narrow a window nearby would hold one."""
        centre = (low + high) / 2
        near = (np.abs(self.values - centre) <= _NEIGHBOURHOOD * centre).nonzero()[0]
        if not len(near):
            return [], 0.0
        values = self.values[near]
        is_hit = (values >= low) & (values <= high)
        others = len(set(values[~is_hit].round(9).tolist()))
        return near[is_hit][:_MOST_HITS].tolist(), chance_among(others, low, high)


def chance_among(others: int, low: float, high: float) -> float:
    """The chance that a window holds a value by accident, where so many others lie around it."""
    return (others + 0.25) * (high - low) / (_NEIGHBOURHOOD * (low + high))


def operand_of(mention: Mention) -> Operand:
    """A key may make its value a percentage: "tax_rate": 0.08, or "tax_percent": 8. Other rates may be prices."""
    text, start, size = mention.document.lower, mention.start, mention.face * mention.scale
    may_have_a_key = size <= 100 and text.endswith((": ", ":", "=", '"'), 0, start)
    key = _RATE_KEY.search(text, max(start - _KEY_REACH, 0), start) if may_have_a_key else None
    is_percent = mention.percent or bool(key and key["percent"])
    return Operand(size / 100 if is_percent else size, is_percent or bool(key and size < 1), mention)


def listed(made: Iterable[Made]) -> Candidates:
    found = list(made)
    return Candidates(np.array([abs(value) for value, _ in found], float), lambda at: found[at][1]())


def combined(formulas: Sequence[Formula], operands: Sequence[Operand], anchors: int, direction: int) -> Candidates:
    """Each formula on each choice of operands that has one of the first `anchors` in it.

    A change has to have the sign of `direction`, if there is one: from 5 to 4 is no rise of 20%.
    """
    kinds = "".join(["r" if operand.percent else "a" for operand in operands])
    choices = {takes: _choices(takes, kinds, min(anchors, len(kinds))) for takes in {each.takes for each in formulas}}
    blocks = [(formula, choices[formula.takes]) for formula in formulas if len(choices[formula.takes])]
    if not blocks:
        return _NOTHING
    sizes = np.array([operand.size for operand in operands], float)
    columns = {takes: tuple(sizes[chosen.T]) for takes, chosen in choices.items() if len(chosen)}
    with np.errstate(all="ignore"):
        values = [formula.compute(*columns[formula.takes]) for formula, _ in blocks]
    # A result with its natural sign comes first, so that a difference is shown as the larger less the smaller.
    results, signs = np.concatenate(values, dtype=float, casting="unsafe"), np.array([[1.0], [-1.0]])
    if direction:
        is_a_change = np.repeat([formula.is_a_change for formula, _ in blocks], list(map(len, values)))
        signs = np.where(is_a_change, direction, signs)
    return Candidates((signs * results).ravel(), partial(_built, blocks, operands, len(results)))


def _built(blocks: list[tuple[Formula, NDArray[np.intp]]], operands: Sequence[Operand], count: int, at: int) -> Node:
    at %= count
    for formula, choices in blocks:
        if at < len(choices):
            return formula(*(operands[place].figure for place in choices[at]))
        at -= len(choices)
    raise IndexError(at)


@lru_cache(maxsize=512)
def _choices(takes: str, kinds: str, anchors: int) -> NDArray[np.intp]:
    """A row of positions for each way to fill a formula, which takes its amounts first."""
    amounts = kinds.count("a")
    chosen = _all_choices(takes, amounts, (len(kinds) - amounts) * ("r" in takes))
    chosen = np.array(sorted(range(len(kinds)), key=kinds.__getitem__), np.intp)[chosen]
    return chosen if anchors == len(kinds) else chosen[chosen.min(axis=1) < anchors]


@lru_cache(maxsize=256)
def _all_choices(takes: str, amounts: int, rates: int) -> NDArray[np.intp]:
    """Positions among the amounts and then the rates."""
    chosen = product(
        permutations(range(amounts), takes.count("a")), permutations(range(amounts, amounts + rates), takes.count("r"))
    )
    return np.array([first + second for first, second in chosen], np.intp).reshape(-1, len(takes))


_NOTHING = listed(())
