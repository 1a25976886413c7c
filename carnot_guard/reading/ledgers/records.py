"""JSON, YAML and Python literals. They are scanned, not loaded, since each amount needs its place in the text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from carnot_guard.arithmetic.values import show
from carnot_guard.limits import Budget
from carnot_guard.reading.ledgers.labels import (
    CHARGES,
    CREDITS,
    IDENTIFIERS,
    QUANTITIES,
    RATIOS,
    Role,
    words_in,
)
from carnot_guard.reading.ledgers.rows import Cell, Entry, Grid, Ledger, read_cell
from carnot_guard.reading.ledgers.tables import WIDEST
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.vocabulary import words

Record = dict[str, "Record | Cell"]
"""An object, or an array with its positions for keys."""

_PIECE = re.compile(
    r"""(?P<quoted>"[^"\n]*+"|'[^'\n]*+')(?P<key>\s*:)?|(?P<open>[{\[(])|(?P<close>[}\])])|-?\w[\w.+-]*+"""
)
_YAML_LINE = re.compile(r"^(?P<indent> *+(?P<dash>- )?)(?P<key>[A-Za-z_]\w*+):(?: ++(?P<value>[^\n#]*+))?", re.M)
_YAML = re.compile(r"\n *(?:- )?[a-z]\w*+:[^\n]*+\n *(?:- )?[a-z]\w*+:")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_PAGING = words("page pages offset cursor next more limit")
_DEEPEST = 12


def is_yaml(text: Text) -> bool:
    return ("_" in text.raw or ":\n " in text.raw or ":\n- " in text.raw) and bool(_YAML.search(text.raw))


def read_json(text: Text, budget: Budget) -> Record:
    """Every bracketed value in a text. Nothing, if they nest too deeply."""
    budget.spend(2 * text.count)
    stack: list[Record] = [{}]
    key = None
    for piece in _PIECE.finditer(text.plain):
        if piece["key"]:
            key = _name(piece["quoted"][1:-1])
            continue
        record = stack[-1]
        key = str(len(record)) if key is None else key
        if piece["open"]:
            if len(stack) > _DEEPEST:
                return {}
            stack.append(_child(record, key))
        elif len(stack) > 1 and piece["close"]:
            stack.pop()
        elif len(stack) > 1:
            quoted = bool(piece["quoted"])
            record[key] = _cell(text, piece.start() + quoted, piece.end() - quoted)
        key = None
    return stack[0]


def read_yaml(text: Text, budget: Budget) -> Record:
    budget.spend(2 * text.count)
    stack: list[tuple[int, Record]] = [(-1, {})]
    for line in _YAML_LINE.finditer(text.plain):
        indent = len(line["indent"])
        # An item's dash closes the item before it, and may stand level with the key that holds them both.
        while stack[-1][0] >= indent - bool(line["dash"]):
            stack.pop()
        if line["dash"]:
            stack.append((indent - 1, _child(stack[-1][1], str(len(stack[-1][1])))))
        if len(stack) > _DEEPEST:
            return {}
        if value := (line["value"] or "").rstrip():
            quoted, start = value[0] in "\"'", line.start("value")
            stack[-1][1][_name(line["key"])] = _cell(text, start + quoted, start + len(value) - quoted)
        else:
            stack.append((indent, _child(stack[-1][1], _name(line["key"]))))
    return stack[0][1]


def _child(record: Record, key: str) -> Record:
    child: Record = {}
    record[key] = child
    return child


def _name(key: str) -> str:
    return _CAMEL.sub(" ", key).lower()


def _cell(text: Text, start: int, end: int) -> Cell:
    first, stop = text.token_at(start), text.token_at(end - 1) + 1
    # The lexer takes [120,340] for one number, which is then no cell's.
    if start < end and first < stop <= text.count and text.span(first, stop) == (start, end):
        return read_cell(text, first, stop)
    return Cell(text.lower[start:end], min(first, text.count))


def nested(record: Record, key: str = "") -> Iterator[tuple[str, Record]]:
    """A record and all those inside it, each with its key."""
    yield key, record
    for name, value in record.items():
        if isinstance(value, dict):
            yield from nested(value, name)


