"""Users' and models' text on a terminal stays text."""

import sys
import unicodedata

import typer


def printable(text: str) -> str:
    """`text` with anything that a terminal would obey (escapes, returns, bidi overrides) spelled out."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def say(text: str = "", *, err: bool = False, colour: str | None = None) -> None:
    """Print a line that may hold anything, in whatever encoding the terminal has."""
    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding or "utf-8"
    typer.secho(printable(text).encode(encoding, "backslashreplace").decode(encoding), stream, fg=colour)


class Complaints:
    """Reports bad rows on standard error: the first hundred, then `overflow` once."""

    def __init__(self, overflow: str) -> None:
        self._overflow, self._count = overflow, 0

    def __call__(self, problem: object) -> None:
        self._count += 1
        if self._count <= 101:
            say(str(problem) if self._count <= 100 else self._overflow, err=True, colour="yellow")


def _is_control(char: str) -> bool:
    if char in "\n\t":
        return False
    is_override = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return is_override or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
