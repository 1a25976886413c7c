"""Released chunks as v3 events, so that the guard has only chunks to hold and to edit.

This leans on two private parts of LangChain: the marker class of a handler that wants events, and its converter.
"""

import types
from collections.abc import Generator, Iterator
from typing import Any, Self

from langchain_core.outputs import ChatGenerationChunk
from langchain_core.tracers import _streaming

from carnot_guard.modes import Owned


def wants_events(handler: object) -> bool:
    return isinstance(handler, getattr(_streaming, "_V2StreamingCallbackHandler", ()))


class EventWriter:
    """Turns chunks into events as they come. LangChain's converter pulls its chunks, so it is paused between them."""

    def __init__(self) -> None:
        from langchain_core.language_models._compat_bridge import achunks_to_events

        self._written: list[Any] = []
        self._converting = self._convert(Owned(achunks_to_events(self)))
        self._converting.send(None)

    def write(self, chunk: ChatGenerationChunk | None) -> Iterator[Any]:
        """The events of one more chunk. None ends the message."""
        try:
            self._converting.send(chunk)
        except StopIteration:
            if chunk is not None:
                raise
        written, self._written = self._written, []
        return iter(written)

    async def _convert(self, events: Owned[Any]) -> None:
        async for event in events:
            self._written.append(event)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> ChatGenerationChunk:
        if (chunk := await _next_sent()) is None:
            raise StopAsyncIteration
        return chunk


@types.coroutine
def _next_sent() -> Generator[None, ChatGenerationChunk | None, ChatGenerationChunk | None]:
    return (yield)
