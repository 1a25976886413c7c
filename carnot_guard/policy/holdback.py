"""How much of a streamed answer may go out before it is judged."""

from typing import Generic, Literal, TypeVar

Piece = TypeVar("Piece")

Release = Literal["everything", "prose", "nothing"]
"""`prose` is whole lines, up to the first that could hold a calculation."""


class Holdback(Generic[Piece]):
    """Takes the pieces of one stream in order, and hands back those that can no longer be part of a false claim."""

    def __init__(self, release: Release) -> None:
        self.held: list[Piece] = []
        self.has_released = False
        self.restart(release)

    def restart(self, release: Release) -> None:
        """Begin a new text. Whatever is held stays ahead of it."""
        self._release = release
        self._line: list[str] = []

    def admit(self, piece: Piece, text: str | None, *, last: bool = False) -> list[Piece]:
        """`text` is None for a piece that carries data. The `last` piece is kept for the verdict to ride on."""
        self.held.append(piece)
        if last or (text is None and self._release == "prose"):
            self._release = "nothing"
        if self._release == "everything":
            return self._take(len(self.held))
        if self._release == "prose" and text:
            return self._take(self._read(text))
        return []

    def _read(self, text: str) -> int:
        """How many pieces the text sets free."""
        ended, newline, begun = text.rpartition("\n")
        if not newline:
            self._line.append(text)
            return 0
        lines = "".join([*self._line, ended])
        self._line = [begun]
        if any(map(str.isdigit, lines)):
            self._release = "nothing"
            return 0
        if not (self.has_released or lines.strip()):
            return 0  # blank lines are not worth losing the retry for
        return len(self.held) - 1 if begun else len(self.held)

    def _take(self, count: int) -> list[Piece]:
        released = self.held[:count]
        del self.held[:count]
        self.has_released |= count > 0
        return released
