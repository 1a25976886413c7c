"""Keeps refused attempts out of `astream_events`, LangGraph's `messages` mode and v3 events.

Those streams are fed by callback handlers that hear the model directly. During an attempt a `Relay` takes their
place, and shows them a single model run made of the released pieces. Tracers and ordinary handlers are left
alone, and see every attempt.

This is the only module that leans on LangChain's private streaming protocol: a stream handler is one with
`tap_output_aiter`, and a model sends v3 events in place of tokens if a handler has a marker base class.
"""

from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

from langchain_core.callbacks import AsyncCallbackManager, BaseCallbackHandler, BaseCallbackManager, CallbackManager
from langchain_core.messages import AIMessageChunk, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, LLMResult
from langchain_core.runnables import RunnableConfig
from langchain_core.tracers import _streaming

from carnot_guard.langchain.messages import REPORT, Report, ending_in_report, is_last, text_in
from carnot_guard.langchain.modes import Mode, finish
from carnot_guard.policy.holdback import Holdback, Release

T = TypeVar("T")
Piece = BaseMessage | dict[str, Any]
"""A chunk, or a v3 event."""

_WantsEvents: Any = getattr(_streaming, "_V2StreamingCallbackHandler", type("NoV3", (), {}))


class Audience:
    """The stream handlers of one guarded call, and the one model run that they are shown."""

    def __init__(self, handlers: list[BaseCallbackHandler], parent_run_id: UUID | None, mode: Mode) -> None:
        self._handlers, self._parent_run_id, self._mode = handlers, parent_run_id, mode
        self._run: Any = None

    def relay(self, release: Release) -> "AsyncRelay":
        wants_events = any(isinstance(handler, _WantsEvents) for handler in self._handlers)
        return _RELAYS[self._mode.is_async, wants_events](self, release)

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

    async def show(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if isinstance(piece, dict):
                await self._mode.result(self._run.on_stream_event(piece))
            elif isinstance(piece, AIMessageChunk):
                chunk = ChatGenerationChunk(message=piece)
                await self._mode.result(self._run.on_llm_new_token(piece.content, chunk=chunk))

    async def end(self, reply: BaseMessage) -> None:
        run, self._run = self._run, None
        if run is not None:
            await self._mode.result(run.on_llm_end(LLMResult(generations=[[ChatGeneration(message=reply)]])))

    async def fail(self, error: BaseException) -> None:
        if self._run is not None:
            await self._mode.result(self._run.on_llm_error(error))


class AsyncRelay(BaseCallbackHandler):
    """Stands in for the stream handlers during one attempt."""

    run_inline = True
    ignore_chain = True

    def __init__(self, audience: Audience, release: Release) -> None:
        self._audience, self._release = audience, release
        self._latest: Piece | None = None
        self.holdback: Holdback[Piece] = Holdback(release)

    def tap_output_aiter(self, run_id: UUID, output: T) -> T:
        return output

    tap_output_iter = tap_output_aiter

    async def on_chat_model_start(self, serialized: Any, messages: Any, **details: Any) -> None:
        self.holdback.held.clear()  # from a model that broke off, and whose fallback is starting
        self.holdback.restart(self._release)
        await self._audience.begin(serialized, messages, **details)

    async def on_llm_new_token(self, token: Any, *, chunk: Any = None, **details: Any) -> None:
        self._latest = message = (
            chunk.message if isinstance(chunk, ChatGenerationChunk) else AIMessageChunk(content=token)
        )
        await self._audience.show(self.holdback.admit(message, text_in(message), last=is_last(message)))

    async def on_stream_event(self, event: Any, **details: Any) -> None:
        self._latest = event
        text, last = _read_event(event)
        await self._audience.show(self.holdback.admit(event, text, last=last))

    async def flush(self, report: Report | None) -> None:
        """Show what was held back, as this attempt is the accepted one."""
        rest = self.holdback.held
        if report and rest and isinstance(event := rest[-1], dict):
            rest = [*rest[:-1], {**event, "metadata": {**event.get("metadata", {}), REPORT: report}}]
        elif report:
            rest = ending_in_report(rest, self._latest, report)
        await self._audience.show(rest)


class BlockingRelay(AsyncRelay):
    """LangChain would start an event loop for every token that a sync run sends to an async handler."""

    def on_chat_model_start(self, *args: Any, **details: Any) -> Any:
        finish(super().on_chat_model_start(*args, **details))

    def on_llm_new_token(self, *args: Any, **details: Any) -> Any:
        finish(super().on_llm_new_token(*args, **details))

    def on_stream_event(self, *args: Any, **details: Any) -> Any:
        finish(super().on_stream_event(*args, **details))


_RELAYS: dict[tuple[bool, bool], type[AsyncRelay]] = {
    (True, False): AsyncRelay,
    (False, False): BlockingRelay,
    (True, True): type("AsyncEventRelay", (AsyncRelay, _WantsEvents), {}),
    (False, True): type("BlockingEventRelay", (BlockingRelay, _WantsEvents), {}),
}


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


def _read_event(event: dict[str, Any]) -> tuple[str | None, bool]:
    """The text that a v3 event adds (None for data), and whether it ends the message."""
    delta = event.get("delta") or {}
    is_data = delta.get("type") not in (None, "text-delta", "reasoning-delta")
    return None if is_data else delta.get("text", ""), event.get("event") == "message-finish"
