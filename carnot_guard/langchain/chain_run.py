"""A guarded call as traces show it: one chain run, with the model's attempts under it."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Any

from langchain_core.callbacks import BaseCallbackManager
from langchain_core.messages import BaseMessage
from langchain_core.prompt_values import ChatPromptValue
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import get_async_callback_manager_for_config, get_callback_manager_for_config

from carnot_guard.langchain.ambient import with_ambient
from carnot_guard.langchain.call import Ask, ChatCall
from carnot_guard.langchain.edits import final_output
from carnot_guard.langchain.nesting import is_chained
from carnot_guard.modes import Mode, Owned
from carnot_guard.policy.settings import Settings


@dataclass
class ChainRun:
    name: str
    settings: Settings
    model: Runnable[Any, Any]
    request: list[BaseMessage]
    config: RunnableConfig | None
    kwargs: dict[str, Any]
    mode: Mode
    is_parsed: bool = False
    prompt: ChatPromptValue | None = None
    """The request as it was given, if the model can take it so with no second conversion."""
    _run: Any = field(default=None, init=False)

    async def invoke(self) -> Any:
        async with self as call:
            outcome = await call.invoke(self._asking("invoke"))
            call.output = final_output(outcome.output, outcome.reply, outcome.ending)
            return call.output

    async def stream(self) -> AsyncGenerator[Any, None]:
        async with self as call, aclosing(Owned(call.stream(self._asking("stream")))) as chunks:
            async for chunk in chunks:
                yield chunk

    def _asking(self, method: str) -> Ask:
        def ask(request: list[BaseMessage], config: RunnableConfig) -> Any:
            input = self.prompt if self.prompt and request is self.request else request
            return self.mode.method(self.model, method)(input, config, **self.kwargs)

        return ask

    async def __aenter__(self) -> ChatCall:
        config, mode = with_ambient(self.config), self.mode
        name, run_id, parent = config.pop("run_name", None), config.pop("run_id", None), config.get("callbacks")
        if not isinstance(parent, BaseCallbackManager) or parent.handlers:  # or else nobody would hear of it
            manager_for = get_async_callback_manager_for_config if mode.is_async else get_callback_manager_for_config
            start = manager_for(config).on_chain_start
            self._run = await mode.result(start(None, self.request, run_id, name=name or self.name))
            config["callbacks"] = self._run.get_child()
        self._call = ChatCall(
            self.settings, self.request, config, mode, is_parsed=self.is_parsed, is_chained=is_chained(self.model)
        )
        return self._call

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._run is not None:
            run = self._run
            await self.mode.result(run.on_chain_end(self._call.output) if error is None else run.on_chain_error(error))
