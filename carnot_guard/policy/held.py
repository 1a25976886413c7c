"""A provider's chunks or events, kept in step with the text that a gate releases."""

from collections import deque
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from carnot_guard.policy.gate import Gate
from carnot_guard.results import Fix

Piece = TypeVar("Piece")


class Part(NamedTuple, Generic[Piece]):
    piece: Piece
    text: str | None
    """The text to send in place of the piece's own. None for a piece that is to go as it came."""
    ends: bool = True
    """If False, send only the text: the piece comes again, with the rest of its text and whatever else it holds."""


class Held(Generic[Piece]):
    """The pieces of one attempt, in order. Their text goes to the gate, and they come back as it is released."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._entries: deque[tuple[Piece, str, int, bool]] = deque()  # each with its text, its start, and `waits`
        self._size = self._sent = 0

    def add(self, piece: Piece, text: str = "", *, gap: str = "", waits: bool = False) -> bool:
        """Takes a piece and its text. True if the gate has figures to trace.

        `gap` is a separator before the text, which no piece holds. A piece that `waits` stays for the verdict, as
        do all after it.
        """
        self._entries.append((piece, text, self._size + len(gap), waits))
        self._size += len(gap) + len(text)
        if waits:
            self._gate.hold()
        return self._gate.add(gap + text)

    def take(self) -> list[Part[Piece]]:
        """What may go out now. It ends in text, so a retry can replace all the rest, or go on in the same block."""
        released, parts = self._gate.released, []
        while self._entries:
            piece, text, start, waits = self._entries[0]
            if start >= released and self._gate.pace != "at once":
                break
            sent = self._sent - start if self._sent > start else 0
            if not waits and start + len(text) <= released:
                parts.append(Part(piece, text[sent:] if sent else None))
                self._entries.popleft()
                continue
            if start + sent < released and text[sent : released - start]:
                parts.append(Part(piece, text[sent : released - start], ends=False))
                self._sent = min(released, start + len(text))
            break
        return parts

    def rest(self, edits: Sequence[Fix] = ()) -> list[Part[Piece]]:
        """All that is still held, with the `edits` of the accepted attempt made."""
        pending, parts = deque(edits), []
        for piece, text, start, _ in self._entries:
            kept, end = [], start + len(text)
            position = max(self._sent, start)
            while text and pending and pending[0].span[0] < end:
                edit = pending.popleft()
                kept += [text[position - start : max(edit.span[0] - start, 0)], edit.corrected]
                self._sent = position = max(edit.span[1], position)
            edited = "".join([*kept, text[position - start :]])
            parts.append(Part(piece, None if edited == text else edited))
        self._entries.clear()
        return parts
