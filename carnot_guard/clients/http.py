"""Runs an exchange over HTTP, beneath an SDK's parsing, so that the SDK builds its own types from guarded JSON."""

import json
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import aclosing
from datetime import timedelta
from time import perf_counter
from typing import Any

import httpx2

from carnot_guard.clients import sse
from carnot_guard.clients.exchange import Events, Exchange
from carnot_guard.clients.protocols.base import Json
from carnot_guard.modes import Mode, Owned, finish

Send = Callable[[Json], Awaitable[httpx2.Response]]
"""Sends the caller's request with another body."""

_STALE_HEADERS = ("content-length", "content-encoding", "transfer-encoding", "idempotency-key")
"""These describe one body, and are wrong for another."""


def for_another_body(headers: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(name, value) for name, value in headers if name.lower() not in _STALE_HEADERS]


class _Failed(Exception):
    """The provider answered a retry with an error status."""


class HttpExchange:
    """Reads the provider's responses into an exchange, and makes one response of what it delivers."""

    def __init__(self, exchange: Exchange, send: Send, mode: Mode, client: Any) -> None:
        self._exchange, self._send, self._mode, self._client = exchange, send, mode, client
        self._latest: httpx2.Response
        self._saw_done = False
        self._started = perf_counter()

    async def respond(self, first: httpx2.Response) -> httpx2.Response:
        """The response to give the SDK. An error status is left for the SDK to retry or raise."""
        self._latest = first
        if not first.is_success:
            return first
        if self._exchange.is_streamed:
            return self._response(stream=_Body(self._bytes(), self._close))
        try:
            reply = await self._exchange.reply(await self._json(), self._ask)
        except _Failed:
            return self._latest
        response = self._response(content=json.dumps(reply).encode())
        response.elapsed = timedelta(seconds=perf_counter() - self._started)
        return response

    async def _ask(self, request: Json) -> Json:
        self._latest = await self._send(request)
        if not self._latest.is_success:
            raise _Failed
        return await self._json()

    async def _json(self) -> Json:
        await self._read()
        reply: Json = self._latest.json()
        return reply

    async def _bytes(self) -> AsyncGenerator[bytes, None]:
        async with aclosing(self._exchange.events(self._events(), self._events)) as batches:
            async for events in batches:
                yield b"".join(map(sse.written, events))
        if self._saw_done:
            yield sse.DONE

    async def _events(self, request: Json | None = None) -> Events:
        """The events of the first response, or of the answer to a further request."""
        if request is not None:
            self._latest = await self._send(request)
        response, reader = self._latest, sse.EventReader()
        try:
            if not response.is_success:
                await self._read()
                # The SDK has already handed a stream to the caller, so it will not raise this itself.
                raise self._client._make_status_error_from_response(response)
            chunks = self._mode.method(response, "iter_bytes")()
            async with aclosing(self._mode.pieces(chunks)) as pieces:
                async for chunk in pieces:
                    for event in reader.read(chunk):
                        yield event
            for event in reader.read(b"\n\n"):  # some servers leave the last event open
                yield event
            self._saw_done = reader.saw_done
        finally:
            await self._close()

    async def _read(self) -> None:
        await self._mode.result(self._mode.method(self._latest, "read")())

    async def _close(self) -> None:
        await self._mode.result(self._mode.method(self._latest, "close")())

    def _response(self, **body: Any) -> httpx2.Response:
        latest = self._latest
        headers = for_another_body(latest.headers.multi_items())
        return httpx2.Response(
            latest.status_code, headers=headers, request=latest.request, extensions=latest.extensions, **body
        )


class _Body(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    """Closing it closes the provider's stream, whether or not it was ever read."""

    def __init__(self, chunks: AsyncGenerator[bytes, None], close: Callable[[], Any]) -> None:
        self._chunks, self._close = Owned(chunks), close
        self._is_reading = False

    def __iter__(self) -> Iterator[bytes]:
        try:
            while chunk := finish(self._next()):
                yield chunk
        finally:
            self.close()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        try:
            while chunk := await self._next():
                yield chunk
        finally:
            await self.aclose()

    def close(self) -> None:
        finish(self.aclose())

    async def aclose(self) -> None:
        if not self._is_reading:  # another thread or task may be waiting on it, and will find the connection closed
            await self._chunks.aclose()
        await self._close()

    async def _next(self) -> bytes:
        self._is_reading = True
        try:
            return await anext(self._chunks, b"")
        finally:
            self._is_reading = False
