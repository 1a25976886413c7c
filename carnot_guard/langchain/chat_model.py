"""A chat model with the guard around it."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextvars import Context, copy_context
from typing import Any, cast

from langchain_core.callbacks import Callbacks
from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.ai import add_usage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult, LLMResult
from langchain_core.prompt_values import ChatPromptValue
from langchain_core.runnables import Runnable, RunnableBinding, RunnableConfig
from langchain_core.runnables.utils import ConfigurableFieldSpec
from langchain_core.tracers.context import _configure_hooks

from carnot_guard.langchain.chain_run import ChainRun
from carnot_guard.langchain.chunks import as_chunk, is_last
from carnot_guard.modes import AWAITING, BLOCKING, Mode, finish, iterate
from carnot_guard.policy.steps import REPORT

_UNOBSERVED: RunnableConfig = {"callbacks": []}


class GuardedChatModel(BaseChatModel):
    """What `CarnotVerifier.wrap` returns for a chat model.

    It is a `BaseChatModel` because `create_agent` and others choose their strategy by that type. But it opens
    a chain run around the real model's runs: a model run of its own would count every token twice.
    """

    name: str | None = "CarnotVerifier"
    cache: Any = False
    bound: Any
    """The chat model, which may be bound or configurable."""
    verifier: Any
    profile: Any = None

    def model_post_init(self, context: Any, /) -> None:
        super().model_post_init(context)
        self.profile = self._of_bound("profile")

    def invoke(self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any) -> AIMessage:
        return finish(self._invoke(input, config, kwargs, BLOCKING))

    async def ainvoke(
        self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any
    ) -> AIMessage:
        return await self._invoke(input, config, kwargs, AWAITING)

    def stream(
        self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any
    ) -> Iterator[AIMessageChunk]:
        return iterate(self._run(input, config, kwargs, BLOCKING).stream())

    def astream(
        self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any
    ) -> AsyncIterator[AIMessageChunk]:
        return self._run(input, config, kwargs, AWAITING).stream()

    async def _invoke(self, input: Any, config: RunnableConfig | None, kwargs: dict[str, Any], mode: Mode) -> AIMessage:
        return cast("AIMessage", await self._run(input, config, kwargs, mode).invoke())

    def _run(self, input: Any, config: RunnableConfig | None, kwargs: dict[str, Any], mode: Mode) -> ChainRun:
        request = self._convert_input(input).to_messages()
        prompt = input if isinstance(input, ChatPromptValue) else None
        return ChainRun(
            self.get_name(), self.verifier.settings, self.bound, request, config, kwargs, mode, prompt=prompt
        )

    # What the real model offers, guarded in turn.

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Runnable[LanguageModelInput, AIMessage]:
        # An agent does not bind a binding's tools again. It cannot see this one, whose options would be lost.
        already = self.bound.kwargs.get("tools") if isinstance(self.bound, RunnableBinding) else None
        if already and not kwargs and sorted(map(_name, already), key=str) == sorted(map(_name, tools), key=str):
            return self
        return self.model_copy(update={"bound": self.bound.bind_tools(tools, **kwargs)})

    def with_structured_output(self, schema: Any = None, **kwargs: Any) -> Runnable[LanguageModelInput, Any]:
        return cast("Runnable[Any, Any]", self.verifier.wrap(self.bound.with_structured_output(schema, **kwargs)))

    @property
    def model_name(self) -> str | None:
        names = map(self._of_bound, ("model_name", "model", "model_id"))
        return next((name for name in names if isinstance(name, str)), None)

    @property
    def config_specs(self) -> list[ConfigurableFieldSpec]:
        return list(self.bound.config_specs)

    @property
    def _llm_type(self) -> str:
        return str(self._of_bound("_llm_type") or "carnot-guarded")

    def _get_ls_params(self, stop: list[str] | None = None, **kwargs: Any) -> Any:
        """Middleware learns the provider from these."""
        return (self._of_bound("_get_ls_params") or super()._get_ls_params)(stop=stop, **kwargs)

    def get_token_ids(self, text: str) -> list[int]:
        return list(self.bound.get_token_ids(text))

    def get_num_tokens_from_messages(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> int:
        return int(self.bound.get_num_tokens_from_messages(messages, *args, **kwargs))

    def _of_bound(self, name: str) -> Any:
        try:
            return getattr(self.bound, name)
        except Exception:  # a configurable model builds its default to answer, and may lack the key to do so
            return None

    # The older entry points, which chains such as LLMChain use.

    def generate(self, messages: Any, stop: Any = None, callbacks: Callbacks = None, **kwargs: Any) -> LLMResult:
        return finish(self._generations(messages, {"stop": stop, "callbacks": callbacks, **kwargs}, BLOCKING))

    async def agenerate(self, messages: Any, stop: Any = None, callbacks: Callbacks = None, **kwargs: Any) -> LLMResult:
        return await self._generations(messages, {"stop": stop, "callbacks": callbacks, **kwargs}, AWAITING)

    async def _generations(self, requests: list[list[BaseMessage]], kwargs: dict[str, Any], mode: Mode) -> LLMResult:
        kwargs.pop("run_id", None)  # it cannot name more than one run
        config: Any = {key: kwargs.pop(key, None) for key in ("callbacks", "tags", "metadata", "run_name")}
        replies = [await self._invoke(request, config, kwargs, mode) for request in requests]
        return LLMResult(generations=[[ChatGeneration(message=reply)] for reply in replies])

    # v3 `stream_events` on this model itself opens a model run and calls these, so the real runs go unobserved.

    def _generate(self, messages: Any, stop: Any = None, run_manager: Any = None, **kwargs: Any) -> ChatResult:
        reply = _unhooked().run(self.invoke, messages, _UNOBSERVED, stop=stop, **kwargs)
        return ChatResult(generations=[ChatGeneration(message=_counting_every_attempt(reply, reply.usage_metadata))])

    def _stream(
        self, messages: Any, stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        context, pieces, usage = _unhooked(), self.stream(messages, _UNOBSERVED, stop=stop, **kwargs), None
        while piece := context.run(next, pieces, None):
            chunk = piece if isinstance(piece, AIMessageChunk) else as_chunk(piece)  # from a model that cannot stream
            usage = add_usage(usage, chunk.usage_metadata) if chunk.usage_metadata else usage
            yield ChatGenerationChunk(message=_counting_every_attempt(chunk, usage if is_last(chunk) else None))


def _unhooked() -> Context:
    """A context without the handlers that attach themselves to every run, such as a token counter."""
    context = copy_context()
    for variable, *_ in _configure_hooks:
        context.run(variable.set, None)
    return context


def _counting_every_attempt(reply: Any, usage: Any) -> Any:
    total = reply.response_metadata.get(REPORT, {}).get("total_usage")
    return reply.model_copy(update={"usage_metadata": total or usage})


def _name(tool: Any) -> Any:
    """A tool's name, whether it is still a function or a class, or already in a provider's format."""
    if not isinstance(tool, dict):
        return getattr(tool, "name", None) or getattr(tool, "__name__", tool)
    spec = tool.get("function") or tool.get("toolSpec") or tool
    return spec.get("name") or spec.get("type")
