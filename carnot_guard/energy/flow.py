"""The flow of quantities from the question's numbers, through the response's working, to its answer.

It is kept like a ledger: each operand spends a result or a given number, and what is left at the end was never used.
A quantity is known by its magnitude alone, so the flow is the same in every language.
"""

from carnot_guard.arithmetic.tree import Fold
from carnot_guard.case import Case
from carnot_guard.energy.givens import OPTIONAL, Given, givens_of
from carnot_guard.energy.moves import (
    Move,
    gather,
    in_bulk,
    magnitude_of,
    one_operation,
    plain_value,
    traced_move,
    written_move,
)
from carnot_guard.energy.topics import is_english
from carnot_guard.lexicon.lists import any_of
from carnot_guard.reading import kinds as k
from carnot_guard.reading.answers import Commitment
from carnot_guard.reading.chains import Chain
from carnot_guard.tracing.trace import CONSTANTS

MOST_TOKENS, MOST_CHAINS = 2500, 60
"""A longer response is not followed, and only this much of its end is searched for other signs."""

_RETELLS = any_of(r"summar|paraphras|rewrite|translat|overview")
_RECENT, _MOST_INFERENCES, _MOST_VALUES, _MOST_BROUGHT = 4, 12, 100, 2
_USUAL_FORMS = 4


def follow(case: Case) -> "Flow | None":
    """The flow, or None where it would mislead: a bare answer, a table, a summary, or figures from elsewhere."""
    if case.exchange.question.is_padded:
        return None
    conversation = case.exchange.question.conversation
    if case.exchange.answer is None or conversation.after or case.exchange.reply.count > MOST_TOKENS:
        return None
    answer = plain_value(case.exchange.answer.side.node)
    if answer is None or len(case.exchange.chains) > MOST_CHAINS or not (givens := givens_of(case.exchange.question)):
        return None
    if case.exchange.answer.commitment < Commitment.NAMED and _brings_its_own_figures(case):
        return None
    if not case.exchange.chains and _RETELLS.search(case.exchange.question.instructions):
        return None
    flow = Flow(case, givens, answer)
    is_table = not flow.written and k.BAR in case.exchange.reply.kinds
    if is_table or not flow.needed or not 2 <= len(flow.mentions) <= _MOST_VALUES or _is_ambiguous(case):
        return None
    flow.balance()
    return None if flow.strays and _borrows(flow) else flow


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
        self.figures = case.exchange.figures
        self.sequence = list(map(magnitude_of, self.figures))
        """The value of each of those figures."""
        self.mentions = dict.fromkeys(self.sequence)
        self.needed = [given.value for given in givens if given.kind not in OPTIONAL]
        """The values of the givens that an answer is expected to use."""
        self.by_form: dict[float, list[Given]] = {}
        """For each value, the givens that it may stand for, with those that it equals first."""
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
                at = self.figures[index].first
                while waiting and waiting[-1].at < at and value not in waiting[-1].operands:
                    self._enter(waiting.pop())
                self._explain(value, index)
        while waiting:
            self._enter(waiting.pop())
        for value in self.algebra:
            self._spend(value, "?")
        if self.answer and self.answer not in self.makers and self.answer not in self.strays:
            self._explain(self.answer, len(self.sequence) - 1)
        self._find_coincidences(self.reused)
        self._find_coincidences(self.brought)
        self._follow_back()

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

    def _spend(self, value: float, role: str) -> bool:
        if value in self.open:
            self.open.remove(value)
            return True
        # With both "half" and a 2 in the question, × 2 is likelier the 2, and ÷ 2 the half.
        candidates = self.by_form.get(value, [])
        if len(candidates) > 1:
            candidates = sorted(candidates, key=lambda given: (given.kind == "fraction") != (role == "/"))
        for given in candidates:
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
        """The likeliest calculation: one that spends what was just mentioned, the trace's, and then any that fits.

        The trace leaves a short figure such as 6 alone, since too much gives it by chance. The ledger needs a guess.
        """
        traced = self.case.trace.get(self.figures[index].ends_at) if self.sequence[index] == value else None
        before = self.sequence[max(index - 2 * _RECENT, 0) : index]
        recent = [near for near in before[-_RECENT:] if near != value]
        results = self.open[-2 * _RECENT :]
        unspent = self._unused_forms() + results
        move = (
            one_operation(value, [near for near in recent if near in unspent], unspent)
            or traced_move(traced)
            or one_operation(value, recent, recent)
            or in_bulk(value, before)
        )
        if move or (value in CONSTANTS and value != self.answer):
            return move
        unused = [given.value for given in self.givens if not given.role and given.kind not in OPTIONAL]
        return one_operation(value, unspent, unspent) or in_bulk(value, unused + results)

    def _unused_forms(self) -> list[float]:
        return [form for given in self.givens if not given.role for form in given.forms[:_USUAL_FORMS]]

    def _find_coincidences(self, operands: list[float]) -> None:
        """An unwritten result may happen to equal a given number or a constant, and so pass for one."""
        for value in operands[:_RECENT]:
            unused = self._unused_forms()
            if move := one_operation(value, unused, {*unused, *self.open} - {1, self.answer}):
                operands.remove(value)
                self._accept(move)
                self.open.pop()

    def _follow_back(self) -> None:
        waiting = [self.answer, *self.algebra]
        for value in waiting:
            if value not in self.feeds:
                self.feeds.add(value)
                if move := self.makers.get(value):
                    self.path.append(move)
                    waiting += move.operands


def _brings_its_own_figures(case: Case) -> bool:
    """As an explanation does, which draws on what the model knows and solves no problem."""
    untraced = {traced.size for traced in case.trace.values() if traced.status == "untraced"}
    return len(untraced - CONSTANTS) > _MOST_BROUGHT


def _is_ambiguous(case: Case) -> bool:
    """Whether 1.250 may well be twelve hundred and fifty, as it is in German."""
    if case.exchange.mark.is_sure or (
        is_english(case.exchange.question.vocabulary) and is_english(case.exchange.reply.words)
    ):
        return False
    figures = (*case.exchange.figures, *case.exchange.question.figures)
    return any(figure.digits[-4:-3] == "." and figure.digits[0] != "0" and len(figure.digits) < 8 for figure in figures)


def _borrows(flow: Flow) -> bool:
    """Whether a number that seems to come from nowhere is in the system text, an earlier turn or a document."""
    question = flow.case.exchange.sources.question
    return any(
        traced.status == "quoted" and traced.source and traced.source.document is not question
        for traced in flow.case.trace.values()
        if magnitude_of(traced.figure) in flow.strays
    )
