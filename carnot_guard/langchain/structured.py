"""The guard around `with_structured_output` where the model cannot be taken out of it.

That is so under `with_retry` and `with_fallbacks`, and for a model chosen at run time. It takes messages and
has no side effects, so it is asked again as a whole, and the model's reply is learned through a callback.
"""

from collections.abc import AsyncGenerator
from typing import Any

from langchain_core.runnables import RunnableConfig

from carnot_guard.langchain.chain_run import ChainRun
from carnot_guard.langchain.shapes import as_messages
from carnot_guard.langchain.watched import Watched
from carnot_guard.modes import Mode


class GuardedStructuredOutput(Watched):
    async def _invoke(self, input: Any, config: RunnableConfig | None, kwargs: dict[str, Any], mode: Mode) -> Any:
        if not (request := as_messages(input)):
            raise ValueError(f"a chat model takes a string, messages or a prompt, not this {type(input).__name__}")
        run = ChainRun("CarnotVerifier", self.settings, self.bound, request, config, kwargs, mode, is_parsed=True)
        return await run.invoke()

    def _chunks(
        self, method: str, input: Any, config: RunnableConfig | None, kwargs: dict[str, Any], mode: Mode
    ) -> AsyncGenerator[Any, None]:
        policy = self.settings.policy
        if policy.on_fail == "flag" and policy.samples == 1:  # nothing will be asked again, so watching is enough
            return super()._chunks(method, input, config, kwargs, mode)
        return self._whole(input, config, kwargs, mode)

    async def _whole(
        self, input: Any, config: RunnableConfig | None, kwargs: dict[str, Any], mode: Mode
    ) -> AsyncGenerator[Any, None]:
        yield await self._invoke(input, config, kwargs, mode)
