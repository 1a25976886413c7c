"""An output file appears whole or not at all, and never in place of an input."""

import gzip
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from carnot_guard.files.rows import FileError


@contextmanager
def open_output(path: Path, inputs: Iterable[Path]) -> Iterator[Callable[[bytes], object]]:
    """A function that writes to `path`: standard output for `-`, and gzipped if the name ends in `.gz`."""
    if str(path) == "-":
        yield sys.stdout.buffer.write
        return
    if path.exists() and not path.is_file():  # A pipe or a device such as /dev/null must not be replaced.
        with path.open("wb") as stream:
            yield stream.write
        return
    if any(_is_same_file(path, source) for source in inputs):
        raise FileError(f"{path}: the output is also an input; choose another name")
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            with gzip.GzipFile(path.stem, "wb", 3, file) if path.suffix == ".gz" else nullcontext(file) as data:
                yield data.write
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _is_same_file(path: Path, source: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()) if str(source) == "-" else source.stat())
    return False
