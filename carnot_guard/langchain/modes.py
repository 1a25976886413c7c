"""The sync and async modes, with what LangChain needs of each."""

from collections.abc import AsyncIterator
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import (
    get_async_callback_manager_for_config,
    get_callback_manager_for_config,
    var_child_runnable_config,
)

from carnot_guard import modes

END = object()


class Mode(modes.Mode):
    def method(self, runnable: Runnable[Any, Any], name: str) -> Any:
        """`invoke`, `stream` or `transform`, or its async twin."""
        return getattr(runnable, f"a{name}" if self.is_async else name)

    def callback_manager(self, config: RunnableConfig) -> Any:
        return (get_async_callback_manager_for_config if self.is_async else get_callback_manager_for_config)(config)


BLOCKING, AWAITING = Mode(is_async=False), Mode(is_async=True)


class Ambient:
    """Makes a config the ambient one. Bindings merge that into theirs, and would bring the stream handlers back."""

    def __init__(self, config: RunnableConfig) -> None:
        self._config = config

    def __enter__(self) -> None:
        self._token = var_child_runnable_config.set(self._config)

    def __exit__(self, *error: object) -> None:
        var_child_runnable_config.reset(self._token)

    async def pull(self, chunks: AsyncIterator[Any]) -> Any:
        """The next chunk, or `END`. The config must not outlast the wait: the consumer runs in the same context."""
        with self:
            return await anext(chunks, END)
