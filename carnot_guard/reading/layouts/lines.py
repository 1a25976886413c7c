"""Labelled amounts, as a list, a column or a record gives them to be added up."""

import re
from dataclasses import dataclass, field

from carnot_guard.lexicon.ledger import LineKind, kind_of_line, words_in
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import quantities_in
from carnot_guard.reading.lexer import Text

_DIGIT = re.compile(r"\d")


@dataclass(slots=True)
class Line:
    label: str
    """In lower case."""
    figure: Figure | None
    """None if it holds a range, a formula or words where its amount should be."""
    start: int
    terms: list[Figure] = field(default_factory=list)
    """The figures in its label, such as the 8% of "Tax (8%)"."""
    quantity: Figure | None = None
    """The quantity beside it, where its amount may be the price of one."""
    opens: bool = False
    """It is the first under a heading."""
    in_prose: bool = False
    """Its label is a whole sentence."""
    words: frozenset[str] = field(init=False)
    kind: LineKind = field(init=False)

    def __post_init__(self) -> None:
        self.words = words_in(self.label)
        self.kind = LineKind.TOTAL if self.in_prose else kind_of_line(self.words)


@dataclass(slots=True)
class Ledger:
    """Lines in the order in which they are added up, totals among them."""

    lines: list[Line]
    start: int
    end: int
    heading: str = ""
    """The column's heading, or the key that holds the amounts."""
    is_additive: bool = True
    """False where the amounts need not add up, so that a total can be confirmed and not refuted."""
    is_itemised: bool = False
    """It is a bill, and each of its lines counts."""
    may_be_weighted: bool = False
    """Other figures stand beside its own, by which a mean may be weighted."""


def figures_between(text: Text, start: int, end: int) -> list[Figure]:
    """The quantities in digits between two characters."""
    found = (
        quantities_in(text, text.token_at(start), text.token_at(end)) if _DIGIT.search(text.lower, start, end) else ()
    )
    return [figure for figure in found if figure.places is not None and figure.digits[:1].isdigit()]
