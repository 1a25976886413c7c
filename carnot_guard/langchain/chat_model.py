"""A chat model with the guard around it."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any, cast

from langchain_core.callbacks import Callbacks
from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult, LLMResult
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.utils import ConfigurableFieldSpec

from carnot_guard.langchain.chain_run import ChainRun
from carnot_guard.langchain.modes import AWAITING, BLOCKING, Mode, finish, iterate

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
        return ChainRun(self.get_name(), self.verifier.guard, self.bound, request, config, kwargs, mode)

    # What the real model offers, guarded in turn.

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Runnable[LanguageModelInput, AIMessage]:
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
        return ChatResult(generations=[ChatGeneration(message=self.invoke(messages, _UNOBSERVED, stop=stop, **kwargs))])

    def _stream(
        self, messages: Any, stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        for piece in self.stream(messages, _UNOBSERVED, stop=stop, **kwargs):
            whole = not isinstance(piece, AIMessageChunk)  # from a model that cannot stream
            yield ChatGenerationChunk(message=AIMessageChunk(**piece.model_dump(exclude={"type"})) if whole else piece)
