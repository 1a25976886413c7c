"""What each line of a ledger adds to a sum."""

from collections.abc import Sequence
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Call, Fold, Node
from carnot_guard.arithmetic.values import Exact
from carnot_guard.claims import formulas
from carnot_guard.lexicon.ledger import CREDITS, RATED, TOTALS, LineKind
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.layouts.lines import Line


class Term(NamedTuple):
    line: Line
    figure: Figure
    sign: int = 1
    quantity: Figure | None = None

    @property
    def value(self) -> Exact:
        value = self.figure.value * self.quantity.value if self.quantity else self.figure.value
        return value if self.sign > 0 else -value

    @property
    def node(self) -> Node:
        return formulas.PRODUCT(self.quantity, self.figure) if self.quantity else self.figure

    def taken_off(self) -> "Term":
        return self._replace(sign=-1 if self.figure.face > 0 else 1)


def terms_of(lines: Sequence[Line]) -> list[Term]:
    """The lines as they most likely count: credits taken off, prices times quantities. Empty if one is unread."""
    terms = [Term(line, line.figure, 1, line.quantity) for line in lines if line.figure]
    if len(terms) < len(lines):
        return []
    return terms[:1] + [term.taken_off() if _is_a_credit(term.line) else term for term in terms[1:]]


def _is_a_credit(line: Line) -> bool:
    return line.kind is LineKind.CREDIT or (
        line.kind is LineKind.TOTAL and bool(rest := line.words - TOTALS) and rest <= CREDITS
    )


def sum_of(terms: Sequence[Term]) -> Node:
    head = terms[0].node if terms[0].sign > 0 else Call("neg", [terms[0].node])
    return Fold(head, [("+" if term.sign > 0 else "-", term.node) for term in terms[1:]]) if terms[1:] else head


def worth(terms: Sequence[Term]) -> Exact:
    return sum(term.value for term in terms)


def rate_of(line: Line, names: frozenset[str] = RATED) -> Figure | None:
    """The 8.25% of "Sales tax (8.25%)"."""
    rates = [term for term in line.terms if term.percent or (0 < term.face < 1 and not term.currency)]
    return rates[0] if len(rates) == 1 and rates[0].face > 0 and line.words & names else None
