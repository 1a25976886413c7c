"""The flow of quantities from the question's numbers, through the response's working, to its answer.

A quantity is known by its magnitude alone, so the flow is the same in every language.
"""

import re
from dataclasses import dataclass

from carnot_guard.arithmetic.tree import Call, Fold, Node, Number
from carnot_guard.checks.case import Case
from carnot_guard.energy.givens import Given, givens_of, size_of
from carnot_guard.reading.chains import Chain
from carnot_guard.reading.numerals import read_digits
from carnot_guard.reading.vocabulary import CARDINALS

MOST_TOKENS = 3000
"""Of a longer response, only the end is followed."""
CONSTANTS = frozenset({0, 1, 2, 3, 4, 5, 7, 10, 12, 24, 30, 52, 60, 100, 365, 1000, 0.5, 0.25})
"""What anyone may bring to a problem: days in a week, cents in a dollar, a count of the things listed."""

_NUMBER = re.compile("[nN]")
_FIRST_ROLES = {"+": "+", "-": "m", "*": "*", "/": "d"}
_RECENT = 4


@dataclass(slots=True)
class Move:
    """A value and what it was made from."""

    result: float
    operands: list[float]
    roles: str
    """One for each operand: added (+), taken away (-), taken from (m), multiplied (*), divisor (/), divided (d)."""
    at: int
    numbers: list[Number]
    """The operands as written. Empty where the response left the calculation out and we inferred it."""
    stated: Number | None = None


class Flow:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.start = max(case.text.count - MOST_TOKENS, 0)
        self.givens = givens_of(case.question.text)
        self.supplied = {form for given in self.givens for form in given.forms}
        self.moves: list[Move] = []
        self.makers: dict[float, list[Move]] = {}
        self.algebra: set[float] = set()
        """The numbers in equations that have unknowns."""
        self.equations = 0
        self.strays: list[float] = []
        """Numbers that are neither given, nor calculated, nor one operation away from those that are."""
        self.answer: float | None = None
        self.answer_number: Number | None = None
        if case.answer:
            node = case.answer.side.node
            self.answer = _plain_value(node)
            self.answer_number = node if isinstance(node, Number) else None
        for chain in case.chains:
            if chain.head.first >= self.start:
                self._read(chain)
        self.mentions = self._mentions()
        """Each value in the response, with the token where it first stands."""
        self._infer()
        self.path: list[Move] = []
        """The moves that the answer rests on, from the last one back."""
        self.feeds: set[float] = set()
        """The values that the answer rests on."""
        self._trace()

    def _read(self, chain: Chain) -> None:
        operands: list[Number] = []
        roles: list[str] = []
        sides = [chain.head, *[link.side for link in chain.links]]
        if any([side.has_names and type(side.node) is Fold for side in sides]):
            self.equations += 1
            for side in sides:
                if side.has_names or not chain.label:
                    _gather(side.node, "?", operands, roles)
            self.algebra.update([size_of(number.face) for number in operands])
            operands, roles = [], []
        working = [side.node for side in sides if not side.has_names]
        if len(working) < 2:
            return
        source = next((node for node in working if type(node) is not Number), None)
        stated = working[-1] if source is not working[-1] else working[0]
        result = _plain_value(stated)
        if source is None or result is None:
            return
        _gather(source, "?", operands, roles)
        values = [size_of(number.face) * number.scale for number in operands]
        move = Move(
            result, values, "".join(roles), chain.head.first, operands, stated if type(stated) is Number else None
        )
        for earlier in self.makers.get(result, ()):
            if earlier.operands == values or (earlier is self.moves[-1] and move.at - earlier.at < 20):
                return  # said twice, as in 3 × 4 = <<3*4=12>>12
        self._add(move)
        for node in working[1:-1]:
            between: list[Number] = []
            _gather(node, "?", between, [])
            self.supplied.update([size_of(number.face) for number in between])

    def _add(self, move: Move) -> None:
        self.moves.append(move)
        self.makers.setdefault(move.result, []).append(move)
        if move.stated and (move.stated.percent or move.result < 1):
            other = round(move.result / 100 if move.stated.percent else move.result * 100, 9)
            self.makers.setdefault(other, []).append(move)

    def _mentions(self) -> dict[float, int]:
        text = self.case.text
        words, kinds = text.words, text.kinds
        mentions: dict[float, int] = {}
        self.sequence: list[float] = []
        for match in _NUMBER.finditer(kinds, self.start):
            at = match.start()
            word = words[at]
            if len(word) > 24 or words[at - 1] == "step" or (kinds[at - 1] == "L" and kinds[at + 1] in ".)"):
                continue
            if word.isdigit():
                value = float(word)
            elif kinds[at] == "N":
                value = CARDINALS.get(word, 0.5)
            elif "e" not in word and (digits := read_digits(word, text.decimal_mark)):
                value = size_of(digits[0])
            else:
                continue
            self.sequence.append(value)
            if value not in mentions:
                mentions[value] = len(self.sequence) - 1
        return mentions

    def _infer(self) -> None:
        """Finds a calculation for each new value that the response states without one."""
        known = set(self.supplied)
        for value, at in self.mentions.items():
            if value not in known and value not in self.makers and value > 0 and value != 1:
                if move := _one_operation(value, self.sequence[max(at - _RECENT, 0) : at], known):
                    self._add(move)
                elif value not in CONSTANTS:
                    self.strays.append(value)
            known.add(value)

    def _trace(self) -> None:
        waiting = [] if self.answer is None else [self.answer]
        for value in waiting:
            if value not in self.feeds:
                self.feeds.add(value)
                for move in reversed(self.makers.get(value, ())):
                    self.path.append(move)
                    waiting += move.operands

    def unused(self, values: set[float] | dict[float, int]) -> list[Given]:
        """The givens that have no form among some values."""
        held = values.keys() if isinstance(values, dict) else values
        return [given for given in self.givens if given.kind != "label" and held.isdisjoint(given.forms)]


def _plain_value(node: Node) -> float | None:
    """The magnitude of a number or a simple fraction."""
    if isinstance(node, Number):
        return size_of(node.face) * node.scale
    if isinstance(node, Fold) and len(node.steps) == 1:
        top, (sign, bottom) = node.head, node.steps[0]
        if sign == "/" and isinstance(top, Number) and isinstance(bottom, Number) and (size := size_of(bottom.face)):
            return size_of(top.face) / size
    return None


def _gather(node: Node, role: str, numbers: list[Number], roles: list[str]) -> None:
    if type(node) is Number:
        numbers.append(node)
        roles.append(role)
    elif type(node) is Fold:
        _gather(node.head, _FIRST_ROLES.get(node.steps[0][0], "?") if node.steps else role, numbers, roles)
        for sign, operand in node.steps:
            _gather(operand, sign if sign in _FIRST_ROLES else "?", numbers, roles)
    elif type(node) is Call:
        for argument in node.arguments:
            _gather(argument, role, numbers, roles)


def _one_operation(value: float, recent: list[float], known: set[float]) -> Move | None:
    """A calculation that gives the value from a number just mentioned and any known one. Two recent ones come first."""
    for others in (recent, known):
        for near in reversed(recent):
            if near:
                for other, roles in (
                    (value / near, "**"),
                    (value - near, "++"),
                    (near - value, "m-"),
                    (value + near, "-m"),
                    (near / value, "d/"),
                    (value * near, "/d"),
                ):
                    if other in others:
                        return Move(value, [near, other], roles, -1, [])
    return None
