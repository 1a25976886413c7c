"""The guard around a runnable that it cannot see into. It may have side effects, so it is never run twice."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import aclosing
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig, ensure_config
from langchain_core.runnables.graph import Graph
from langchain_core.runnables.utils import ConfigurableFieldSpec

from carnot_guard.langchain import messages
from carnot_guard.langchain.finished import call_between, judge_once
from carnot_guard.langchain.guard import Guard
from carnot_guard.langchain.messages import Report
from carnot_guard.langchain.modes import AWAITING, BLOCKING, Mode, finish, iterate
from carnot_guard.langchain.witness import ModelCall, Witness, with_handlers
from carnot_guard.policy.holdback import Holdback


class Watched(Runnable[Any, Any]):
    """Learns the prompt through a callback, and checks the last model call.

    If no model is called, the runnable's own input and output are checked. `after_guard` marks a step that
    follows a guarded model: its output is that model's answer again, unless it calls a model of its own.
    """

    def __init__(self, bound: Runnable[Any, Any], guard: Guard, *, after_guard: bool = False) -> None:
        self.bound, self.guard, self.after_guard = bound, guard, after_guard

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
        report = await self._judge(witness.call_behind(output), input, output, mode)
        return messages.with_report(output, report) if report else output

    async def _chunks(
        self, method: str, input: Any, config: RunnableConfig | None, kwargs: dict[str, Any], mode: Mode
    ) -> AsyncGenerator[Any, None]:
        witness, call = Witness(), None
        seen: list[Any] = []
        config = with_handlers(ensure_config(config), witness)
        holdback: Holdback[Any] = Holdback("everything")
        if not self.after_guard:  # until a model is called, the input is the prompt
            holdback.restart(await self.guard.release(call_between(input, None).request, mode))
        async with aclosing(mode.pieces(mode.method(self.bound, method)(input, config, **kwargs))) as chunks:
            async for chunk in chunks:
                source = witness.call if seen else witness.call_behind(chunk)  # a first piece may be a whole answer
                if source and source is not call:
                    call = source
                    holdback.restart(await self.guard.release(messages.original_request(call.request), mode))
                seen.append(chunk)
                last = messages.is_last(chunk) and (call is not None or not self.after_guard)
                for released in holdback.admit(chunk, messages.text_in(chunk), last=last):
                    yield released
        needs_whole = not (witness.call or self.after_guard) or all(isinstance(chunk, str) for chunk in seen)
        output = messages.merged(seen if needs_whole else seen[-1:])
        report = await self._judge(witness.call_behind(output), input, output, mode)
        for chunk in messages.ending_in_report(holdback.held, seen[-1], report) if report and seen else holdback.held:
            yield chunk

    async def _judge(self, call: ModelCall | None, input: Any, output: Any, mode: Mode) -> Report | None:
        if call is None and self.after_guard:
            return None
        return await mode.off_loop(judge_once, self.guard, call or call_between(input, output))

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

    async def _judge(self, call: ModelCall | None, input: Any, output: Any, mode: Mode) -> Report | None:
        return None if call else await super()._judge(call, input, output, mode)
