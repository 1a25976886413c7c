"""The flow of quantities from the question's numbers, through the response's working, to its answer.

It is kept like a ledger: each operand spends a result or a given number, and what is left at the end was never used.
A quantity is known by its magnitude alone, so the flow is the same in every language.
"""

import re

from carnot_guard.arithmetic.tree import Fold
from carnot_guard.case import Case
from carnot_guard.energy.givens import OPTIONAL, Given, givens_of
from carnot_guard.energy.mentions import mentions_in
from carnot_guard.energy.moves import Move, gather, in_bulk, one_operation, plain_value, written_move
from carnot_guard.energy.topics import is_english
from carnot_guard.reading.chains import Chain

MOST_TOKENS, MOST_CHAINS = 2500, 60
"""A longer response is not followed, and only this much of its end is searched for other signs."""
CONSTANTS = frozenset({*range(8), 10, 12, 16, 24, 26, 30, 31, 52, 60, 100, 365, 1000, 3600, 5280, 0.5, 0.25, 0.01})
"""What anyone may bring to a problem: days in a week, cents in a dollar, a count of the things listed."""

_CONVERSIONS = frozenset({2, 7, 12, 60, 100})
_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])")
_RECENT, _MOST_INFERENCES, _MOST_VALUES, _MOST_CONTEXT = 4, 12, 100, 200_000


