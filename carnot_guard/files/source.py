"""The bytes of one input: a file or standard input, gzipped or not."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from carnot_guard.files.rows import FileError

_BUFFER = 1 << 16


class Source:
    def __init__(self, path: str | Path) -> None:
        self.path = None if str(path) == "-" else Path(path)
        self.name = "stdin" if self.path is None else str(path)
        self.size = self.path.stat().st_size if self.path and self.path.is_file() else None
        """None for a stream, which can be read only once."""
        self.position = 0

    @contextmanager
    def open(self) -> "Iterator[io.BufferedReader[Any]]":
        try:
            with self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer) as file:
                data = io.BufferedReader(_Metered(file, self), _BUFFER)
                if data.peek(2).startswith(b"\x1f\x8b"):
                    yield io.BufferedReader(gzip.GzipFile(fileobj=data), _BUFFER)
                else:
                    yield data
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise FileError(f"{self.name}: the gzip data is damaged or cut short ({error})") from None
        except OSError as error:
            raise FileError(f"{self.name}: {error.strerror or error}") from None


def distinct_sources(paths: Iterable[str | Path]) -> list[Source]:
    """A file that is named twice, as overlapping patterns do, is read once: its rows must not count double."""
    sources: dict[Path | None, Source] = {}
    for source in map(Source, paths):
        sources.setdefault(source.path and source.path.resolve(), source)
    return list(sources.values())


class _Metered(io.RawIOBase):
    """Counts the bytes read, for the progress bar, and leaves the file for its owner to close."""

    def __init__(self, file: BinaryIO, source: Source) -> None:
        self._file, self._source = file, source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        self._source.position += len(data)
        return len(data)
