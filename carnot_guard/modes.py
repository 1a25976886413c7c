"""Sync and async from one body of code.

The guard is written once, as coroutines that do all their waiting through a `Mode`. Under `BLOCKING` nothing
ever suspends, so `finish` and `iterate` run those coroutines to the end with no event loop.
"""

import asyncio
import sys
from bisect import bisect_left
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Coroutine, Generator
from inspect import isawaitable
from typing import Any, Generic, NamedTuple, Self, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_LANES = (4_000, 64_000)
"""Texts longer than each of these queue among themselves, so that they cannot take every worker thread."""
_queues: WeakValueDictionary[tuple[object, int], asyncio.Semaphore] = WeakValueDictionary()


class Mode(NamedTuple):
    """Whether the caller blocks or awaits."""

    is_async: bool

    def method(self, owner: object, name: str) -> Any:
        """A method such as `invoke` or `close`, or its async twin, whose name starts with an "a"."""
        return getattr(owner, f"a{name}" if self.is_async else name)

    def pieces(self, stream: Any) -> "Owned[Any]":
        """The caller's kind of stream as an async one."""
        return Owned(stream if self.is_async else _pieces_of_sync(stream))

    async def off_loop(self, work: Callable[..., T], *args: Any, size: int = 0) -> T:
        """Runs a check or a sink, in a worker thread if there is an event loop. `size` is the length of the text."""
        if not self.is_async:
            return work(*args)
        if not (lane := bisect_left(_LANES, size)):
            return await asyncio.to_thread(work, *args)
        async with _queues.setdefault((asyncio.get_running_loop(), lane), asyncio.Semaphore()):
            return await asyncio.to_thread(work, *args)

    async def result(self, value: Any) -> Any:
        """The result of a call that returns an awaitable in async mode only."""
        return await value if self.is_async and isawaitable(value) else value


BLOCKING, AWAITING = Mode(is_async=False), Mode(is_async=True)


def finish(coroutine: Coroutine[Any, Any, T]) -> T:
    """Runs a coroutine that never suspends."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("a blocking call tried to wait on an event loop")


def iterate(generator: AsyncGenerator[T, None]) -> Generator[T, None, None]:
    """Reads an async generator that never suspends, and closes it."""
    pieces = Owned(generator)
    try:
        yield finish(pieces.first())
        while True:
            yield finish(anext(generator))
    except StopAsyncIteration:
        return
    finally:
        finish(pieces.aclose())


class Owned(Generic[T]):
    """An async stream that its reader closes, and that the event loop is not told of.

    A loop that shuts down closes every generator it knows, all at once. One that its reader is closing too
    raises "already running", and one behind a sync stream that outlives the loop would end early.
    """

    def __init__(self, stream: AsyncIterator[T]) -> None:
        self._stream, self._started = stream, False

    def __aiter__(self) -> Self:
        return self

    def __anext__(self) -> Awaitable[T]:
        return anext(self._stream) if self._started else self.first()

    async def first(self) -> T:
        """The first piece, asked for so that no event loop learns of the stream."""
        self._started, hooks = True, sys.get_asyncgen_hooks()
        # A generator takes its thread's hooks when first asked for a piece, before any of its code runs.
        sys.set_asyncgen_hooks(firstiter=None, finalizer=lambda _: None)
        try:
            piece = anext(self._stream)
        finally:
            sys.set_asyncgen_hooks(*hooks)
        return await piece

    async def aclose(self) -> None:
        if hasattr(self._stream, "aclose"):
            await self._stream.aclose()


async def _pieces_of_sync(stream: Any) -> AsyncGenerator[Any, None]:
    try:
        for piece in stream:
            yield piece
    finally:
        if hasattr(stream, "close"):
            stream.close()
