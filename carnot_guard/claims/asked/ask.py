"""A value that the question asks for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from carnot_guard.arithmetic.tree import Name, Node
from carnot_guard.arithmetic.values import Value
from carnot_guard.claims.claim import Certainty, Claim, Finding
from carnot_guard.exchange import Exchange

UNNUMBERED = Name("?")
"""The expression of an ask whose answer is no number, such as a date."""
LONGEST_QUESTION = 120
"""In tokens. A longer question is not read for a measure, a date or algebra."""


@dataclass(slots=True)
class Ask:
    wording: str
    """What is asked for, in words that read as "{wording} is 12"."""
    expression: Node
    certainty: Certainty = Certainty.ASKED
    """ASKED if the user asked outright, IMPLIED if we read the wording only in part, and else INFERRED."""
    alternatives: tuple[Node, ...] = ()
    """Other fair meanings of the question. An answer to any of them is right."""
    doubt: str = ""
    """The name of the reason why another answer would prove nothing, if there is one."""
    partial: bool = False
    """The question asks, or may ask, for more than this, so a right answer to it verifies nothing."""
    topic: frozenset[str] = frozenset()
    """For a value that is asked for in words: those that a reply calls it by, such as "average"."""
    is_share: bool = False
    """It may be stated as 0.36, 36% or 36."""
    unsigned: bool = False
    """A fall of 5 may be stated as 5 or as -5."""
    is_whole: bool = True
    """The question gives every term itself. A tool may return more rows than were asked about."""
    answered_by: Callable[[Exchange, "Ask"], Iterable[Claim | Finding]] | None = None
    """Its own way to find the answer in a reply, where that is no plain figure but a measure, a date or a root."""
    values: tuple[Value, ...] = ()
    """What its meanings come to, the first being the expression's. `find_asks` fills this in."""

    @property
    def meanings(self) -> tuple[Node, ...]:
        return self.expression, *self.alternatives
