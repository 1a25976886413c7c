"""An output file appears whole or not at all, and never in place of an input."""

import errno
import gzip
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from carnot_guard.files.rows import FileError

_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EISDIR, errno.ENOTDIR)


@contextmanager
def open_output(path: Path, inputs: Iterable[Path]) -> Iterator[Callable[[bytes], object]]:
    """A function that writes to `path`: standard output for `-`, and gzipped if the name ends in `.gz`."""
    if path.is_file() and any(_is_same_file(path, source) for source in inputs):
        raise FileError(f"{path}: the output is also an input; choose another name")
    try:
        with _stream(path) as stream:
            yield stream.write
            stream.flush()
    except OSError as error:
        if error.errno not in _CANNOT_WRITE:  # A closed pipe, or a fault of the work and not of the file.
            raise
        raise FileError(f"cannot write {'standard output' if str(path) == '-' else path}: {error.strerror}") from None


def _stream(path: Path) -> AbstractContextManager[Any]:
    if str(path) == "-":
        return nullcontext(sys.stdout.buffer)
    # A pipe or a device such as /dev/null must not be replaced.
    return path.open("wb") if path.exists() and not path.is_file() else _replacing(path)


@contextmanager
def _replacing(path: Path) -> Iterator[Any]:
    target = path.resolve()
    with suppress(FileExistsError):  # A file in place of the folder: opening it gives the plainer error.
        target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            with gzip.GzipFile(path.stem, "wb", 3, file) if path.suffix == ".gz" else nullcontext(file) as data:
                yield data
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _is_same_file(path: Path, source: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()) if str(source) == "-" else source.stat())
    return False
