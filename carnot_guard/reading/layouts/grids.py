"""A table of the reply with its figures read, and what its headings say of each column."""

from carnot_guard.lexicon.ledger import AMOUNTS, IDENTIFIERS, PRICES, QUANTITIES, RATIOS, TOTALS, LineKind, words_in
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.layouts.cells import Cell, Table
from carnot_guard.reading.layouts.lines import Ledger, Line, figures_between
from carnot_guard.reading.lexer import Text

_NOTHING = words("- – — free included incl n/a none waived nil null") | {""}
_PERCENTAGES = words("% percent pct percentage")
_NUMBERS_THE_ROWS = words("month week day period quarter item line step")


class Grid:
    def __init__(self, text: Text, table: Table, *, is_record: bool = False) -> None:
        self.text, self.table, self.is_record = text, table, is_record
        self.names = [words_in(heading) for heading in table.headings]
        self.rows = [[self._figure(*pair) for pair in zip(row, self.names, strict=True)] for row in table.rows]
        self.columns = [at for at in range(len(self.names)) if self._holds_figures(at)]
        """Those that hold figures, as opposed to words or identifiers."""
        self.labels = [self._label(*pair) for pair in zip(table.rows, self.rows, strict=True)]
        """Each row's words, as a line with no amount."""
        quantities = self.named(QUANTITIES, PRICES | RATIOS | {"cost"})
        self.quantity = quantities[0] if len(quantities) == 1 else None
        amounts = self.named(AMOUNTS, RATIOS | QUANTITIES | {"unit"}) or self.named(PRICES)
        self.amount = amounts[-1] if amounts else self.columns[0] if len(self.columns) == 1 else None
        """The column that a total under the table refers to."""

    def named(self, name: frozenset[str], unless: frozenset[str] = frozenset()) -> list[int]:
        return [at for at in self.columns if self.names[at] & name and not self.names[at] & unless]

    def is_blank(self, row: int, column: int) -> bool:
        return self.table.rows[row][column].text.lower() in _NOTHING

    def ledger(self, column: int) -> Ledger:
        name, is_amount = self.names[column], column == self.amount
        counted_by = self.quantity if name & PRICES and not name & TOTALS else None
        lines, opens = [], False
        for at, (row, label) in enumerate(zip(self.rows, self.labels, strict=True)):
            if not self.is_blank(at, column):
                count = None if counted_by is None else row[counted_by]
                lines.append(Line(label.label, row[column], label.start, label.terms, count, opens))
                opens = False
            elif not self.table.rows[at][column].text and not any(row[other] for other in self.columns):
                opens = True
        # A last row in bold sums up, whatever it is called: "All teams", "Average".
        is_set_apart = [self._is_bold(line) for line in lines[-4:]] == [False, False, False, True]
        if is_set_apart and lines[-1].kind is LineKind.ITEM:
            lines[-1].kind = LineKind.TOTAL
        is_additive = not name & (RATIOS | {"balance"}) and (is_amount or not name & PRICES)
        is_itemised = is_amount and self.quantity is not None and len(self.columns) > 2
        table = self.table
        return Ledger(
            lines, table.start, table.end, table.headings[column], is_additive, is_itemised, len(self.columns) > 1
        )

    def _figure(self, cell: Cell, name: frozenset[str]) -> Figure | None:
        figure = value_in(self.text, cell) if self.is_record else cell.figure_in(self.text)
        is_rate = figure and name & _PERCENTAGES and not figure.currency
        return figure._replace(percent=True) if figure and is_rate else figure

    def _holds_figures(self, at: int) -> bool:
        name, figures = self.names[at], [figure for row in self.rows if (figure := row[at])]
        if self.table.headings[at] == "#" or (name & IDENTIFIERS and not name & (AMOUNTS | {"of"}) and len(name) < 3):
            return any(figure.currency for figure in figures)
        if at == 0 and name & _NUMBERS_THE_ROWS:
            return False
        return 0 < sum(not self.is_blank(row, at) for row in range(len(self.rows))) <= (4 if at else 2) * len(figures)

    def _label(self, cells: list[Cell], figures: list[Figure | None]) -> Line:
        worded = [
            cell
            for at, cell in enumerate(cells)
            if cell.text.lower() not in _NOTHING
            and (at not in self.columns or (not figures[at] and cell.text[0].isalpha()))
        ]
        terms = [term for cell in worded for term in figures_between(self.text, cell.start, cell.end)]
        return Line(" ".join(cell.text for cell in worded).lower(), None, min(cell.start for cell in cells), terms)

    def _is_bold(self, line: Line) -> bool:
        start = line.figure.span[0] if line.figure else 0
        return "**" in self.text.raw[max(start - 4, 0) : start]


def value_in(text: Text, cell: Cell) -> Figure | None:
    """A record's value. A bare number has a decimal point in any language."""
    is_bare = text.decimal_mark != "." and text.plain[cell.start - 1] not in "\"'"
    return cell.figure(".", text.name) if is_bare else cell.figure_in(text)
