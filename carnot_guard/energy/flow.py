"""The flow of quantities from the question's numbers, through the response's working, to its answer.

It is kept like a ledger: each operand spends a result or a given number, and what is left at the end was never used.
A quantity is known by its magnitude alone, so the flow is the same in every language.
"""

import re

from carnot_guard.arithmetic.tree import Fold, Number
from carnot_guard.checks.case import Case
from carnot_guard.energy.givens import Given, givens_of, size_of
from carnot_guard.energy.moves import Move, gather, in_bulk, one_operation, plain_value, written_move
from carnot_guard.reading.chains import Chain
from carnot_guard.reading.numerals import read_digits
from carnot_guard.reading.vocabulary import CARDINALS

MOST_TOKENS = 2500
"""A longer response is not followed, and only this much of its end is searched for other signs."""
CONSTANTS = frozenset({0, 1, 2, 3, 4, 5, 6, 7, 10, 12, 24, 30, 52, 60, 100, 365, 1000, 0.5, 0.25, 0.01})
"""What anyone may bring to a problem: days in a week, cents in a dollar, a count of the things listed."""

_CONVERSIONS = frozenset({2, 7, 12, 60, 100})
_NUMBER = re.compile(r"[nN](?!:)(?:(?<!L.)|(?![.)]))")  # but not the number of a step or a list item
_RECENT, _MOST_INFERENCES, _MOST_MOVES, _MOST_CONTEXT = 4, 12, 60, 200_000


def follow(case: Case) -> "Flow | None":
    """The flow, or None where it would mislead: a bare answer, a table, or figures from outside the question."""
    conversation = case.question.conversation
    if case.answer is None or conversation.after or case.text.count > MOST_TOKENS:
        return None
    answer = plain_value(case.answer.side.node)
    givens = givens_of(case.question.text)
    if answer is None or not any(given.kind not in ("label", "one") for given in givens):
        return None
    flow = Flow(case, givens, answer)
    if len(flow.written) > _MOST_MOVES:
        return None
    flow.balance()
    is_bare = len(flow.mentions) < 2
    return None if is_bare or (conversation.before and flow.strays and _borrows(flow)) else flow


