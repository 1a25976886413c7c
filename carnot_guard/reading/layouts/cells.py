"""What every layout is read into. Cells are found by their characters, and their figures are read on demand."""

import re
from typing import NamedTuple

from carnot_guard.arithmetic.values import magnitude
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures, with_unit
from carnot_guard.reading.lexer import Text

_AMOUNT = k.pattern(
    """[TIMES SYMBOL]* (?:[HEDGE TILDE] STOP?)? CURRENCY? (?P<bracket>OPEN)? [PLUS MINUS]?
       (?:[LETTER WORD ARTICLE]? CURRENCY STOP?)? MINUS?
       (?P<digits>NUMBER) [SCALE PERCENT CURRENCY LETTER WORD]{0,2} CLOSE?
       [WORD LETTER ARTICLE CURRENCY SLASH SCALE PHRASE OF SUPERSCRIPT PERCENT]{0,4} (?:OPEN [^OPEN CLOSE]* CLOSE)?
       [TIMES SYMBOL STOP]*"""
)
_DIGIT = re.compile(r"\d")
_LONGEST_AMOUNT = 80


class Cell(NamedTuple):
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def figure(self, decimal_mark: str = ".", document: str = "") -> Figure | None:
        """Its figure, if it is one amount and not a range, a date or a formula. Accountants' brackets are a minus."""
        if len(self.text) > _LONGEST_AMOUNT or not _DIGIT.search(self.text):
            return None
        text = Text(self.text, decimal_mark, document, self.start)
        amount = _AMOUNT.fullmatch(text.kinds, 0, text.count)
        figures = read_figures(text, *amount.span("digits")) if amount else ()
        if not amount or not figures:
            return None
        figure = with_unit(text, figures[0])[0]
        is_negative = amount["bracket"] or k.MINUS in text.kinds[: amount.start("digits")]
        return figure._replace(face=-magnitude(figure.face)) if is_negative else figure


class Table(NamedTuple):
    """Every row has a cell for each heading. A heading that the table does not give is empty."""

    headings: list[str]
    rows: list[list[Cell]]
    start: int
    end: int
    title: str = ""
    """The key that holds it, if it is an array in a record."""


def stripped(text: str, start: int, padding: str = " \t\r") -> Cell:
    """The cell of a text that starts at an offset, without its padding."""
    inner = text.lstrip(padding)
    return Cell(inner.rstrip(padding), start + len(text) - len(inner))