def grid_of(record: Record) -> Grid | None:
    """An array of objects, as a table."""
    rows = [row for key, row in record.items() if key.isdigit() and isinstance(row, dict)]
    cells = [{key: cell for key, cell in row.items() if isinstance(cell, Cell)} for row in rows]
    headings = list(dict.fromkeys(key for row in cells for key in row))
    if not rows or len(rows) < len(record) or not all(cells) or len(headings) > WIDEST:
        return None
    places = [cell.first for row in cells for cell in row.values()]
    body = [[row.get(key) or Cell("", next(iter(row.values())).first) for key in headings] for row in cells]
    return Grid(headings, body, min(places), max(places) + 1)


def ledger_of(key: str, record: Record) -> Ledger | None:
    """An object's line items and amounts, in the order of an invoice, whatever the order of its keys."""
    entries: list[Entry] = []
    lines: list[Entry] = []
    for name, value in record.items():
        if isinstance(value, Cell):
            entries += _amounts({name: value})
        elif (grid := grid_of(value)) and grid.amount is not None:
            found = [Entry(name, line.cell, line.start, count=line.count) for line in grid.entries(grid.amount)]
            (lines if found and found[0].role is Role.ITEM else entries).extend(found)
        elif group := _amounts(value):
            if not any(entry.role is Role.TOTAL for entry in group):  # the parts of one heading, kept together
                group[0].opens = True
                for entry in group:
                    entry.role = Role.ITEM
            entries += group
    totals = [entry.cell.number for entry in entries if entry.role is Role.TOTAL and entry.cell.number]
    if not totals:
        return None
    # A bare "total" beside a list is as often the number of results, and a rate may stand in for its amount.
    billed = (
        lines and (totals[-1].places or totals[-1].currency or len(totals) > 1 or _has_quantities(record))
    ) or any(entry.words & (CHARGES | CREDITS) or entry.opens for entry in entries)
    names = [words_in(name) for name in record]
    billed = billed or (bool(lines) and any(name & _BILLING for name in names))
    rated = frozenset().union(*(name for name in names if name & RATIOS)) & (CHARGES | CREDITS)
    billed = billed and all(any(word in entry.words for entry in entries) for word in rated)
    billed = billed and not any(name & _PAGING for name in names)
    entries = lines + [_with_rate(entry, record) for entry in sorted(entries, key=_place_in_invoice)]
    places = [entry.start for entry in entries]
    return Ledger(entries, min(places), max(places) + 1, key, additive=bool(billed))


def _with_rate(entry: Entry, record: Record) -> Entry:
    """Gives "tax" the rate that "tax_rate" holds."""
    for suffix in ("rate", "percent"):
        rate = record.get(f"{entry.label} {suffix}")
        if isinstance(rate, Cell) and rate.number:
            percent = rate.number.face * (
                100 if suffix == "rate" and rate.number.face < 1 and not rate.number.percent else 1
            )
            return replace(entry, label=f"{entry.label} {show(percent)}%")
    return entry


def _has_quantities(record: Record) -> bool:
    return any(words_in(key) & QUANTITIES for _, inner in nested(record) for key in inner)


def _amounts(record: Record) -> list[Entry]:
    entries = [
        Entry(key, cell, cell.first)
        for key, cell in record.items()
        if isinstance(cell, Cell) and cell.number and not key.isdigit()
    ]
    entries = [entry for entry in entries if not entry.words & _NOT_AMOUNTS]
    for entry in entries:
        if entry.words & (CHARGES | CREDITS) and not entry.words & {"after", "before", "with", "incl", "deductions"}:
            entry.role = Role.CREDIT if entry.words & CREDITS else Role.CHARGE  # total_tax is a charge
    return entries


def _place_in_invoice(entry: Entry) -> int:
    if entry.label.startswith("sub"):
        return 1
    if entry.role is Role.TOTAL:
        return 3 if "total" in entry.words else 5
    return 4 if "paid" in entry.words else 0 if entry.role is Role.ITEM else 2


_BILLING = frozenset({"invoice", "due", "currency"})
_NOT_AMOUNTS = IDENTIFIERS | RATIOS | QUANTITIES | {"confidence", "items", "limit", "offset", "at", "status"}
