"""What a table or a record says that each of its numbers is: its field, and the record that it belongs to."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from carnot_guard.reading.labels import labels_in
from carnot_guard.reading.layouts.cells import Cell, Table
from carnot_guard.reading.layouts.records import Record, key_words

if TYPE_CHECKING:
    from carnot_guard.sources.document import Document, Mention

_AMOUNT = re.compile(r"[*\s$€£¥₹(+-]*+\d[\d.,' ]*+(?:e[-+]?\d+)?[%)*\s]*+(?:[^\W\d]{1,10}|[€$])?[)*]*")
_NAMES_ITS_RECORD = re.compile(r"(?:19|20)\d\d|\d{9,}")
_LONGEST_LABEL = 80


@dataclass(slots=True, eq=False)
class Entry:
    mention: Mention
    field: str
    """Its column's heading, or its key."""
    record: str
    """The words of its row, or of the objects that hold it."""
    row: list[Entry]
    """The numbers of the same record, itself included."""
    column: list[Entry]
    """The same field of every record, itself included."""
    _labels: frozenset[str] | None = None

    @property
    def labels(self) -> frozenset[str]:
        if self._labels is None:
            self._labels = labels_in(f"{self.record} {self.field}")
        return self._labels


def entries_in(document: Document) -> dict[int, Entry]:
    found: dict[int, Entry] = {}
    for table in document.drawn_tables:
        _add_table(document, table, found)
    _add_record(document, document.records, "", "", defaultdict(list), found)
    return found


def _add_table(document: Document, table: Table, found: dict[int, Entry]) -> None:
    columns: list[list[Entry]] = [[] for _ in table.headings]
    for cells in table.rows:
        record = " ".join(cell.text for at, cell in enumerate(cells) if at == 0 or _is_label(cell))
        row: list[Entry] = []
        for cell, heading, column in zip(cells, table.headings, columns, strict=True):
            _add(document, cell, heading, record, row, column, found)


def _add_record(
    document: Document, record: Record, path: str, above: str, columns: dict[str, list[Entry]], found: dict[int, Entry]
) -> None:
    """`path` is the keys that lead here, less ids and positions, so that like records share their columns."""
    words = [cell.text for cell in record.values() if isinstance(cell, Cell) and _is_label(cell)]
    if any(isinstance(cell, Cell) and not _is_label(cell) for cell in record.values()):
        # The options of a product name it as well as its own values do.
        inner = (value for value in record.values() if isinstance(value, dict) and "0" not in value)
        words += [cell.text for value in inner for cell in value.values() if isinstance(cell, Cell) and _is_label(cell)]
    name = f"{above} {' '.join(words[:40])}"[-600:]
    is_tuple = "0" in record and bool(words)
    row: list[Entry] = []
    for key, value in record.items():
        is_name = key.isalpha() or not any(map(str.isdigit, key))
        field = f"{path} {key_words(key)}" if is_name else path
        if isinstance(value, dict):
            _add_record(
                document, value, field or " ", name if is_name or len(key) < 3 else f"{name} {key}", columns, found
            )
        else:
            heading = field if is_name or key.isdigit() else f"{path} {key_words(key)}"
            _add(document, value, heading.strip(), name, row, columns[f"{field} {key}" if is_tuple else field], found)


def _add(
    document: Document,
    cell: Cell,
    field: str,
    record: str,
    row: list[Entry],
    column: list[Entry],
    found: dict[int, Entry],
) -> None:
    if (
        not _is_label(cell)
        and len(cell.text) < _LONGEST_LABEL
        and (mention := next(document.mentions_in(cell.start, cell.end), None))
    ):
        entry = found[mention.start] = Entry(mention, field, record, row, column)
        row.append(entry)
        column.append(entry)


def _is_label(cell: Cell) -> bool:
    return len(cell.text) < _LONGEST_LABEL and (
        not _AMOUNT.fullmatch(cell.text) or bool(_NAMES_ITS_RECORD.fullmatch(cell.text))
    )
