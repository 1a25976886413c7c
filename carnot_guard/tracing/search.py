"""Searches for the formula that gives a figure, and says how likely a match would be by chance."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carnot_guard.arithmetic.tree import Node
from carnot_guard.claims.formulas import Formula
from carnot_guard.reading.figure import Figure
from carnot_guard.sources.document import Mention

Made = tuple[float, Callable[[], Node]]
"""A value, and a way to build the calculation that gives it."""

_NEIGHBOURHOOD = 0.2
_MOST_HITS = 4


class Operand(NamedTuple):
    size: float
    percent: bool
    origin: Figure | Mention

    @property
    def figure(self) -> Figure:
        figure = self.origin if isinstance(self.origin, Figure) else self.origin.figure
        return figure._replace(face=-figure.face) if figure.face < 0 else figure


class Candidates(NamedTuple):
    """Values that could be made, and a way to build the calculation behind each."""

    values: NDArray[np.float64]
    build: Callable[[int], Node]

    def match(self, low: float, high: float) -> tuple[list[int], float]:
        """The first few values in a window, and the chance that so narrow a window nearby would hold one."""
        centre = (low + high) / 2
        near = self.nearby(centre)
        if not len(near):
            return [], 0.0
        values = self.values[near]
        is_hit = (values >= low) & (values <= high)
        others = len(set(values[~is_hit].round(9).tolist()))
        return near[is_hit][:_MOST_HITS].tolist(), (others + 0.25) * (high - low) / (2 * _NEIGHBOURHOOD * centre)

    def nearby(self, size: float) -> NDArray[np.intp]:
        return np.flatnonzero(np.abs(self.values - size) <= _NEIGHBOURHOOD * size)


def operand_of(mention: Mention) -> Operand:
    return Operand(mention.face * mention.scale / (100 if mention.percent else 1), mention.percent, mention)


def listed(made: Iterable[Made]) -> Candidates:
    found = list(made)
    return Candidates(np.array([abs(value) for value, _ in found], float), lambda at: found[at][1]())


def combined(formulas: Iterable[Formula], operands: Sequence[Operand], anchors: int, direction: int) -> Candidates:
    """Each formula on each choice of operands that has one of the first `anchors` in it.

    A change has to have the sign of `direction`, if there is one: from 5 to 4 is no rise of 20%.
    """
    kinds = "".join(["r" if operand.percent else "a" for operand in operands])
    blocks = [(formula, choices) for formula in formulas if len(choices := _choices(formula.takes, kinds, anchors))]
    if not blocks:
        return _NOTHING
    sizes = np.array([operand.size for operand in operands], float)
    with np.errstate(all="ignore"):
        values = [np.asarray(formula.compute(*sizes[choices.T]), float) for formula, choices in blocks]
        signs = [direction * formula.is_a_change for formula, _ in blocks]
        # A result with its natural sign comes first, so that a difference is shown as the larger less the smaller.
        halves = [value * (sign or side) for side in (1, -1) for value, sign in zip(values, signs, strict=True)]
    return Candidates(np.concatenate(halves), partial(_built, blocks, operands, sum(map(len, values))))


def _built(blocks: list[tuple[Formula, NDArray[np.intp]]], operands: Sequence[Operand], count: int, at: int) -> Node:
    at %= count
    for formula, choices in blocks:
        if at < len(choices):
            return formula(*(operands[place].figure for place in choices[at]))
        at -= len(choices)
    raise IndexError(at)


@lru_cache(maxsize=256)
def _all_choices(takes: str, amounts: int, rates: int) -> NDArray[np.intp]:
    """Positions among the amounts and then the rates. A formula takes its amounts first."""
    chosen = product(
        permutations(range(amounts), takes.count("a")), permutations(range(amounts, amounts + rates), takes.count("r"))
    )
    return np.array([first + second for first, second in chosen], np.intp).reshape(-1, len(takes))


def _choices(takes: str, kinds: str, anchors: int) -> NDArray[np.intp]:
    amounts, rates = kinds.count("a"), kinds.count("r")
    if amounts < takes.count("a") or rates < takes.count("r"):
        return _NONE
    choices = _all_choices(takes, amounts, rates * ("r" in takes))
    if rates:
        choices = np.array(sorted(range(len(kinds)), key=kinds.__getitem__))[choices]
    return choices if anchors >= len(kinds) else choices[choices.min(axis=1) < anchors]


_NONE = np.empty((0, 1), np.intp)
_NOTHING = listed(())
