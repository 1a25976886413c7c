"""A fair sample of a stream of log lines, in bounded memory."""

import heapq
import random

MAX_ANSWERS = 5_000
_MAX_BYTES = 100_000_000


class Sample:
    """Each line draws a lot, and those with the highest lots are kept. So any first few are a fair sample too."""

    def __init__(self) -> None:
        self.seen = 0
        self._draw = random.Random(0).random  # Seeded: the same logs give the same page.
        self._kept: list[tuple[float, bytes]] = []
        self._size, self._bar = 0, -1.0

    def add(self, line: bytes) -> None:
        self.seen += 1
        if (lot := self._draw()) > self._bar:
            heapq.heappush(self._kept, (lot, line))
            self._size += len(line)
            while len(self._kept) > MAX_ANSWERS or (self._size > _MAX_BYTES and len(self._kept) > 1):
                self._bar, dropped = heapq.heappop(self._kept)
                self._size -= len(dropped)

    def lines(self) -> list[bytes]:
        return [line for _, line in sorted(self._kept, reverse=True)]
