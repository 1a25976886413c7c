"""Joins the text of streamed blocks as `text_of` joins that of whole ones, so that both get the same verdict."""

from collections.abc import Hashable

from carnot_guard.conversation.blocks import BREAK, runs_on

_TAIL = 20


class Layout:
    """A block is known by its index, or by whatever else names it in the stream. None is a block with no name."""

    def __init__(self) -> None:
        self.starts: dict[Hashable, int] = {}
        """Where each block's text starts."""
        self._size, self._tail = 0, ""
        self._block: Hashable = None
        self._is_adjacent = True
        self._cited: set[Hashable] = set()

    def cite(self, block: Hashable) -> None:
        self._cited.add(block)

    def interrupt(self) -> None:
        """Notes a block that is not text, such as reasoning or a tool call."""
        self._is_adjacent = False

    def add(self, block: Hashable, text: str, *, is_new_block: bool = False) -> str:
        """Takes more of a block's text, and gives the separator that comes before it."""
        if not text:
            return ""
        gap = "" if not self._size or self._goes_on(block, is_new_block) else BREAK
        self.starts.setdefault(block, self._size + len(gap))
        self._size += len(gap) + len(text)
        self._tail, self._block, self._is_adjacent = (self._tail + text)[-_TAIL:], block, True
        return gap

    def _goes_on(self, block: Hashable, is_new_block: bool) -> bool:
        if block is None or self._block is None:
            if not is_new_block:
                return self._is_adjacent
        elif block == self._block:
            return True
        return self._is_adjacent and runs_on(self._tail, cited=block in self._cited or self._block in self._cited)
