"""Keeps refused text out of `astream_events`, LangGraph's `messages` mode and v3 events.

Those streams are fed by callback handlers that hear the model directly. During an attempt a `Relay` takes their
place, and they are shown a single model run made of the released chunks. Tracers and ordinary handlers are left
alone, and see every attempt.

This leans on LangChain's private streaming protocol: a stream handler is one with `tap_output_aiter`.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar
from uuid import UUID

from langchain_core.callbacks import AsyncCallbackManager, BaseCallbackHandler, BaseCallbackManager, CallbackManager
from langchain_core.messages import AIMessageChunk, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, LLMResult
from langchain_core.runnables import RunnableConfig

from carnot_guard.langchain.events import EventWriter, wants_events
from carnot_guard.modes import Mode, finish

T = TypeVar("T")
Admit = Callable[[AIMessageChunk], Awaitable[object]]


class Audience:
    """The stream handlers of one guarded call, and the one model run that they are shown."""

    def __init__(self, handlers: list[BaseCallbackHandler], parent_run_id: UUID | None, mode: Mode) -> None:
        self._handlers, self._parent_run_id, self._mode = handlers, parent_run_id, mode
        self._events = EventWriter() if any(map(wants_events, handlers)) else None
        self._run: Any = None

    def relay(self, on_start: Callable[[], None], on_chunk: Admit | None) -> "AsyncRelay":
        return (AsyncRelay if self._mode.is_async else BlockingRelay)(self, on_start, on_chunk)

    async def begin(self, serialized: dict[str, Any], messages: list[list[BaseMessage]], **details: Any) -> None:
        if self._run is None:
            del details["parent_run_id"]  # it may be a run that these handlers never heard of
            manager = (AsyncCallbackManager if self._mode.is_async else CallbackManager)(
                self._handlers,
                parent_run_id=self._parent_run_id,
                tags=details.pop("tags"),
                metadata=details.pop("metadata"),
            )
            (self._run,) = await self._mode.result(manager.on_chat_model_start(serialized, messages, **details))

    async def show(self, pieces: Sequence[BaseMessage]) -> None:
        for piece in pieces:
            if self._run is not None and isinstance(piece, AIMessageChunk):
                chunk = ChatGenerationChunk(message=piece)
                await self._mode.result(self._run.on_llm_new_token(piece.content, chunk=chunk))
                await self._show_events(chunk)

    async def end(self, reply: BaseMessage) -> None:
        if self._run is not None:
            await self._show_events(None)
            run, self._run = self._run, None
            await self._mode.result(run.on_llm_end(LLMResult(generations=[[ChatGeneration(message=reply)]])))

    async def fail(self, error: BaseException) -> None:
        if self._run is not None:
            await self._mode.result(self._run.on_llm_error(error))

    async def _show_events(self, chunk: ChatGenerationChunk | None) -> None:
        for event in self._events.write(chunk) if self._events else ():
            await self._mode.result(self._run.on_stream_event(event))


class AsyncRelay(BaseCallbackHandler):
    """Stands in for the stream handlers during one attempt."""

    run_inline = True
    ignore_chain = True

    def __init__(self, audience: Audience, on_start: Callable[[], None], on_chunk: Admit | None) -> None:
        self._audience, self._on_start, self._on_chunk = audience, on_start, on_chunk

    def tap_output_aiter(self, run_id: UUID, output: T) -> T:
        return output

    tap_output_iter = tap_output_aiter

    async def on_chat_model_start(self, serialized: Any, messages: Any, **details: Any) -> None:
        self._on_start()
        await self._audience.begin(serialized, messages, **details)

    async def on_llm_new_token(self, token: Any, *, chunk: Any = None, **details: Any) -> None:
        if self._on_chunk:
            await self._on_chunk(getattr(chunk, "message", None) or AIMessageChunk(content=token))


class BlockingRelay(AsyncRelay):
    """LangChain would start an event loop for every token that a sync run sends to an async handler."""

    def on_chat_model_start(self, *args: Any, **details: Any) -> Any:
        finish(super().on_chat_model_start(*args, **details))

    def on_llm_new_token(self, *args: Any, **details: Any) -> Any:
        finish(super().on_llm_new_token(*args, **details))


def take_audience(config: RunnableConfig, mode: Mode) -> tuple[RunnableConfig, Audience | None]:
    """The config without its stream handlers, and those handlers, if it has any."""
    callbacks = config.get("callbacks")
    if not isinstance(callbacks, BaseCallbackManager):
        return config, None
    streaming = [handler for handler in callbacks.handlers if hasattr(handler, "tap_output_aiter")]
    if not streaming:
        return config, None
    others = callbacks.copy()
    for handler in streaming:
        others.remove_handler(handler)
    return {**config, "callbacks": others}, Audience(streaming, callbacks.parent_run_id, mode)
