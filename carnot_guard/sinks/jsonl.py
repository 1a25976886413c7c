"""A score log: one line of JSON a record."""

import os
import sys
from pathlib import Path

from carnot_guard.sinks.record import Record

if sys.platform != "win32":
    import fcntl


class JsonlSink:
    """Appends each record to a file that threads and processes may share.

    The file is opened anew for every record. So there is no buffer for a crash to lose, no handle
    to follow a rotated file or to cross a fork, and the sink can be copied and pickled.
    """

    def __init__(
        self, path: str | os.PathLike[str], *, include_text: bool = False, include_conversation: bool = False
    ) -> None:
        self.path = Path(path).expanduser().absolute()
        self.include_text = include_text
        self.include_conversation = include_conversation
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.open("a+b", buffering=0).close()  # A path that can't be written fails now, not in production.

    def __call__(self, record: Record) -> None:
        line = record.to_line()
        with self.path.open("a+b", buffering=0) as log:
            if sys.platform != "win32":
                fcntl.flock(log, fcntl.LOCK_EX)
            try:
                if self._ends_mid_line(log.fileno()):
                    line = b"\n" + line
                while line:
                    line = line[log.write(line) :]
            finally:
                if sys.platform != "win32":
                    fcntl.flock(log, fcntl.LOCK_UN)  # Closing is not enough if another thread has just forked.

    def _ends_mid_line(self, descriptor: int) -> bool:
        """Whether a crash tore the last line, which would otherwise take this record with it."""
        size = os.fstat(descriptor).st_size  # 0 for a pipe or a terminal, such as /dev/stdout
        if not size:
            return False
        os.lseek(descriptor, size - 1, os.SEEK_SET)
        return os.read(descriptor, 1) not in (b"\n", b"")

    def __repr__(self) -> str:
        options = f"include_text={self.include_text}, include_conversation={self.include_conversation}"
        return f"JsonlSink({str(self.path)!r}, {options})"
