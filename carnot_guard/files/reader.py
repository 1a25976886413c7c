"""The one way that commands read users' rows."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from carnot_guard.files import batch
from carnot_guard.files.columns import Columns
from carnot_guard.files.formats import RawRows, Table
from carnot_guard.files.rows import BadRow, FileError, RawRow, Row
from carnot_guard.files.shapes import interpret
from carnot_guard.files.source import Source, distinct_sources

_PREVIEW = 100
_BATCH_COLUMNS = Columns()


class RowReader:
    """The rows of some files, in order and streamed. `-` is standard input.

    A row that can't be used comes as a `BadRow`, and the rest go on. A file that can't be used
    raises `FileError`, where possible before the first row of any file.
    """

    def __init__(self, paths: Iterable[str | Path], columns: Columns | None = None, encoding: str | None = None):
        self._columns = columns or Columns()
        self._sources = distinct_sources(paths)
        self._encoding = encoding

    @property
    def progress(self) -> float | None:
        """The share read so far; None if an input is a stream."""
        if any(source.size is None for source in self._sources):
            return None
        total = sum(source.size or 0 for source in self._sources)
        return sum(source.position for source in self._sources) / (total or 1)

    def __iter__(self) -> Iterator[Row | BadRow]:
        files = [self._open(source) for source in self._sources]
        files.sort(key=lambda file: not file[0])  # Batch requests must be known before their results.
        with closing(batch.Requests()) as requests:
            for raw in chain.from_iterable(rows for _, rows in files):
                if isinstance(raw, BadRow):
                    yield raw
                elif batch.is_request(raw.cells):
                    requests.add(raw)
                elif batch.is_result(raw.cells):
                    joined = requests.join(raw)
                    yield from [joined] if isinstance(joined, BadRow) else interpret(joined, _BATCH_COLUMNS)
                else:
                    yield from interpret(raw, self._columns)
            yield from requests.unanswered()

    def _open(self, source: Source) -> tuple[bool, RawRows]:
        """Whether a file holds batch requests, and its rows. Its first rows must show that it can be read."""
        table = Table(source, self._columns, self._encoding)
        rows = table.rows()
        head = list(islice(rows, _PREVIEW))
        cells = [raw.cells for raw in head if isinstance(raw, RawRow)]
        if cells and all(self._columns.missing(c) and not (batch.is_request(c) or batch.is_result(c)) for c in cells):
            raise FileError(f"{source.name}: {self._columns.missing(cells[0])}")
        holds_requests = any(map(batch.is_request, cells))
        if source.size is None:
            return holds_requests, chain(head, rows)
        rows.close()  # Opened again in its turn: there may be more files than the system lets us hold.
        source.position = 0
        return holds_requests, table.rows()
