"""What a table or a record says that each of its numbers is: its field, and the record that it belongs to."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import TYPE_CHECKING

from carnot_guard.lazy import lazy
from carnot_guard.reading.labels import labels_in
from carnot_guard.reading.layouts.cells import Cell, Table
from carnot_guard.reading.layouts.records import Record, key_words

if TYPE_CHECKING:
    from carnot_guard.sources.document import Document, Mention

_AMOUNT = re.compile(
    r"""(?!(?:19|20)\d\d\Z|\d{9,}\Z)  # a year or an id names its record
        [*\s$€£¥₹(+-]*+(?P<digits>[0-9][\d.,'\ ]*+)(?:e[-+]?\d+)?[%)*\s]*+(?:[^\W\d]{1,10}|[€$])?[)*]*""",
    re.VERBOSE,
)
_PADDING, _OPENS_A_CELL = " *$€£¥₹+-", "|:=,;>\t\r\n[(\"'"
_LONGEST_LABEL, _LONGEST_NAME, _MOST_WORDS = 80, 600, 40


class Entry:
    def __init__(
        self, document: Document, span: tuple[int, int], field: str, record: str, row: list[Entry], column: list[Entry]
    ) -> None:
        self._document, self._span = document, span
        self.field = field
        """Its column's heading, or its key."""
        self.record = record
        """The words of its row, or of the objects that hold it."""
        self.row = row
        """The numbers of the same record, itself included."""
        self.column = column
        """The same field of every record, itself included."""
        row.append(self)
        column.append(self)

    @lazy
    def mention(self) -> Mention:
        return next(self._document.mentions_in(*self._span))

    @lazy
    def labels(self) -> frozenset[str]:
        return labels_in(f"{self.record} {self.field}")


def may_be_an_entry(text: str, start: int) -> bool:
    """Whether a number opens a cell or a value. For one inside a sentence, no table need be read."""
    return text[max(start - _LONGEST_LABEL, 0) : start].rstrip(_PADDING)[-1:] in _OPENS_A_CELL


def entries_in(document: Document) -> dict[int, Entry]:
    """By the offset of their digits."""
    reader = _Reader(document)
    for table in document.drawn_tables:
        reader.add_table(table)
    reader.add_record(document.records, "", "")
    return reader.found


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.found: dict[int, Entry] = {}
        self._columns: dict[str, list[Entry]] = defaultdict(list)

    def add_table(self, table: Table) -> None:
        columns: list[list[Entry]] = [[] for _ in table.headings]
        for cells in table.rows:
            amounts = list(map(_amount_in, cells))
            labels = [cell.text for cell, amount in zip(cells[1:], amounts[1:], strict=True) if _is_label(cell, amount)]
            record, row = " ".join([cells[0].text, *labels]), list[Entry]()
            for amount, heading, column in zip(amounts, table.headings, columns, strict=True):
                if amount:
                    self.found[amount[0]] = Entry(self.document, amount, heading, record, row, column)

    def add_record(self, record: Record, path: str, above: str) -> None:
        """`path` is the keys that lead here, less ids and positions, so that like records share their columns."""
        amounts, words = _parted(record)
        inner = [value for value in record.values() if type(value) is dict]
        if not amounts and not inner:
            return
        if len(words) + len(inner) < len(record):  # the options of a product name it as well as its own values do
            words += [word for value in inner if "0" not in value for word in _parted(value)[1]]
        name = f"{above} {' '.join(words[:_MOST_WORDS])}"[-_LONGEST_NAME:]
        is_tuple = "0" in record and bool(words)
        row: list[Entry] = []
        for key, value in record.items():
            if type(value) is not dict and key not in amounts:
                continue
            is_name = key.isalpha() or not any(map(str.isdigit, key))
            field = f"{path} {key_words(key)}" if is_name else path
            if type(value) is dict:
                self.add_record(value, field or " ", name if is_name or len(key) < 3 else f"{name} {key}")
            else:
                heading = field if is_name or key.isdigit() else f"{path} {key_words(key)}"
                column = self._columns[f"{field} {key}" if is_tuple else field]
                self.found[amounts[key][0]] = Entry(self.document, amounts[key], heading.strip(), name, row, column)


def _parted(record: Record) -> tuple[dict[str, tuple[int, int]], list[str]]:
    """Where a record's own amounts are, by key, and its labels."""
    amounts, labels = {}, []
    for key, cell in record.items():
        if type(cell) is Cell and len(cell.text) < _LONGEST_LABEL:
            if amount := _amount_in(cell):
                amounts[key] = amount
            else:
                labels.append(cell.text)
    return amounts, labels


def _amount_in(cell: Cell) -> tuple[int, int] | None:
    """From its first digit to its end, if it holds one number and no more than a unit."""
    text, start = cell
    amount = _AMOUNT.fullmatch(text) if len(text) < _LONGEST_LABEL else None
    return amount and (start + amount.start("digits"), start + len(text))


def _is_label(cell: Cell, amount: tuple[int, int] | None) -> bool:
    return amount is None and len(cell.text) < _LONGEST_LABEL
