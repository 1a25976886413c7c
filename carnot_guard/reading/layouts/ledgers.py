"""All that a reply lays out, as grids and as ledgers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from carnot_guard.lexicon.ledger import AMOUNTS, CHARGES, CREDITS, IDENTIFIERS, QUANTITIES, RATIOS, LineKind, words_in
from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.layouts.cells import Cell
from carnot_guard.reading.layouts.grids import Grid, value_in
from carnot_guard.reading.layouts.lines import Ledger, Line
from carnot_guard.reading.layouts.lists import add_total_in_prose, has_total, lists_in, rows_in
from carnot_guard.reading.layouts.records import Record, key_words, nested, records_in, table_of
from carnot_guard.reading.layouts.tables import tables_in
from carnot_guard.reading.lexer import Text

_NOT_AMOUNTS = IDENTIFIERS | RATIOS | QUANTITIES | words("confidence items limit offset at status")
_BILLING = words("invoice receipt due currency store merchant vendor")
_PAGING = words("page pages limit offset cursor next more results hits shown")
_QUALIFIES_A_TOTAL = words("after before with incl including excl excluding deductions")
_PARTS = words("items lines ingredients components parts splits breakdown entries foods")
_ADD_UP = AMOUNTS | words("calories kcal protein fat carbs fiber sugar sodium weight grams g hours")
_HOLDS_AN_AMOUNT = k.pattern("COLON QUOTE? CURRENCY? MINUS? NUMBER")
_MAY_BE_A_TABLE = re.compile(r"\||\t|</t|,(?<=[a-z].)\d|;(?<=[a-z].)\d")
_BEFORE_TAX = words("subtotal sub net netto excl excluding before")
_SETTLES = words("paid payment payments deposit")
_LEAD_IN = 40


class Layouts(NamedTuple):
    grids: list[Grid]
    ledgers: list[Ledger]


def layouts_of(text: Text, budget: Budget) -> Layouts:
    layouts = Layouts([], [])
    budget.spend(2 * text.count)
    # Markup is left in, since stripping it would undo the escapes inside strings.
    for key, record in nested(records_in(text.raw) if _may_hold_records(text) else {}):
        _add_record(text, key_words(key), record, layouts)
    if not layouts.grids and not layouts.ledgers:
        _add_drawn(text, layouts, budget)
    return layouts


def _may_hold_records(text: Text) -> bool:
    """One field with an amount makes no ledger, unless it is in an array."""
    return len(_HOLDS_AN_AMOUNT.findall(text.kinds)) > ("[" not in text.vocabulary)


def _add_drawn(text: Text, layouts: Layouts, budget: Budget) -> None:
    tables = tables_in(text.plain) if _MAY_BE_A_TABLE.search(text.lower) else []
    starts = [*(text.token_at(table.start) for table in tables), text.count]
    if not tables and not has_total(text):
        return
    layouts.ledgers.extend(lists_in(text, 0, starts[0]))
    for table, first, stop in zip(tables, starts, starts[1:], strict=False):
        budget.spend(100 + 10 * len(table.rows) * len(table.headings))
        grid, end = Grid(text, table), min(text.token_at(table.end), stop)
        below = list(lists_in(text, end, stop))
        layouts.grids.append(grid)
        for column in grid.columns:
            layouts.ledgers.append(ledger := grid.ledger(column))
            is_totalled = any(line.kind is LineKind.TOTAL for line in ledger.lines)
            if column != grid.amount or (is_totalled and len(tables) > 1):
                continue
            # A table's subtotal, tax and total often stand under it, as lines or in a sentence.
            if below and text.token_at(below[0].start) <= end + 4 and below[0].lines[0].kind is not LineKind.ITEM:
                ledger.lines += below[0].lines
                ledger.end = below.pop(0).end
            elif len(tables) == 1 and not is_totalled:
                above = list(rows_in(text, max(first - _LEAD_IN, 0), first))[-1:]
                add_total_in_prose(text, ledger, next(rows_in(text, end, stop), None), *above)
        layouts.ledgers.extend(below)


def _add_record(text: Text, key: str, record: Record, layouts: Layouts) -> None:
    """An object's line items and amounts go in the order of an invoice, whatever the order of its keys."""
    items: list[Line] = []
    others: list[Line] = []
    names = words_in(" ".join(map(key_words, record)))
    is_bill = bool(names & _BILLING)
    for name, value in record.items():
        if isinstance(value, Cell):
            others += _amounts(text, record, name)
        elif (table := table_of(value, name)) and any(isinstance(inner, dict) for inner in value.values()):
            layouts.grids.append(grid := Grid(text, table, is_record=True))
            layouts.ledgers.extend(_parent_fields(grid, record, names))
            lines = [] if grid.amount is None else grid.ledger(grid.amount).lines
            kind = Line(table.title, None, 0).kind
            if kind in (LineKind.CHARGE, LineKind.CREDIT):
                others += [replace(line, label=table.title) for line in lines]
            else:
                items += map(_as_item, lines)
            is_bill = is_bill or grid.quantity is not None
        elif not name.isdigit():
            group = [line for inner in value for line in _amounts(text, value, inner)]
            for line in () if any(line.kind is LineKind.TOTAL for line in group) else group:
                line.kind, line.opens = LineKind.ITEM, line is group[0]  # the parts of one heading stay together
            others += group
    totals = [line.figure for line in others if line.kind is LineKind.TOTAL and line.figure]
    if not totals:
        return
    # A bare "total" beside a list is as often the number of results, and a rate may stand in for its amount.
    is_billed = bool(items) and bool(is_bill or totals[-1].places or totals[-1].currency or len(totals) > 1)
    is_adjusted = any(line.kind in (LineKind.CHARGE, LineKind.CREDIT) or line.opens for line in others)
    rated = frozenset().union(*(name for name in map(words_in, map(key_words, record)) if name & RATIOS))
    is_complete = all(any(word in line.words for line in others) for word in rated & (CHARGES | CREDITS))
    is_additive = (is_billed or is_adjusted or bool(totals[-1].places)) and is_complete and not names & _PAGING
    lines = items + sorted(others, key=lambda line: _place_in_invoice(line, has_items=bool(items)))
    places = [line.start for line in lines]
    layouts.ledgers.append(Ledger(lines, min(places), max(places), key, is_additive, is_billed))


