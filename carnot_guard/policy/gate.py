"""How much of a streamed attempt may go out before the whole is judged."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Sequence
from io import StringIO
from typing import Literal

from carnot_guard.modes import Mode
from carnot_guard.policy.passages import Passage, Passages
from carnot_guard.results import TracedFigure

Pace = Literal["at once", "by word", "by sentence", "held"]
"""`by word` and `by sentence` say how text with no figure goes out. A figure waits for its passage to be traced."""

_CONTEXT = 1000
"""The characters of released text that are traced again with a passage, rounded up to a whole list or table."""
_ALLOWANCE, _RATE = 8000, 16
"""A stream may trace this many characters, and this many more for each that it holds, so the cost is linear."""


class Gate:
    """Takes the text of one attempt as it comes. `released` is how many of its characters may go out, unchanged.

    Give it text with `add`, and call `advance` whenever that says there are figures to trace.
    """

    def __init__(self, pace: Pace, trace: Callable[[str], Sequence[TracedFigure]]) -> None:
        self.pace, self._trace = pace, trace
        self.released = 0
        self.has_released_figure = False
        self._text, self._size, self._taken = StringIO(newline=""), 0, 0
        self._passages = Passages(by_word=pace == "by word")
        self._unseen: deque[Passage] = deque()
        self._waiting: list[int] = []  # the ends of the held passages
        self._traced = 0
        self._blocked_until = 0

    @property
    def text(self) -> str:
        return self._text.getvalue()

    def add(self, text: str) -> bool:
        """Takes more text, quickly. True if `advance` has figures to trace."""
        self._size += self._text.write(text)
        if self.pace == "at once":
            self.released = self._size
        elif self.pace != "held":
            self._unseen += self._passages.add(text)
        return bool(self._unseen) and self._pass_over()

    async def advance(self, mode: Mode) -> None:
        """Traces the passages that are complete, and releases what it can."""
        await mode.off_loop(self._trace_unseen, size=self._size - self.released)

    def take(self) -> str:
        """The released text that has not been taken yet."""
        start, self._taken = self._taken, self.released
        return self._slice(start, self.released) if start < self.released else ""

    def hold(self) -> None:
        """Releases no more before the verdict, as when a tool call or other data begins."""
        if self.pace != "at once":
            self.pace = "held"
            self._unseen.clear()

    def _trace_unseen(self) -> None:
        while self._pass_over():
            end = self._unseen.popleft().end
            self._waiting.append(end)
            self._release_traced(end)

    def _pass_over(self) -> bool:
        """Deals with the passages that call for no trace. True if it stops at one that does."""
        while self._unseen:
            end, has_figure = self._unseen[0]
            if not (has_figure or self._waiting):
                self.released = end
            elif end >= self._blocked_until and self._affords(self._window_start(), end):
                return True
            else:
                self._waiting.append(end)
            self._unseen.popleft()
        return False

    def _release_traced(self, end: int) -> None:
        """Traces the text up to `end`, and releases the passages before the first figure that is not sound."""
        # What held a figure back may be that its working lies before the window.
        start = 0 if self._blocked_until and self._affords(0, end) else self._window_start()
        self._traced += end - start
        held = [figure for figure in self._trace(self._slice(start, end)) if start + figure.span[1] > self.released]
        if any(figure.status == "false" for figure in held):
            limit = self.released  # a result may stand before its working, and a fix would then change it too
        else:
            limit = min((start + figure.span[0] for figure in held if figure.status == "untraced"), default=end)
        if count := bisect_right(self._waiting, limit):
            self.released, self.has_released_figure = self._waiting[count - 1], True
            del self._waiting[:count]
        self._blocked_until = end + (end - self.released) if self._waiting else 0  # once the held text has doubled

    def _window_start(self) -> int:
        return self._passages.block_start(self.released - _CONTEXT)

    def _affords(self, start: int, end: int) -> bool:
        return self._traced + end - start <= _ALLOWANCE + _RATE * end

    def _slice(self, start: int, end: int) -> str:
        self._text.seek(start)
        text = self._text.read(end - start)
        self._text.seek(self._size)
        return text
