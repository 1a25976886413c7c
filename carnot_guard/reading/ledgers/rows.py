"""The rows that every layout is read into."""

import re
from dataclasses import dataclass, field, replace

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Exact
from carnot_guard.reading.ledgers.labels import (
    AMOUNTS,
    IDENTIFIERS,
    PRICES,
    QUANTITIES,
    RATIOS,
    TOTALS,
    Role,
    role_of,
    words_in,
)
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.quantities import read_number
from carnot_guard.reading.vocabulary import words

AMOUNT = r"(?P<hedge>[r~]\.?)?(?P<sign>c?\(?[-+]?(?:[vwa]?c\.?)?-?)(?P<digits>n)"
"""The kinds of the tokens that open an amount."""

_CELL = re.compile(rf"[*#]*{AMOUNT}[s%c]*\)?(?P<unit>[wvac/sPoS]{{0,4}})(?:\([^()]*\))?[*#.]*")
_SHORT_CURRENCIES = words("rp rm kr r zł kč aed sar ngn kes php thb idr krw")
_NOTHING = words("- – — free included incl n/a none waived nil null")
_LONGEST = 24


@dataclass(slots=True)
class Cell:
    text: str
    """In lower case."""
    first: int
    number: Number | None = None
    """Set if the cell is one amount and nothing else: not a range, a date or a formula."""
    hedged: bool = False
    stressed: bool = False
    """It is in bold."""

    @property
    def is_blank(self) -> bool:
        return self.number is None and (not self.text or self.text in _NOTHING)


@dataclass(slots=True)
class Entry:
    """One line of a ledger."""

    label: str
    cell: Cell
    start: int
    opens: bool = False
    """It is the first under a heading."""
    count: Exact | None = None
    """The quantity beside it, where its amount may be the price of one."""
    in_prose: bool = False
    """Its label is a whole sentence."""
    words: frozenset[str] = field(init=False)
    role: Role = field(init=False)

    def __post_init__(self) -> None:
        self.words = words_in(self.label)
        self.role = role_of(self.words)


@dataclass(slots=True)
class Ledger:
    """Amounts in the order in which they are added up, totals among them."""

    entries: list[Entry]
    first: int
    stop: int
    heading: str = ""
    """The column's heading, or the key that holds the amounts."""
    additive: bool = True
    """False where the amounts need not add up, so that a total can be confirmed and not refuted."""
    itemised: bool = False
    """Its lines are quantities at a price, so each of them counts."""


@dataclass(slots=True)
class Grid:
    """A table. Every row has a cell for each heading."""

    headings: list[str]
    rows: list[list[Cell]]
    first: int
    stop: int
    names: list[frozenset[str]] = field(init=False)
    figures: list[int] = field(init=False)
    """The columns that hold figures, as opposed to words or identifiers."""
    labels: list[str] = field(init=False)
    """The words of each row."""

    def __post_init__(self) -> None:
        self.names = [words_in(heading) for heading in self.headings]
        self.figures = [at for at in range(len(self.names)) if self._holds_figures(at)]
        self.labels = [
            " ".join(
                cell.text
                for at, cell in enumerate(row)
                if not cell.is_blank and (at not in self.figures or (not cell.number and cell.text[0].isalpha()))
            )
            for row in self.rows
        ]
        for at in self.figures:
            if self.names[at] & {"%", "percent", "pct", "percentage"}:
                for cell in (row[at] for row in self.rows):
                    if cell.number and not cell.number.currency:
                        cell.number = replace(cell.number, percent=True)

    def _holds_figures(self, at: int) -> bool:
        name = self.names[at]
        if self.headings[at] == "#" or (name & IDENTIFIERS and not name & (AMOUNTS | {"of"}) and len(name) < 3):
            return any(row[at].number and row[at].number.currency for row in self.rows)  # type: ignore[union-attr]
        if at == 0 and name & {"month", "week", "day", "period", "quarter", "item", "line", "step"}:
            return False
        filled = [row[at] for row in self.rows if not row[at].is_blank]
        return 0 < len(filled) <= (2 if at == 0 else 4) * sum(cell.number is not None for cell in filled)

    def column(self, name: frozenset[str], unless: frozenset[str] = frozenset()) -> list[int]:
        return [at for at in self.figures if self.names[at] & name and not self.names[at] & unless]

    @property
    def quantity(self) -> int | None:
        found = self.column(QUANTITIES, PRICES | RATIOS | {"cost"})
        return found[0] if len(found) == 1 else None

    @property
    def amount(self) -> int | None:
        """The column that a total under the table refers to."""
        found = self.column(AMOUNTS, RATIOS | QUANTITIES | {"unit"}) or self.column(PRICES)
        return found[-1] if found else self.figures[0] if len(self.figures) == 1 else None

    def entries(self, at: int) -> list[Entry]:
        entries, opens = [], False
        counts = (
            self.quantity if at != self.quantity and self.names[at] & PRICES and not self.names[at] & TOTALS else None
        )
        for row, label in zip(self.rows, self.labels, strict=True):
            if row[at].is_blank and not any(row[other].number for other in self.figures):
                opens = opens or not row[at].text
            elif not row[at].is_blank:
                count = row[counts].number if counts is not None else None
                entries.append(Entry(label, row[at], row[0].first, opens, count.value if count else None))
                opens = False
        return entries


def read_cell(text: Text, first: int, stop: int) -> Cell:
    if first >= stop:
        return Cell("", first)
    cell = Cell(text.quote(first, stop).lower().strip("*_ "), first)
    prefixed = text.words[first] in _SHORT_CURRENCIES
    match = _CELL.fullmatch(text.kinds, first + prefixed, stop)
    if match and amount_start(text, match) == match.start():
        cell.number, cell.hedged = read_amount(text, match), bool(match["hedge"])
        cell.stressed = text.raw.endswith("**", 0, text.start(first))
        if cell.number and prefixed:
            cell.number.currency = text.words[first]
    return cell


def amount_start(text: Text, match: re.Match[str]) -> int:
    """Letters before a currency sign belong to it only if they touch it: US$5, unlike "from $5"."""
    at = match.start("sign")
    return at + 1 if text.kinds[at] in "vwa" and text.gaps[at + 1] else match.start()


def read_amount(text: Text, match: re.Match[str]) -> Number | None:
    """The number in a match of `AMOUNT`, with its sign, currency and unit. Accountants' brackets are a minus sign."""
    at, sign = match.start("digits"), match["sign"]
    number = read_number(text, at) if len(text.words[at]) <= _LONGEST and "e" not in text.words[at] else None
    if number is None:
        return None
    if "-" in sign or "(" in sign:
        number.face = -number.face
        number.first = match.start("sign") + sign.index("-") if "-" in sign else at
    if "c" in sign:
        number.currency = text.words[match.start("sign") + sign.index("c")]
    elif text.kinds[number.stop] == "c":
        number.currency = text.words[number.stop]
    unit = range(max(number.stop, match.start("unit")), match.end("unit"))
    number.unit = tuple(text.words[token] for token in unit if text.kinds[token] != "c")
    return number
