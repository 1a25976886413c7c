"""The guard around a runnable that it cannot see into. It may have side effects, so it is never run twice."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import aclosing
from functools import partial
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig, ensure_config
from langchain_core.runnables.graph import Graph
from langchain_core.runnables.utils import ConfigurableFieldSpec

from carnot_guard.langchain import chunks
from carnot_guard.langchain.finished import judged
from carnot_guard.langchain.nesting import keeps_history
from carnot_guard.langchain.shapes import call_between
from carnot_guard.langchain.watched_stream import WatchedStream
from carnot_guard.langchain.witness import ModelCall, Witness, with_handlers
from carnot_guard.modes import AWAITING, BLOCKING, Mode, finish, iterate
from carnot_guard.policy.settings import Settings


class Watched(Runnable[Any, Any]):
    """Learns the prompt through a callback, and checks the last model call.

    If no model is called, the runnable's own input and output are checked. `after_guard` marks a step that
    follows a guarded model: its output is that model's answer again, unless it calls a model of its own.
    """

    def __init__(self, bound: Runnable[Any, Any], settings: Settings, *, after_guard: bool = False) -> None:
        self.bound, self.settings, self.after_guard = bound, settings, after_guard

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        return finish(self._invoke(input, config, kwargs, BLOCKING))

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        return await self._invoke(input, config, kwargs, AWAITING)

    def stream(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Iterator[Any]:
        return iterate(self._chunks("stream", input, config, kwargs, BLOCKING))

    def astream(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> AsyncIterator[Any]:
        return self._chunks("stream", input, config, kwargs, AWAITING)

    def transform(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Iterator[Any]:
        if not self.after_guard:
            return super().transform(input, config, **kwargs)
        return iterate(self._chunks("transform", input, config, kwargs, BLOCKING))

    def atransform(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> AsyncIterator[Any]:
        if not self.after_guard:
            return super().atransform(input, config, **kwargs)
        return self._chunks("transform", input, config, kwargs, AWAITING)

    async def _invoke(self, input: Any, config: RunnableConfig | None, kwargs: dict[str, Any], mode: Mode) -> Any:
        witness = Witness()
        config = with_handlers(ensure_config(config), witness)
        output = await mode.result(mode.method(self.bound, "invoke")(input, config, **kwargs))
        call = self._to_judge(witness.call_behind(output), input, output)
        if call is None:
            return output
        work = partial(judged, self.settings, call, output, can_edit=not keeps_history(self.bound))
        return await mode.off_loop(work, size=len(call.message.text))

    async def _chunks(
        self, method: str, input: Any, config: RunnableConfig | None, kwargs: dict[str, Any], mode: Mode
    ) -> AsyncGenerator[Any, None]:
        witness, stream = Witness(), None
        seen: list[Any] = []
        config = with_handlers(ensure_config(config), witness)
        async with aclosing(mode.pieces(mode.method(self.bound, method)(input, config, **kwargs))) as pieces:
            async for piece in pieces:
                source = witness.call if seen else witness.call_behind(piece)  # a first piece may be a whole answer
                seen.append(piece)
                if stream is None and (source or not self.after_guard):
                    stream = await WatchedStream.of(self.settings, source or call_between(input, None), mode)
                for released in await stream.admit(piece, source) if stream else [piece]:
                    yield released
        needs_whole = not (witness.call or self.after_guard) or all(isinstance(piece, str) for piece in seen)
        output = chunks.merged(seen if needs_whole else seen[-1:])
        call, rest = self._to_judge(witness.call_behind(output), input, output), []
        if call and stream:
            work = partial(stream.finish, call, can_edit=not keeps_history(self.bound))
            rest = await mode.off_loop(work, size=len(call.message.text))
        elif call:  # it was made after the last piece had gone out
            await mode.off_loop(partial(judged, self.settings, call, None, can_edit=False))
        elif stream:
            rest = stream.unjudged()
        for piece in rest:
            yield piece

    def _to_judge(self, call: ModelCall | None, input: Any, output: Any) -> ModelCall | None:
        """The exchange to check, given the model call behind the output. None if it is checked elsewhere."""
        return call if call or self.after_guard else call_between(input, output)

    # To the rest of LangChain, this is the runnable inside.

    def get_name(self, suffix: str | None = None, *, name: str | None = None) -> str:
        return self.bound.get_name(suffix, name=name)

    def get_input_schema(self, config: RunnableConfig | None = None) -> Any:
        return self.bound.get_input_schema(config)

    def get_output_schema(self, config: RunnableConfig | None = None) -> Any:
        return self.bound.get_output_schema(config)

    def get_graph(self, config: RunnableConfig | None = None) -> Graph:
        return self.bound.get_graph(config)

    @property
    def InputType(self) -> Any:
        return self.bound.InputType

    @property
    def OutputType(self) -> Any:
        return self.bound.OutputType

    @property
    def config_specs(self) -> list[ConfigurableFieldSpec]:
        return self.bound.config_specs


class WatchedFanOut(Watched):
    """Around steps that each have a watcher for their model calls. If none makes one, the output is checked."""

    def _to_judge(self, call: ModelCall | None, input: Any, output: Any) -> ModelCall | None:
        return None if call else call_between(input, output)
