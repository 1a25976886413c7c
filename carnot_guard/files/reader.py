"""The one way that commands read users' rows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from carnot_guard.files import batch, traces
from carnot_guard.files.answers import EveryAnswer
from carnot_guard.files.columns import Columns
from carnot_guard.files.formats import Table
from carnot_guard.files.rows import BadRow, FileError, RawRow, RawRows, Row, column_key
from carnot_guard.files.shapes import Exchange, interpret, is_logged
from carnot_guard.files.source import distinct_sources

_PREVIEW = 100
_BATCH_COLUMNS = Columns()


class RowReader:
    """The rows of some files, in order and streamed. `-` is standard input.

    A row gives the answer that ends it, or with `every_turn` all of its answers. A row that can't be used comes as a
    `BadRow`, and the rest go on. A file that can't be used raises `FileError`, where possible before the first row
    of any file.
    """

    def __init__(
        self,
        paths: Iterable[str | Path],
        columns: Columns | None = None,
        encoding: str | None = None,
        *,
        every_turn: bool = False,
    ):
        self._columns, self._every_turn = columns or Columns(), every_turn
        self._sources = distinct_sources(paths)
        self._tables = [Table(source, self._columns, encoding) for source in self._sources]
        self.rows_read = 0
        self.columns_used: dict[tuple[str, str | None], tuple[str, str | None]] = {}
        """Each pair of a prompt and a response column that was read, as the files spell it."""
        self.passed_over: Counter[str] = Counter()
        """How many rows of each kind held no answer of their own."""
        self.without_question = 0
        self.logged_in_part = 0
        """Rows of a score log that kept the last user turn, and not the conversation."""

    @property
    def progress(self) -> float | None:
        """The share read so far; None if an input is a stream."""
        if any(source.size is None for source in self._sources):
            return None
        total = sum(source.size or 0 for source in self._sources)
        return sum(source.position for source in self._sources) / (total or 1)

    @property
    def unread_sheets(self) -> list[str]:
        return sorted(sheet for table in self._tables for sheet in table.unread_sheets)

    def __iter__(self) -> Iterator[Row | BadRow]:
        with closing(EveryAnswer(self._interpret, self.passed_over)) as answers:
            for raw in self._raw_rows():
                self.rows_read += 1
                if isinstance(raw, BadRow):
                    yield raw
                elif self._every_turn:
                    yield from chain.from_iterable(map(answers.of, traces.with_children(raw)))
                else:
                    yield from self._last_answers(raw)
            yield from answers.rest()

    def _last_answers(self, raw: RawRow) -> list[Row | BadRow]:
        exchanges = self._interpret(raw)
        return [exchanges] if isinstance(exchanges, BadRow) else list(map(_last_answer, exchanges))

    def _interpret(self, raw: RawRow) -> list[Exchange] | BadRow:
        exchanges = interpret(raw, _BATCH_COLUMNS if raw.names == batch.JOINED else self._columns)
        if not isinstance(exchanges, BadRow):
            prompt, response = keys = exchanges[0].keys
            self.logged_in_part += prompt == "prompt" and is_logged(raw.cells)
            self.without_question += not any(turn.text for turn in exchanges[0].turns if turn.role == "user")
            if keys not in self.columns_used:
                names = {column_key(name): name.strip() for name in raw.names}
                self.columns_used[keys] = names[prompt], response and names[response]
        return exchanges

    def _raw_rows(self) -> RawRows:
        files = list(map(self._open, self._tables))
        files.sort(key=lambda file: not file[0])  # Batch requests must be known before their results.
        with closing(batch.Requests()) as requests:
            for raw in chain.from_iterable(rows for _, rows in files):
                if isinstance(raw, RawRow) and batch.is_request(raw.cells):
                    requests.add(raw)
                elif isinstance(raw, RawRow) and batch.is_result(raw.cells):
                    yield requests.join(raw)
                else:
                    yield raw
            yield from requests.unanswered()

    def _open(self, table: Table) -> tuple[bool, RawRows]:
        """Whether a file holds batch requests, and its rows. Its first rows must show that it can be read."""
        rows = table.rows()
        unpaged = self._unpaged(rows)
        head = list(islice(unpaged, _PREVIEW))
        cells = [raw.cells for raw in head if isinstance(raw, RawRow)]
        if cells and all(self._columns.missing(c) and not (batch.is_request(c) or batch.is_result(c)) for c in cells):
            raise FileError(f"{table.name}: {self._columns.missing(cells[0])}")
        holds_requests = any(map(batch.is_request, cells))
        if table.source.size is None:
            return holds_requests, chain(head, unpaged)
        rows.close()  # Opened again in its turn: there may be more files than the system lets us hold.
        table.source.position = 0
        return holds_requests, self._unpaged(table.rows())

    def _unpaged(self, rows: RawRows) -> RawRows:
        for raw in rows:
            items = traces.page_items(raw) if isinstance(raw, RawRow) and self._columns.missing(raw.cells) else None
            yield from [raw] if items is None else items


def _last_answer(exchange: Exchange) -> Row | BadRow:
    last = len(exchange.turns) - 1
    if last in exchange.answers():
        return exchange.row(last)
    ending = "a tool call" if exchange.turns[last].calls_tools else f"a {exchange.turns[last].role} message"
    return BadRow(exchange.where, f"no response: the conversation ends in {ending}", exchange.id)
