"""The config that LangChain gives to every runnable that is called within another."""

from collections.abc import AsyncIterator
from typing import Any

from langchain_core.runnables import RunnableConfig, ensure_config
from langchain_core.runnables.config import var_child_runnable_config

END = object()


def with_ambient(config: RunnableConfig | None) -> RunnableConfig:
    """A copy of the config, merged with the ambient one. A step of a sequence is given that very one."""
    return config.copy() if config and config is var_child_runnable_config.get() else ensure_config(config)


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
        token = var_child_runnable_config.set(self._config)
        try:
            return await anext(chunks, END)
        finally:
            var_child_runnable_config.reset(token)
