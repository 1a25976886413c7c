"""Rows under a header: CSV, and the sheets of a workbook."""

import csv
import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import chain, islice
from typing import NamedTuple

from carnot_guard.files.columns import Columns
from carnot_guard.files.rows import BadRow, FileError, RawRow, RawRows, column_key

MAX_ROW = 64_000_000
"""Characters in a CSV cell or a JSON item: past this, a quote or a bracket was left open."""
_TITLE_LINES = 50


class _Header(NamedTuple):
    line: int
    names: list[str]
    delimiter: str = ""


class _NoHeader(FileError):
    """No line names the columns that we need."""


def csv_rows(name: str, lines: Iterator[str], columns: Columns) -> RawRows:
    """The header settles the delimiter. Sniffers count punctuation, and go wrong on prose full of commas and tables."""
    csv.field_size_limit(max(MAX_ROW, csv.field_size_limit()))
    head = list(islice(lines, _TITLE_LINES))
    guesses = [
        _Header(number, cells, delimiter)
        for number, line in enumerate(head, 1)
        for delimiter in ",;\t|"
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    ]
    header = _header(name, guesses, columns)
    yield from _rows(name, header, _csv_records(chain(head[header.line :], lines), header.line + 1, header.delimiter))


def workbook_rows(name: str, content: bytes, columns: Columns, on_unread_sheet: Callable[[str], object]) -> RawRows:
    """The rows of every sheet that has our columns."""
    from python_calamine import CalamineError, CalamineWorkbook

    unread: dict[str, _NoHeader] = {}
    found = False
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for title in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            if not sheet.height:
                continue
            place = f"{name}[{sheet.name}]"
            records = list(enumerate((list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)), 1))
            try:
                header = _header(place, [_Header(*record) for record in records[:_TITLE_LINES]], columns)
            except _NoHeader as error:
                unread[place] = error
                continue
            found = True
            yield from _rows(place, header, records[header.line :])
    except CalamineError as error:
        raise FileError(f"{name}: not readable as a workbook ({error}); if it is a zip archive, unpack it") from None
    if unread and not found:
        raise next(iter(unread.values()))
    for place in unread:
        on_unread_sheet(place)


def _as_text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"  # The digits that a spreadsheet shows, without the noise of binary fractions.
    return str(value)


def _header(name: str, guesses: list[_Header], columns: Columns) -> _Header:
    """The first line that names our columns."""
    # A lone word such as "Conversations" is a title, unless nothing better follows.
    for header in sorted(guesses, key=lambda guess: sum(map(bool, guess.names)) < 2):
        keys = list(map(column_key, header.names))
        if not columns.missing(keys):
            for key in {*columns.prompts, *columns.responses}.intersection(keys):
                if keys.count(key) > 1:
                    raise FileError(f"{name}:{header.line}: two columns are named {key!r}")
            while not header.names[-1].strip():
                header.names.pop()
            return header
    rows = ([key for key in map(column_key, guess.names) if key] for guess in guesses)
    likeliest = next((keys for keys in rows if len(keys) > 1), list(map(column_key, guesses[0].names)))
    raise _NoHeader(f"{name}: {columns.missing(likeliest)}")


def _rows(name: str, header: _Header, records: Iterable[tuple[int, list[str] | str]]) -> RawRows:
    names, folded = header.names, [each.casefold() for each in header.names]
    for line, cells in records:
        where = f"{name}:{line}"
        if isinstance(cells, str):
            yield BadRow(where, cells)
            continue
        content = "".join(cells)
        if not content.strip() or (len(content) < 1000 and [key.casefold() for key in cells[: len(names)]] == folded):
            continue  # An empty row, or the header again where exports were joined.
        if header.delimiter and any(cell.strip() for cell in cells[len(names) :]):
            yield BadRow(where, f"{len(cells)} cells under {len(names)} columns; quote cells with {header.delimiter!r}")
        else:
            yield RawRow.of(where, dict(zip(names, chain(cells, [None] * len(names)), strict=False)))


def _csv_records(lines: Iterator[str], number: int, delimiter: str) -> Iterator[tuple[int, list[str] | str]]:
    """Each record's first line, and its cells or what is wrong with it."""
    taken: list[str] = []
    again: deque[str] = deque()
    repeated_to = 0

    def next_line() -> str:
        taken.append(again.popleft() if again else next(lines))
        return taken[-1]

    reader = None
    while True:
        reader = reader or csv.reader(iter(next_line, None), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            reader, last = None, number + len(taken) - 1
            # An open quote swallows the rows after it, so they are read again; but once only, to bound the work.
            if number >= repeated_to:
                again.extend(taken[1:])
                del taken[1:]
                repeated_to = last
            extent = f", up to line {last}" if taken[1:] else ""
            yield number, f"unbalanced quotes{extent} ({error})"
        number += len(taken)
        taken.clear()
