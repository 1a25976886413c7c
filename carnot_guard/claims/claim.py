"""What a rule proposes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.tree import Node
from carnot_guard.arithmetic.values import Value
from carnot_guard.reading.chains import Chain, Link
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.parser import Expression
from carnot_guard.results import Span


class Certainty(IntEnum):
    """How sure it is that the stated value was meant to be that of the expression."""

    INFERRED = 0
    """We chose the figures or the formula. A mismatch is evidence, and never a proof."""
    IMPLIED = 1
    """The reply's words or layout imply it. A mismatch is a proof if it looks like a slip, and else evidence."""
    WRITTEN = 2
    """The reply itself states the calculation."""
    ASKED = 3
    """The user asked for it outright, and nothing in the conversation changes it. Its operands are exact."""


class Equation(NamedTuple):
    """Where a claim stands in a chain such as 3 × 4 + 2 = 12 + 2 = 14."""

    chain: Chain
    left: Expression
    link: Link


@dataclass(slots=True)
class Claim:
    """The reply says that `stated` is the value of `expression`. The leaves of both are figures."""

    stated: Node
    expression: Node
    certainty: Certainty
    wording: str = ""
    """The expression in words, where displaying the tree would not do."""
    alternatives: tuple[Node, ...] = ()
    """Other fair meanings, such as an imperial gallon. The claim holds if any of them gives the stated value."""
    doubt: str = ""
    """The name of the rule's own reason why a mismatch would prove nothing, if it has one."""
    hedged: bool = False
    """It is said to be approximate, other than by a word next to the figure."""
    unsigned: bool = False
    """The direction is given in words, so only the sizes are compared."""
    is_whole: bool = False
    """Every term counts, as in an invoice or a sum in symbols, so leaving some out explains nothing."""
    answers: bool = False
    """It is the answer to one of the question's asks."""
    names: Mapping[str, Value] = field(default_factory=dict)
    equation: Equation | None = None
    where: Span | None = None
    """The characters of `stated`, needed where that is not a single figure."""
    start: int | None = None
    """The character where the whole claim starts, if that is before `stated`. A denial is looked for there."""
    rule: str = ""

    @property
    def span(self) -> Span:
        return self.stated.span if isinstance(self.stated, Figure) else self.where or (0, 0)

    @property
    def text(self) -> str:
        return self.wording or display(self.expression)


@dataclass(slots=True)
class Finding:
    """A claim that is no sum, and that its rule settles: a weekday, a comparison, a price that is not on the list."""

    span: Span
    """What is right or wrong in the response."""
    ok: bool
    claim: str
    expected: str
    """These are read as "{claim} is {expected}"."""
    corrected: str | None = None
    """The text to put in place of `span`, if that alone would put it right."""
    answers: bool = False
    start: int | None = None
    stands_for: str = ""
    """The value that the words at `span` vouch for, where they do not state it themselves: "That's right"."""
    overrules: bool = False
    """It is a user's, and has the last word on its figure."""
    rule: str = ""
