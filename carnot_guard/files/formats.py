"""The rows of one file, streamed, each with its position."""

import glob
import io
import re
from collections.abc import Generator, Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from carnot_guard.files.columns import Columns
from carnot_guard.files.rows import JSON, BadRow, FileError, RawRow, RawRows
from carnot_guard.files.source import Source
from carnot_guard.files.tables import MAX_ROW, csv_rows, workbook_rows

_CHUNK = 1 << 20
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods are zip archives; the other is .xls
_NESTED = ("list", "array", "struct", "map")
# Some writers store text as bytes. Bytes that are not text, such as an image, are read as empty.
_AS_TEXT = {"blob": "try(decode(#{}))", **dict.fromkeys(_NESTED, "to_json(#{})")}
_BETWEEN_ITEMS = re.compile(r"[\s,\[\]]*")


class Table:
    """The rows of a source. Its content decides its format, so that pipes work too."""

    def __init__(self, source: Source, columns: Columns, encoding: str | None = None) -> None:
        self.source, self.name = source, source.name
        self._columns, self._encoding = columns, encoding
        self.unread_sheets: set[str] = set()
        self._undecodable = f"not {encoding or 'UTF-8'} text; name the encoding, such as --encoding cp1252 or utf-16"

    def rows(self) -> Generator[RawRow | BadRow, None, None]:
        with self.source.open() as data:
            magic = data.peek(4)[:4]
            if magic in _WORKBOOKS:
                yield from workbook_rows(self.name, data.read(), self._columns, self.unread_sheets.add)
                return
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
        if is_json:
            yield from self._json_lines(lines)
            return
        for row in csv_rows(self.name, lines, self._columns):
            is_sound = isinstance(row, BadRow) or _decoded("".join(filter(None, row.cells.values())))
            yield row if is_sound else BadRow(row.where, self._undecodable)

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
                nested = [kind.id in _NESTED for kind in table.types]
                as_text = (_AS_TEXT.get(kind.id, "#{}::VARCHAR").format(n) for n, kind in enumerate(table.types, 1))
                cursor = database.execute(table.project(", ".join(as_text)).sql_query())
                for number, cells in enumerate(iter(cursor.fetchone, None), 1):
                    values = (JSON.decode(c) if deep and c else c for c, deep in zip(cells, nested, strict=True))
                    self.source.position = self.source.size * number // total
                    yield self._row(f"{self.name}#{number}", dict(zip(names, values, strict=True)))
        except duckdb.Error as error:
            raise FileError(f"{self.name}: not readable as Parquet ({error})") from None

    def _row(self, where: str, value: Any, source: str = "") -> RawRow | BadRow:
        if not _decoded(source):
            return BadRow(where, self._undecodable)
        if not isinstance(value, dict):
            return BadRow(where, "not a JSON object")
        return RawRow.of(where, value)


def _decoded(text: str) -> bool:
    """Whether all of its bytes were text in the file's encoding."""
    try:
        return text.isascii() or bool(text.encode())
    except UnicodeError:
        return False


def _not_json(error: Exception) -> str:
    return f"not valid JSON ({getattr(error, 'msg', 'nested too deeply').removesuffix(' at')})"
