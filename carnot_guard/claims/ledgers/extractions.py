"""A bill that is copied from a document into a record or a table.

Its totals stand in the document, so a mismatch would pass for the document's own error. It is the model's if the
document's own lines add up.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import figures_in, with_figure
from carnot_guard.arithmetic.values import magnitude, middle, size_of
from carnot_guard.claims.claim import Claim, Finding
from carnot_guard.claims.ledgers.columns import derived_columns
from carnot_guard.claims.ledgers.totals import totals_in
from carnot_guard.exchange import Exchange
from carnot_guard.judging.likeness import likeness
from carnot_guard.judging.style import written_like
from carnot_guard.judging.tolerance import shows
from carnot_guard.lexicon.ledger import LineKind, kind_of_line, words_in
from carnot_guard.lexicon.lists import any_of
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.layouts.cells import Cell
from carnot_guard.reading.layouts.grids import Grid
from carnot_guard.reading.layouts.lines import Ledger
from carnot_guard.sources.document import Document, Mention

_EXTRACTS = any_of("extract|parse|transcri|copy|digiti[sz]e|ocr")
_SELECTS = any_of(
    r"only (?!json|valid|the json|with|return|output)|exclud|except|skip|omit|ignor|filter|top \d|first \d"
)
_LINE = re.compile(r"^[^\n]{1,200}$", re.MULTILINE)
_DOCUMENTS_TRIED, _LONGEST_DOCUMENT, _MOST_ROWS = 4, 100_000, 300


class Printed(NamedTuple):
    """A line of the document that has a number in it."""

    text: str
    mentions: list[Mention]

    def has(self, figure: Figure) -> bool:
        return any(mention.face == size_of(figure.face) for mention in self.mentions)


def extractions(exchange: Exchange) -> Iterator[Finding]:
    for grid in exchange.layouts.grids:
        if grid.amount is None or not 1 < len(grid.rows) <= _MOST_ROWS:
            continue
        given = (d for d in exchange.sources.documents if d.role != "assistant" and len(d.text) < _LONGEST_DOCUMENT)
        for document in list(given)[:_DOCUMENTS_TRIED]:
            copy = _Copy(exchange, grid, document)
            if copy.is_located:
                yield from copy.findings()
                break


class _Copy:
    """A grid's items beside the document's lines of the same names."""

    def __init__(self, exchange: Exchange, grid: Grid, document: Document) -> None:
        self.exchange, self.grid = exchange, grid
        self.names = {
            at: max((c for column, c in enumerate(row) if column not in grid.columns), key=_letters, default=row[0])
            for at, row in enumerate(grid.table.rows)
            if grid.labels[at].kind is LineKind.ITEM and any(grid.rows[at])
        }
        exchange.budget.spend(len(self.names) * len(document.text) // 200)
        is_named = all(_letters(name) > 2 and name.text.lower() in document.lower for name in self.names.values())
        lines = _LINE.finditer(document.text) if is_named else ()
        self.lines = [Printed(m[0], found) for m in lines if (found := list(document.mentions_in(*m.span())))]
        self.places = {at: self._place(at) for at in self.names}
        """The document's line for each row."""
        self.is_located = len(set(self.places.values())) > 1 and -1 not in self.places.values()

    def _place(self, at: int) -> int:
        """Of the lines that hold the row's name, the one with most of its figures."""
        self.exchange.budget.spend(len(self.lines) // 4)
        name, figures = self.names[at].text.lower(), list(filter(None, self.grid.rows[at]))
        named = [place for place, line in enumerate(self.lines) if name in line.text.lower()]
        return max(named, key=lambda place: sum(map(self.lines[place].has, figures)), default=-1)

    def findings(self) -> Iterator[Finding]:
        exchange, grid = self.exchange, self.grid
        beside = {
            f.span: self.lines[p] for at, p in self.places.items() for c in grid.columns if (f := grid.rows[at][c])
        }
        first = grid.rows[next(iter(self.places))][grid.amount or 0]
        ledgers = [each for each in exchange.layouts.ledgers if any(line.figure is first for line in each.lines[:9])]
        sums = [claim for ledger in ledgers for claim in totals_in(exchange, ledger)]
        for ledger in ledgers:
            beside |= self._footing(ledger)
        for claim in (*derived_columns(exchange), *sums):
            yield from self._mended(claim, beside)
        if sums and not exchange.mentions(_SELECTS):
            yield from self._dropped_or_doubled(sums[0])
        if _EXTRACTS.search(exchange.question.instructions):
            yield from self._misread()

    def _footing(self, ledger: Ledger) -> dict[tuple[int, int], Printed]:
        """The document's line for each subtotal, charge and total, where only one has its label."""
        found = {}
        below = self.lines[max(self.places.values()) + 1 :][:_MOST_ROWS]
        for line in ledger.lines:
            named = [
                each for each in below if line.kind is not LineKind.ITEM and line.words <= words_in(each.text.lower())
            ]
            if line.figure and len(named) == 1:
                found[line.figure.span] = named[0]
        return found

    def _mended(self, claim: Claim, beside: dict[tuple[int, int], Printed]) -> Iterator[Finding]:
        """The figure that is not on its line of the document, where one that is would make the claim hold."""
        budget, stated = self.exchange.budget, claim.stated
        true = value_of(claim.expression, budget)
        if true is None or not isinstance(stated, Figure) or shows(stated, true):
            return
        # A stated value that is nowhere in the document needs no help to be refuted.
        for figure in [stated, *figures_in(claim.expression)] if self._is_given(stated) else ():
            line = beside.get(figure.span)
            for mention in line.mentions if line and not line.has(figure) else ():
                printed = mention.figure._replace(face=magnitude(mention.figure.face) * (-1 if figure.face < 0 else 1))
                value = value_of(with_figure(claim.expression, figure, printed), budget)
                if line and value is not None and shows(printed if figure is stated else stated, value):
                    yield _miscopied(figure, printed, line)

    def _misread(self) -> Iterator[Finding]:
        """A price that was misread and then carried through, in the only row that departs from the document."""
        departures = [(at, figure) for at in self.places if (figure := self._departure(at))]
        if len(departures) != 1:
            return
        [(at, figure)] = departures
        line = self.lines[self.places[at]]
        for mention in () if self._is_given(figure) or len(figure.significant) < 3 else line.mentions:
            places = max(figure.places or 0, mention.figure.places or 0)
            if likeness(size_of(figure.face), places, mention.face) in ("swap", "digit"):
                yield _miscopied(figure, mention.figure, line)

    def _departure(self, at: int) -> Figure | None:
        """A row's first figure that is not on its line of the document."""
        figures = filter(None, (self.grid.rows[at][column] for column in self.grid.columns))
        return next(filterfalse(self.lines[self.places[at]].has, figures), None)

    def _dropped_or_doubled(self, total: Claim) -> Iterator[Finding]:
        """The lines that are missing or repeated, if their amounts are just what keeps the total from adding up."""
        true, places = value_of(total.expression, self.exchange.budget), list(self.places.values())
        if true is None or not isinstance(total.stated, Figure) or not (gap := total.stated.value - middle(true)):
            return
        block = self._block()
        printed, copied = (Counter(self.lines[place].text for place in some) for some in (block, places))
        amounts = {line.text: line.mentions[-1].figure.value for line in map(self.lines.__getitem__, block)}
        if sum(amounts[text] * (count - copied[text]) for text, count in printed.items()) != gap:
            return
        # No figure is at fault, so the name at which the two lists part is the one that is marked.
        texts = [[self.lines[place].text for place in some] for some in (block, places)]
        at = next((at for at, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), None)
        name = list(self.names.values())[-1 if at is None else at]
        if at is not None:
            claim, expected = f"Line item {at + 1} of the document", _quoted(texts[0][at])
        elif len(block) > len(places):
            claim, expected = "The document's last line item", _quoted(texts[0][-1])
        else:
            claim, expected = f"What follows the document's {len(block)} line items", "their total"
        yield Finding((name.start, name.end), False, claim, expected)

    def _block(self) -> range:
        """The document's items: the lines that were copied, those between them, and like ones on either side."""
        first, last = min(self.places.values()), max(self.places.values())
        width = min(len(self.lines[place].mentions) for place in self.places.values())

        def is_item(line: Printed) -> bool:
            is_priced = bool(line.mentions[-1].figure.places or line.mentions[-1].figure.currency)
            kind = kind_of_line(words_in(line.text.lower()))
            return is_priced and len(line.mentions) >= width and kind is LineKind.ITEM

        while first and is_item(self.lines[first - 1]):
            first -= 1
        while last + 1 < len(self.lines) and is_item(self.lines[last + 1]):
            last += 1
        return range(first, last + 1)

    def _is_given(self, figure: Figure) -> bool:
        size = size_of(figure.face)
        return next(self.exchange.sources.between(size, size), None) is not None


def _letters(cell: Cell) -> int:
    return sum(map(str.isalpha, cell.text))


def _quoted(line: str) -> str:
    return f'"{" ".join(line.replace("|", " ").split())}"'


def _miscopied(figure: Figure, printed: Figure, line: Printed) -> Finding:
    corrected = written_like(figure, printed.face, printed.places or 0)
    return Finding(figure.span, False, f"The figure in the document's line {_quoted(line.text)}", corrected, corrected)
