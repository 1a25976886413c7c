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
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    typer.secho(printable(text).encode(encoding, "backslashreplace").decode(encoding), err=err, fg=colour)


def _is_control(char: str) -> bool:
    if char in "\n\t":
        return False
    is_override = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return is_override or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
