"""What every layout is read into. Cells are found by their characters, and their figures are read on demand."""

import re
from typing import NamedTuple

from carnot_guard.arithmetic.values import magnitude
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text
from carnot_guard.tuples import from_fields

AMOUNT = """(?:[HEDGE TILDE] STOP?)? (?P<sign>CURRENCY? OPEN? [PLUS MINUS]? (?:CURRENCY STOP?)? MINUS?)
    (?P<digits>NUMBER) [SCALE PERCENT CURRENCY]*"""
"""How an amount opens, wherever it is laid out."""

_CELL = k.pattern(
    f"""[TIMES SYMBOL]* {AMOUNT} CLOSE?
        (?P<unit>[WORD LETTER ARTICLE CURRENCY SLASH SCALE PHRASE OF SUPERSCRIPT]{{0,4}})
        (?:OPEN [^OPEN CLOSE]* CLOSE)? [TIMES SYMBOL STOP]*"""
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
        amount = _CELL.fullmatch(text.kinds, 0, text.count)
        return amount_of(text, amount) if amount else None

    def figure_in(self, text: Text) -> Figure | None:
        """The same, from the tokens of the text that it was found in, if it starts and ends where they do."""
        if len(self.text) > _LONGEST_AMOUNT or not _DIGIT.search(self.text):
            return None
        first, stop = text.token_at(self.start), text.token_at(self.end - 1) + 1
        if text.span(first, stop) != (self.start, self.end):
            return self.figure(text.decimal_mark, text.name)
        amount = _CELL.fullmatch(text.kinds, first, stop)
        return amount_of(text, amount) if amount else None


def amount_of(text: Text, amount: re.Match[str]) -> Figure | None:
    """The figure of a match of `AMOUNT` that has a group for its unit."""
    for figure in read_figures(text, *amount.span("digits")):
        sign, unit = amount["sign"], range(max(figure.stop, amount.start("unit")), amount.end("unit"))
        currency = text.words[amount.start("sign") + sign.index(k.CURRENCY)] if k.CURRENCY in sign else figure.currency
        return figure._replace(
            face=-magnitude(figure.face) if k.MINUS in sign or k.OPEN in sign else magnitude(figure.face),
            first=figure.first if k.MINUS in sign else amount.start("digits"),
            currency=currency or (text.words[figure.stop] if text.kinds[figure.stop] == k.CURRENCY else ""),
            unit=tuple(text.words[at] for at in unit if text.kinds[at] != k.CURRENCY),
        )
    return None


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
    return from_fields(Cell, (inner.rstrip(padding), start + len(text) - len(inner)))