def follow(case: Case) -> "Flow | None":
    """The flow, or None where it would mislead: a bare answer, a table, or figures from outside the question."""
    if case.exchange.question.is_padded:
        return None
    conversation = case.exchange.question.conversation
    if case.exchange.answer is None or conversation.after or case.exchange.reply.count > MOST_TOKENS:
        return None
    answer = plain_value(case.exchange.answer.side.node)
    if (
        answer is None
        or len(case.exchange.chains) > MOST_CHAINS
        or not (givens := givens_of(case.exchange.question.text))
    ):
        return None
    flow = Flow(case, givens, answer)
    is_table = not flow.written and "|" in case.exchange.reply.kinds
    if is_table or not flow.needed or not 2 <= len(flow.mentions) <= _MOST_VALUES or _is_ambiguous(case):
        return None
    flow.balance()
    return None if conversation.before and flow.strays and _borrows(flow) else flow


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
        self.tokens, self.sequence = mentions_in(case.exchange.reply)
        """Each number of the response, in order: as it is written, and its value."""
        self.mentions = dict.fromkeys(self.sequence)
        self.needed = [given.value for given in givens if given.kind not in OPTIONAL]
        """The values of the givens that an answer is expected to use."""
        self.by_form: dict[float, list[Given]] = {}
        """For each value, the givens that it may stand for, with those that it equals first."""
        self._entered: list[float] = []
        """The results so far. A later one may rest on the very value that is to be explained."""
        self._passing: list[float] = []
        """The numbers in the middle of a chain, such as the 12 of 3 × 4 + 2 = 12 + 2 = 14."""
        self._free = {0, 100, *[given.numerator for given in givens]}
        for given in givens:
            self.by_form.setdefault(given.value, []).append(given)
        for given in givens:
            for form in given.forms[1:]:
                self.by_form.setdefault(form, []).append(given)
        for chain in case.exchange.chains:
            self._read(chain)

    @property
    def shows_working(self) -> bool:
        return bool(self.written or self.algebra or (len(self.inferred) > 1 and self.answer in self.makers))

    def balance(self) -> None:
        """Enters the moves in order, with one inferred for each value that the response states without working."""
        waiting = self.written[::-1]
        for value in self.mentions:
            if (
                value not in self.makers
                and value not in self.by_form
                and value not in self._free
                and value not in self._passing
            ):
                index = self.sequence.index(value)
                at = self.case.exchange.reply.words.index(self.tokens[index])
                while waiting and waiting[-1].at < at and value not in waiting[-1].operands:
                    self._enter(waiting.pop())
                self._explain(value, index)
        while waiting:
            self._enter(waiting.pop())
        for value in self.algebra:
            self._spend(value, "?")
        if self.answer and self.answer not in self.makers and self.answer not in self.strays:
            self._explain(self.answer, len(self.tokens) - 1)
        if (self.reused or self.brought) and not all(given.role for given in self.givens):
            self._find_coincidences(self.reused)
            self._find_coincidences(self.brought)
        self._trace()

    def _read(self, chain: Chain) -> None:
        head, links = chain.head, chain.links
        last = links[-1].side if links else head
        if head.has_names or last.has_names:
            for side in (head, last):
                if side.has_names or type(head.node) is Fold:
                    gather(side.node, "?", self.algebra)
        if links and (move := written_move(chain)):
            earlier = self.makers.get(move.result)
            if earlier is None or not move.repeats(earlier):
                self.written.append(move)
                self.makers[move.result] = move
                self.roles += move.roles
                for link in links[:-1] if type(head.node) is Fold and not head.has_names else ():
                    gather(link.side.node, "?", self._passing)

    def _enter(self, move: Move) -> None:
        for value, role in zip(move.operands, move.roles, strict=True):
            if not self._spend(value, role) and value not in self._free:
                if value in self.by_form or value in self.makers:
                    self.reused.append(value)
                elif value in CONSTANTS:
                    self.brought.append(value)
        self.open.append(move.result)
        self._entered.append(move.result)

    def _spend(self, value: float, role: str) -> bool:
        if value in self.open:
            self.open.remove(value)
            return True
        # With both "half" and a 2 in the question, × 2 is likelier the 2, and ÷ 2 the half.
        candidates = self.by_form.get(value, ())
        for given in candidates[::-1] if role == "/" else candidates:
            if not given.role:
                given.role, given.used_as = role, value
                return True
        return False

    def _explain(self, value: float, index: int) -> None:
        move = self._infer(value, index) if len(self.inferred) + len(self.strays) < _MOST_INFERENCES else None
        if move:
            self._accept(move)
        elif value not in CONSTANTS and value not in self.by_form and self._precedes_answer(index):
            self.strays.append(value)

    def _precedes_answer(self, index: int) -> bool:
        """A number after the last word on the answer is an aside, such as the same time in hours and minutes."""
        return self.answer in self.sequence[index:] or self.answer not in self.mentions

    def _accept(self, move: Move) -> None:
        self.inferred.append(move)
        self.makers.setdefault(move.result, move)
        self.roles += move.roles
        self._enter(move)

    def _infer(self, value: float, index: int) -> Move | None:
        """The likeliest calculation: from the numbers just mentioned, then from those not yet spent, then from any."""
        before = self.sequence[max(index - 2 * _RECENT, 0) : index]
        recent = [near for near in before[-_RECENT:] if near != value]
        move = one_operation(value, recent, recent) or in_bulk(value, before)
        if move or (value in CONSTANTS and value != self.answer):
            return move
        unused, results = [given for given in self.givens if not given.role], self.open[-2 * _RECENT :]
        loose = [form for given in unused for form in given.forms[:4]] + results
        return (
            one_operation(value, loose, loose)
            or in_bulk(value, [given.value for given in unused if given.kind not in OPTIONAL] + results)
            or one_operation(value, loose + recent, {*self.by_form, *self._entered})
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


def _is_ambiguous(case: Case) -> bool:
    """Whether 1.250 may well be twelve hundred and fifty, as it is in German."""
    if case.exchange.mark.is_sure or (
        is_english(case.exchange.question.vocabulary) and is_english(case.exchange.reply.words)
    ):
        return False
    return any(_THOUSANDS_OR_DECIMALS.search(text.lower) for text in (case.exchange.reply, case.exchange.question.text))


def _borrows(flow: Flow) -> bool:
    """Whether a number that seems to come from nowhere is in the system text or an earlier turn."""
    question = flow.case.exchange.question
    if question.conversation.size > _MOST_CONTEXT:
        return True
    context = " ".join(document.text for document in question.sources.documents).replace(",", "")
    return any(
        f"{value:.12g}" in context or f"{100 * value:.12g}%" in context for value in flow.strays[:_MOST_INFERENCES]
    )
