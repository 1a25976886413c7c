"""The guard around a runnable that it cannot see into. It may have side effects, so it is never run twice."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import aclosing
from functools import partial
from typing import Any, NamedTuple

from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.runnables import Runnable, RunnableBinding, RunnableConfig, ensure_config
from langchain_core.runnables.graph import Graph
from langchain_core.runnables.history import RunnableWithMessageHistory
from langchain_core.runnables.utils import ConfigurableFieldSpec

from carnot_guard.langchain import chunks
from carnot_guard.langchain.finished import call_between, ending_of, judged, one_attempt
from carnot_guard.langchain.modes import AWAITING, BLOCKING, Mode, finish, iterate
from carnot_guard.langchain.outflow import Outflow
from carnot_guard.langchain.sequel import Sequel
from carnot_guard.langchain.witness import ModelCall, Witness, with_handlers
from carnot_guard.policy.call import GuardedCall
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
        work = partial(judged, self.settings, call, output, can_edit=not _keeps_history(self.bound))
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
                if stream and source and source is not stream.source:
                    stream.outflow.gate.hold()  # the gate traces by one prompt, and this may answer another
                if stream is None and (source or not self.after_guard):
                    asked = source or call_between(input, None)
                    guarded = one_attempt(self.settings, asked, can_edit=True)
                    stream = _Stream(source, guarded, Outflow(await mode.off_loop(guarded.stream), asked, mode))
                for released in await stream.outflow.admit(piece) if stream else [piece]:
                    yield released
        is_text = all(isinstance(piece, str | AIMessage) for piece in seen)
        output = chunks.merged(seen if is_text or not (witness.call or self.after_guard) else seen[-1:])
        call = self._to_judge(witness.call_behind(output), input, output)
        if call is None:
            rest = stream.outflow.rest() if stream else []
        else:
            rest = await mode.off_loop(self._rest, call, stream, seen if is_text else [], size=len(call.message.text))
        for piece in rest:
            yield piece

    def _rest(self, call: ModelCall, stream: "_Stream | None", texts: list[Any]) -> list[Any]:
        """Judges a finished stream. `texts` is its pieces, if they are all strings or messages."""
        can_edit = not _keeps_history(self.bound)
        if stream and len(texts) > 1:
            stream.outflow.require_one_choice()
        if stream and len(texts) == 1 and not stream.outflow.sent:
            return [judged(self.settings, call, texts[0], can_edit=can_edit)]
        is_the_answer = stream and texts and stream.outflow.gate.text == call.answer_in(call.message).text
        if stream and is_the_answer and can_edit and (stream.source is call or call.run_id is None):
            ending = ending_of(stream.guarded, self.settings, call)
        else:
            ending = ending_of(one_attempt(self.settings, call, can_edit=False), self.settings, call)
        if stream is None:
            return []
        if not ending.is_fallback:
            rest = stream.outflow.rest(ending.edits)
        elif isinstance(texts[0], str):
            rest = [ending.rest]
        else:
            rest = [Sequel(stream.outflow.sent or [AIMessageChunk(content="", id=texts[0].id)]).of_text(ending.rest)]
        return chunks.ending_in_report(rest, ending.report)

    def _to_judge(self, call: ModelCall | None, input: Any, output: Any) -> ModelCall | None:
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


class _Stream(NamedTuple):
    source: ModelCall | None
    """The model call that was running at the first piece."""
    guarded: GuardedCall
    outflow: Outflow


def _keeps_history(step: Any) -> bool:
    """Whether the step has stored its answer. An edit would show the user one text and the model another."""
    if isinstance(step, RunnableWithMessageHistory) or hasattr(step, "checkpointer"):
        return bool(getattr(step, "checkpointer", True))
    inner = [step.bound] if isinstance(step, RunnableBinding) else getattr(step, "steps", ())
    return any(map(_keeps_history, inner))