class Flow:
    def __init__(self, case: Case, givens: list[Given], answer: float) -> None:
        self.case, self.givens, self.answer = case, givens, answer
        self.written: list[Move] = []
        self.inferred: list[Move] = []
        self.makers: dict[float, Move] = {}
        """The move that gives each result."""
        self.roles = ""
        """Those of all the moves."""
        self.algebra: list[float] = []
        """The numbers in equations that hold an unknown."""
        self.open: list[float] = []
        """Results that nothing has spent."""
        self.strays: list[float] = []
        """Numbers that are not given, not calculated, and not one operation away from those that are."""
        self.brought: list[float] = []
        """Operands that are only `CONSTANTS`."""
        self.reused: list[float] = []
        """Operands that were already spent."""
        self.path: list[Move] = []
        """The moves that the answer rests on, from the last one back."""
        self.feeds: set[float] = set()
        """The values that the answer rests on."""
        self.tokens: list[int] = []
        """Where each number of the response stands."""
        self.values: dict[str, float] = {}
        """The value of each such token."""
        self.mentions: dict[float, int] = {}
        """Each value in the response, with the index in `tokens` where it first stands."""
        self.by_form: dict[float, list[Given]] = {}
        self._free = {0, 100, *[given.numerator for given in givens]}
        for given in givens:
            for form in given.forms:
                self.by_form.setdefault(form, []).append(given)
        for chain in case.chains:
            self._read(chain)

    @property
    def shows_working(self) -> bool:
        return bool(self.written or self.algebra or (len(self.inferred) > 1 and self.answer in self.makers))

    def balance(self) -> None:
        """Enters the moves in order, with one inferred for each value that the response states without working."""
        self._find_mentions()
        waiting = self.written[::-1]
        for value, index in self.mentions.items():
            if value not in self.by_form and value not in self.makers and value not in self._free:
                while waiting and waiting[-1].at < self.tokens[index] and value not in waiting[-1].operands:
                    self._enter(waiting.pop())
                self._explain(value, index)
        while waiting:
            self._enter(waiting.pop())
        for value in self.algebra:
            self._spend(value, "?")
        if self.answer and self.answer not in self.makers and self.answer not in self.strays:
            self._explain(self.answer, max(len(self.tokens) - 1, 0))
        for operands in (self.reused, self.brought):
            self._find_coincidences(operands)
        self._trace()

    def _read(self, chain: Chain) -> None:
        head, last = chain.head, chain.last
        if head.has_names or last.has_names:
            for side in (head, last):
                if side.has_names or type(head.node) is Fold:
                    gather(side.node, "?", self.algebra)
        if chain.links and (move := written_move(chain)):
            earlier = self.makers.get(move.result)
            if earlier is None or not move.repeats(earlier):
                self.written.append(move)
                self.makers[move.result] = move
                self.roles += move.roles

    def _find_mentions(self) -> None:
        text, values = self.case.text, self.values
        self.tokens = [match.start() for match in _NUMBER.finditer(text.kinds)]
        for index, word in enumerate(map(text.words.__getitem__, self.tokens)):
            if word not in values:
                values[word] = value = _value_of(word, text.decimal_mark)
                self.mentions.setdefault(value, index)

    def _enter(self, move: Move) -> None:
        for value, role in zip(move.operands, move.roles, strict=True):
            if not self._spend(value, role) and value not in self._free:
                if value in self.by_form or value in self.makers:
                    self.reused.append(value)
                elif value in CONSTANTS:
                    self.brought.append(value)
        self.open.append(move.result)

    def _spend(self, value: float, role: str) -> bool:
        if value in self.open:
            self.open.remove(value)
            return True
        for given in self.by_form.get(value, ()):
            if not given.role:
                given.role, given.used_as = role, value
                return True
        return False

    def _explain(self, value: float, index: int) -> None:
        move = self._infer(value, index) if len(self.inferred) + len(self.strays) < _MOST_INFERENCES else None
        if move:
            self._accept(move)
        elif value not in CONSTANTS and value not in self.by_form:
            self.strays.append(value)

    def _accept(self, move: Move) -> None:
        self.inferred.append(move)
        self.makers.setdefault(move.result, move)
        self.roles += move.roles
        self._enter(move)

    def _infer(self, value: float, index: int) -> Move | None:
        """The likeliest calculation: from the numbers just mentioned, then from those not yet spent, then from any."""
        words = self.case.text.words
        before = [self.values[words[at]] for at in self.tokens[max(index - 2 * _RECENT, 0) : index]]
        recent = [near for near in before[-_RECENT:] if near != value]
        move = one_operation(value, recent, recent) or in_bulk(value, before)
        if move or (value in CONSTANTS and value != self.answer):
            return move
        unused, results = [given for given in self.givens if not given.role], self.open[-2 * _RECENT :]
        loose = [form for given in unused for form in given.forms[:4]] + results
        return (
            one_operation(value, loose, loose)
            or in_bulk(value, [given.value for given in unused if given.kind not in ("one", "label")] + results)
            or one_operation(value, loose + recent, {*self.by_form, *self.makers})
            or one_operation(value, recent, _CONVERSIONS)
        )

    def _find_coincidences(self, operands: list[float]) -> None:
        """An unwritten result may happen to equal a given number or a constant, and so pass for one."""
        for value in operands[:_RECENT]:
            unused = [form for given in self.givens if not given.role for form in given.forms[:3]]
            if not unused:
                return
            if move := one_operation(value, unused, {*unused, *self.open} - {1, self.answer}):
                operands.remove(value)
                self._accept(move)
                self.open.pop()

    def _trace(self) -> None:
        waiting = [self.answer, *self.algebra]
        for value in waiting:
            if value not in self.feeds:
                self.feeds.add(value)
                if move := self.makers.get(value):
                    self.path.append(move)
                    waiting += move.operands


def _borrows(flow: Flow) -> bool:
    """Whether a number that seems to come from nowhere is in the system text or an earlier turn."""
    question = flow.case.question
    if question.conversation.size > _MOST_CONTEXT:
        return True
    context = question.context.replace(",", "")
    return any(
        f"{value:.12g}" in context or f"{100 * value:.12g}%" in context for value in flow.strays[:_MOST_INFERENCES]
    )


def _value_of(word: str, decimal_mark: str | None) -> float:
    """0 for digits that cannot be read."""
    if word[0].isalpha():
        return CARDINALS.get(word, 0.5)
    if len(word) > 24 or "e" in word:
        return 0
    if word.isdigit():
        return float(word)
    digits = read_digits(word, decimal_mark)
    return size_of(digits[0]) if digits else 0
