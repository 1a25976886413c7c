"""Sync and async from one body of code.

The guard is written once, as coroutines that do all their waiting through a `Mode`. Under `BLOCKING` nothing
ever suspends, so `finish` and `iterate` run those coroutines to the end with no event loop.
"""

import asyncio
import sys
from bisect import bisect_left
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine, Iterator
from inspect import isawaitable
from typing import Any, Generic, NamedTuple, Self, TypeVar, cast
from weakref import WeakValueDictionary

from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import (
    get_async_callback_manager_for_config,
    get_callback_manager_for_config,
    var_child_runnable_config,
)

T = TypeVar("T")
END = object()

_LANES = (4_000, 64_000)
"""Texts longer than each of these queue among themselves, so that they cannot take every worker thread."""
_queues: WeakValueDictionary[tuple[object, int], asyncio.Semaphore] = WeakValueDictionary()


class Mode(NamedTuple):
    is_async: bool

    def method(self, runnable: Runnable[Any, Any], name: str) -> Any:
        """`invoke`, `stream` or `transform`, or its async twin."""
        return getattr(runnable, f"a{name}" if self.is_async else name)

    def callback_manager(self, config: RunnableConfig) -> Any:
        return (get_async_callback_manager_for_config if self.is_async else get_callback_manager_for_config)(config)

    def pieces(self, stream: Any) -> "Owned[Any]":
        return Owned(stream if self.is_async else _pieces_of_sync(stream))

    async def off_loop(self, work: Callable[..., T], *args: Any, size: int = 0) -> T:
        """Checks take time and sinks write, so neither may run on an event loop. `size` is that of the text."""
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
    try:
        coroutine.send(None)
    except StopIteration as done:
        return cast("T", done.value)
    raise RuntimeError("a blocking call tried to wait on an event loop")


def iterate(generator: AsyncGenerator[T, None]) -> Iterator[T]:
    pieces = Owned(generator)
    try:
        while True:
            yield finish(pieces.__anext__())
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

    async def __anext__(self) -> T:
        if self._started:
            return await anext(self._stream)
        self._started, hooks = True, sys.get_asyncgen_hooks()
        # A generator takes its thread's hooks when first asked for a piece, before any of its code runs.
        sys.set_asyncgen_hooks(firstiter=None, finalizer=lambda _: None)
        try:
            first = anext(self._stream)
        finally:
            sys.set_asyncgen_hooks(*hooks)
        return await first

    async def aclose(self) -> None:
        if hasattr(self._stream, "aclose"):
            await self._stream.aclose()


class Ambient:
    """Makes a config the ambient one. Bindings merge that into theirs, and would bring the stream handlers back."""

    def __init__(self, config: RunnableConfig) -> None:
        self._config = config

    def __enter__(self) -> None:
        self._token = var_child_runnable_config.set(self._config)

    def __exit__(self, *error: object) -> None:
        var_child_runnable_config.reset(self._token)

    async def pull(self, chunks: AsyncIterator[Any]) -> Any:
        """The next chunk, or `END`. The config must not outlast the wait: the consumer runs in the same context."""
        with self:
            return await anext(chunks, END)


async def _pieces_of_sync(stream: Any) -> AsyncGenerator[Any, None]:
    try:
        for piece in stream:
            yield piece
    finally:
        if hasattr(stream, "close"):
            stream.close()
