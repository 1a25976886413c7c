"""What LangChain's callbacks tell about a model call: its prompt, its run, and whether its output is structured."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler, BaseCallbackManager
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.outputs import ChatGeneration, LLMResult
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langsmith.run_helpers import get_current_run_tree

from carnot_guard.conversation import text_of
from carnot_guard.langchain.messages import Answer, answer_in
from carnot_guard.sinks import Details

_AS_TEXT = ("json_schema", "json_mode", "prompt_prefill")


@dataclass
class ModelCall:
    """One request to a model, and its reply once that has come."""

    request: Sequence[BaseMessage] = ()
    run_id: str | None = None
    trace_id: str | None = None
    call_id: str | None = None
    """The run of the first attempt, if a guard is asking again, and otherwise this one."""
    attempt: int = 1
    model: str | None = None
    tags: Sequence[str] = ()
    method: str | None = None
    """How structured output was asked for, if it was."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    started: float = field(default_factory=perf_counter)
    reply: BaseMessage | str | None = None
    milliseconds: float | None = None

    @property
    def is_structured(self) -> bool:
        return self.method is not None

    @property
    def is_stored(self) -> bool:
        """Whether the provider adds the request and the reply to a conversation that it keeps."""
        return bool(self.parameters.get("conversation"))

    @property
    def has_choices(self) -> bool:
        return isinstance(count := self.parameters.get("n"), int) and count > 1

    @property
    def message(self) -> BaseMessage:
        return self.reply if isinstance(self.reply, BaseMessage) else AIMessage(self.reply or "")

    def answer_in(self, reply: BaseMessage) -> Answer:
        """The reply's text, or the arguments of its first tool call if structured output was asked for as one."""
        return answer_in(reply, 0 if self.is_structured and self.method not in _AS_TEXT else None)

    def details(self, reply: BaseMessage) -> Details:
        """What a record says of this call."""
        usage, metadata = getattr(reply, "usage_metadata", None) or {}, reply.response_metadata
        own_id = None if (reply.id or "").startswith("lc_") else reply.id  # LangChain's ids are not the provider's
        details = Details(
            run_id=self.run_id,
            trace_id=self.trace_id,
            model=metadata.get("model_name") or self.model,
            tags=self.tags,
            response_id=metadata.get("id") or own_id,
            input_tokens=usage.get("input_tokens"),
            output_tokens=usage.get("output_tokens"),
            model_ms=self.milliseconds,
        )
        if self.call_id:
            details.update({"call_id": self.call_id, "attempts": self.attempt})
        return details

    def end(self, result: LLMResult) -> None:
        self.milliseconds = (perf_counter() - self.started) * 1000
        if result.generations and result.generations[0]:
            generation = result.generations[0][0]
            self.reply = generation.message if isinstance(generation, ChatGeneration) else generation.text

    def gave(self, output: Any) -> bool:
        """Whether an output is this call's own message or text."""
        if isinstance(output, BaseMessage):
            return output is self.reply or (output.id is not None and output.id == getattr(self.reply, "id", None))
        text = text_of(self.reply.content) if isinstance(self.reply, BaseMessage) else self.reply or ""
        return isinstance(output, str) and output.strip() == text.strip() != ""


class ModelCallHandler(BaseCallbackHandler):
    """Turns the start of a chat model or a string LLM into one `ModelCall`."""

    run_inline = True
    ignore_chain = ignore_agent = ignore_retriever = ignore_retry = ignore_custom_event = True

    def on_call(self, call: ModelCall, run_id: UUID) -> None:
        raise NotImplementedError

    def on_chat_model_start(
        self, serialized: dict[str, Any], messages: list[list[BaseMessage]], *, run_id: UUID, **kwargs: Any
    ) -> None:
        metadata = kwargs.get("metadata") or {}
        structure = (kwargs.get("options") or {}).get("ls_structured_output_format")
        call = ModelCall(
            request=messages[0],
            run_id=(run := str(run_id)),
            trace_id=_trace_of(kwargs.get("parent_run_id")),
            call_id=metadata.get("carnot_call_id") or run,
            attempt=metadata.get("carnot_attempt", 1),
            model=metadata.get("ls_model_name"),
            tags=[tag for tag in kwargs.get("tags") or () if not tag.startswith(("seq:step:", "map:key:"))],
            method=structure.get("kwargs", {}).get("method", "function_calling") if structure else None,
            parameters=kwargs.get("invocation_params") or {},
        )
        self.on_call(call, run_id)

    def on_llm_start(self, serialized: dict[str, Any], prompts: list[str], *, run_id: UUID, **kwargs: Any) -> None:
        self.on_chat_model_start(serialized, [[HumanMessage(prompts[0])]], run_id=run_id, **kwargs)


class Witness(ModelCallHandler):
    """Remembers the model calls under one run of the guard."""

    def __init__(self) -> None:
        self.call: ModelCall | None = None
        """The call that started or ended last. One that failed does not count."""
        self._running: dict[UUID, ModelCall] = {}
        self._answered: list[ModelCall] = []

    def on_call(self, call: ModelCall, run_id: UUID) -> None:
        self.call = self._running[run_id] = call

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **kwargs: Any) -> None:
        if call := self._running.pop(run_id, None):
            call.end(response)
            self.call = call
            self._answered.append(call)

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        self._running.pop(run_id, None)
        self.call = self._answered[-1] if self._answered else None

    def call_behind(self, output: Any) -> ModelCall | None:
        """The call whose very message or text the output is, or else the last one."""
        return next((call for call in reversed(self._answered) if call.gave(output)), self.call)


def _trace_of(parent_run_id: UUID | None) -> str | None:
    """The root of the trace that holds a run. Only a tracer knows it."""
    if parent_run_id is None:
        return None
    callbacks = (var_child_runnable_config.get() or {}).get("callbacks")
    for handler in getattr(callbacks, "handlers", ()):
        if place := getattr(handler, "order_map", {}).get(parent_run_id):
            return str(place[0])
    return str(run.trace_id) if (run := get_current_run_tree()) else None


def as_later_attempt(config: RunnableConfig, attempt: int, first: ModelCall) -> RunnableConfig:
    """Tells handlers and traces that a model run belongs with an earlier one."""
    marks = {"carnot_attempt": attempt, "carnot_call_id": first.call_id}
    return {**config, "metadata": {**config.get("metadata", {}), **marks}}


def with_handlers(config: RunnableConfig, *handlers: BaseCallbackHandler) -> RunnableConfig:
    """A copy of the config whose runs also report to these handlers."""
    callbacks = config.get("callbacks")
    if not isinstance(callbacks, BaseCallbackManager):
        return {**config, "callbacks": [*(callbacks or ()), *handlers]}
    manager = callbacks.copy()
    for handler in handlers:
        manager.add_handler(handler)
    return {**config, "callbacks": manager}
