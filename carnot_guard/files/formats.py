"""The rows of one file, streamed, each with its position."""

import csv
import glob
import io
import json
import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from carnot_guard.files.columns import Columns
from carnot_guard.files.rows import BadRow, FileError, RawRow, column_key, to_cells
from carnot_guard.files.source import Source

RawRows = Iterator[RawRow | BadRow]

MAX_ROW = 64_000_000
"""Characters in a CSV cell or a JSON item: past this, a quote or a bracket was left open."""
_TITLE_LINES = 50
_CHUNK = 1 << 20
_BETWEEN_ITEMS = re.compile(r"[\s,\[\]]*")

# Numbers stay as written: a response of 1.50 is not one of 1.5.
JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)


class Table:
    """The rows of a source. Its content decides its format, so that pipes work too."""

    def __init__(self, source: Source, columns: Columns, encoding: str | None = None) -> None:
        self.source, self.name = source, source.name
        self._columns, self._encoding = columns, encoding
        self._undecodable = f"not {encoding or 'UTF-8'} text; name the encoding, such as --encoding cp1252 or utf-16"

    def rows(self) -> Generator[RawRow | BadRow, None, None]:
        with self.source.open() as data:
            magic = data.peek(4)[:4]
            if magic == b"PK\x03\x04":
                raise FileError(f"{self.name}: this is a workbook or a zip archive; save it as CSV")
            if magic == b"PAR1":
                yield from self._parquet()
                return
            try:
                # Bytes that don't decode are kept, so that they cost their row and not the file.
                with io.TextIOWrapper(data, self._encoding or "utf-8-sig", "surrogateescape", newline="") as text:
                    yield from self._text(text)
            except UnicodeError:
                raise FileError(f"{self.name}: {self._undecodable}") from None
            except LookupError as error:  # An unknown encoding.
                raise FileError(f"{self.name}: {error}") from None

    def _text(self, text: io.TextIOWrapper) -> RawRows:
        head = text.read(_CHUNK).removeprefix("\ufeff")
        if "\0" in head[:8]:
            raise UnicodeError
        start = head.lstrip()
        kind = Path(self.name.lower().removesuffix(".gz")).suffix
        if not start:
            return
        if kind not in (".csv", ".tsv") and re.match(r"\[\s*[{\]]|\{\s*\n", start):
            yield from self._json_items(head, text)
            return
        lines = chain(io.StringIO(head + text.readline(), newline=""), text)
        is_json = kind in (".jsonl", ".ndjson", ".json") or re.match(r'\{\s*"', start)
        yield from self._json_lines(lines) if is_json else self._csv(lines)

    def _json_lines(self, lines: Iterable[str]) -> RawRows:
        for number, line in enumerate(lines, 1):
            if line := line.strip().removeprefix("\ufeff"):  # Files joined with `cat` keep their marks.
                where = f"{self.name}:{number}"
                try:
                    yield self._row(where, JSON.decode(line.removesuffix(",")), line)
                except (ValueError, RecursionError) as error:
                    yield BadRow(where, _not_json(error))

    def _json_items(self, buffer: str, text: io.TextIOWrapper) -> RawRows:
        """The objects of an array, or indented ones in a row, without holding the whole file."""
        at, number = 0, 1
        while True:
            at = _BETWEEN_ITEMS.match(buffer, at).end()  # type: ignore[union-attr]
            try:
                item, end = JSON.raw_decode(buffer, at)
            except (ValueError, RecursionError) as error:
                if len(buffer) - at < MAX_ROW and (more := text.read(max(_CHUNK, len(buffer) - at))):
                    buffer, at = buffer[at:] + more, 0
                    continue
                if at == len(buffer):
                    return
                # Unlike a line, an item has no end to resume from.
                raise FileError(f"{self.name}#{number}: {_not_json(error)}") from None
            yield self._row(f"{self.name}#{number}", item, buffer[at:end])
            at, number = end, number + 1

    def _csv(self, lines: Iterator[str]) -> RawRows:
        csv.field_size_limit(max(MAX_ROW, csv.field_size_limit()))
        head = list(islice(lines, _TITLE_LINES))
        skipped, delimiter, header = self._header(head)
        for line, cells in _csv_records(chain(head[skipped:], lines), skipped + 1, delimiter):
            where = f"{self.name}:{line}"
            if isinstance(cells, str):
                yield BadRow(where, cells)
                continue
            content = "".join(cells)
            if not content.strip() or (len(content) < 1000 and [key.casefold() for key in cells] == header):
                continue  # An empty row, or the header again where exports were joined.
            if any(cell.strip() for cell in cells[len(header) :]):
                yield BadRow(where, f"{len(cells)} cells under {len(header)} columns; quote cells with {delimiter!r}")
            else:
                yield self._row(where, dict(zip(header, chain(cells, [None] * len(header)), strict=False)), content)

    def _header(self, lines: list[str]) -> tuple[int, str, list[str]]:
        """The first line that names our columns, and so the delimiter.

        Sniffers count punctuation, and go wrong on cells of prose full of commas and tables.
        """
        guesses = [
            (number, delimiter, [cell.casefold() for cell in cells])
            for number, line in enumerate(lines, 1)
            for delimiter in ",;\t|"
            for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        ]
        # A lone word such as "Conversations" is a title, unless nothing better follows.
        for number, delimiter, header in sorted(guesses, key=lambda guess: sum(map(bool, guess[2])) < 2):
            keys = list(map(column_key, header))
            if not self._columns.missing(keys):
                for key in {*self._columns.prompts, *self._columns.responses}.intersection(keys):
                    if keys.count(key) > 1:
                        raise FileError(f"{self.name}:{number}: two columns are named {key!r}")
                while not header[-1].strip():
                    header.pop()
                return number, delimiter, header
        rows = ([key for key in map(column_key, cells) if key] for _, _, cells in guesses)
        likeliest = next((keys for keys in rows if len(keys) > 1), list(map(column_key, guesses[0][2])))
        raise FileError(f"{self.name}: {self._columns.missing(likeliest)}")

    def _parquet(self) -> RawRows:
        import duckdb

        if not self.source.size:
            raise FileError(f"{self.name}: Parquet can't be streamed; give the file's path")
        try:
            with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as database:
                database.execute("SET enable_progress_bar = false")  # It would go to standard output, among records.
                database.execute("SET disable_parquet_prefetching = true")  # It holds whole row groups in memory.
                table = database.read_parquet(glob.escape(str(Path(self.name).absolute())), hive_partitioning=False)
                total = table.count("*").fetchall()[0][0]
                names = table.columns
                nested = [kind.id in ("list", "array", "struct", "map") for kind in table.types]
                as_text = (f"to_json(#{n})" if deep else f"#{n}::VARCHAR" for n, deep in enumerate(nested, 1))
                cursor = database.execute(table.project(", ".join(as_text)).sql_query())
                for number, cells in enumerate(iter(cursor.fetchone, None), 1):
                    values = (JSON.decode(c) if deep and c else c for c, deep in zip(cells, nested, strict=True))
                    self.source.position = self.source.size * number // total
                    yield self._row(f"{self.name}#{number}", dict(zip(names, values, strict=True)))
        except duckdb.Error as error:
            raise FileError(f"{self.name}: not readable as Parquet ({error})") from None

    def _row(self, where: str, value: Any, source: str = "") -> RawRow | BadRow:
        try:
            if not source.isascii():
                source.encode()
        except UnicodeError:
            return BadRow(where, self._undecodable)
        if not isinstance(value, dict):
            return BadRow(where, "not a JSON object")
        return RawRow(where, to_cells(value))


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


def _not_json(error: Exception) -> str:
    return f"not valid JSON ({getattr(error, 'msg', 'nested too deeply').removesuffix(' at')})"