def _amounts(text: Text, record: Record, key: str) -> Iterator[Line]:
    """The line that a key holds, if it holds an amount. "tax" takes the rate that "tax_rate" holds."""
    cell, label = record[key], key_words(key)
    if (
        not isinstance(cell, Cell)
        or key.isdigit()
        or words_in(label) & _NOT_AMOUNTS
        or not (figure := value_in(text, cell))
    ):
        return
    line = Line(label, figure, cell.start)
    if line.words & (CHARGES | CREDITS) and not line.words & _QUALIFIES_A_TOTAL:
        line.kind = LineKind.CREDIT if line.words & CREDITS else LineKind.CHARGE  # total_tax is a charge
        for suffix in ("_rate", "Rate", "_percent", "Percent"):
            if isinstance(rate := record.get(key + suffix), Cell) and (term := value_in(text, rate)):
                line.terms.append(term._replace(percent=term.percent or term.face >= 1 or "ercent" in suffix))
    yield line


def _parent_fields(grid: Grid, record: Record, names: frozenset[str]) -> Iterator[Ledger]:
    """A field that an object shares with its children, as a meal's calories, may be their sum."""
    for key, cell in record.items():
        name = words_in(key_words(key)) - {"total"}
        for column in grid.columns if name else ():
            if grid.names[column] == name and isinstance(cell, Cell) and (figure := value_in(grid.text, cell)):
                ledger = grid.ledger(column)
                ledger.lines = list(map(_as_item, ledger.lines))
                ledger.is_itemised = bool(name & _ADD_UP and words_in(grid.table.title) & _PARTS)
                ledger.lines.append(Line("total" if ledger.is_itemised else ledger.heading, figure, cell.start))
                ledger.lines[-1].kind = LineKind.TOTAL
                ledger.is_additive &= not names & (_PAGING | CHARGES | CREDITS)
                yield ledger


def _as_item(line: Line) -> Line:
    """No member of an array sums up the others, whatever its description says."""
    line.kind = LineKind.CREDIT if line.kind is LineKind.CREDIT else LineKind.ITEM
    return line


def _place_in_invoice(line: Line, *, has_items: bool) -> int:
    if line.label.startswith("sub") or (has_items and line.kind is LineKind.TOTAL and line.words & _BEFORE_TAX):
        return 1
    if line.kind is LineKind.TOTAL:
        return 3 if "total" in line.words else 5
    return 4 if line.words & _SETTLES else 0 if line.kind is LineKind.ITEM else 2
