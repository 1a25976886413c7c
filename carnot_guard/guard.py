"""`Guard`: the guard for plain functions and for the providers' own SDKs."""

from collections.abc import AsyncIterable, Awaitable, Callable, Iterable
from typing import TypeVar, Unpack

from carnot_guard.clients.plain import AsyncTextStream, Messages, Outcome, PlainCall, TextStream
from carnot_guard.conversation import Prompt
from carnot_guard.modes import AWAITING, BLOCKING, finish
from carnot_guard.policy.settings import GuardOptions, Settings

Client = TypeVar("Client")


class Guard:
    """Checks a model's arithmetic, fixes near slips and retries the rest. It takes the options of `CarnotVerifier`.

    `ask` is any function from a list of messages to the model's answer. A string prompt reaches it as one user
    message, and a retry adds two more. One guard serves any number of threads and tasks.
    """

    def __init__(self, **options: Unpack[GuardOptions]) -> None:
        self._settings = Settings(**options)

    def run(self, ask: Callable[[Messages], str], messages: Prompt) -> Outcome:
        return finish(PlainCall(self._settings, ask, messages, BLOCKING).run())

    async def arun(self, ask: Callable[[Messages], Awaitable[str]], messages: Prompt) -> Outcome:
        return await PlainCall(self._settings, ask, messages, AWAITING).run()

    def stream(self, ask: Callable[[Messages], Iterable[str]], messages: Prompt) -> TextStream:
        """The pieces of text that may be shown, as they come. Once it ends, it has an `outcome`."""
        return TextStream(PlainCall(self._settings, ask, messages, BLOCKING))

    def astream(
        self, ask: Callable[[Messages], AsyncIterable[str] | Awaitable[AsyncIterable[str]]], messages: Prompt
    ) -> AsyncTextStream:
        return AsyncTextStream(PlainCall(self._settings, ask, messages, AWAITING))

    def wrap(self, client: Client) -> Client:
        """A guarded copy of an `OpenAI`, `AsyncOpenAI`, `Anthropic` or `AsyncAnthropic` client."""
        packages = {kind.__module__.partition(".")[0] for kind in type(client).__mro__}
        if "openai" in packages and hasattr(client, "with_options"):
            from carnot_guard.clients.openai import guard_openai

            return guard_openai(client, self._settings)
        if "anthropic" in packages and hasattr(client, "with_options"):
            from carnot_guard.clients.anthropic import guard_anthropic

            return guard_anthropic(client, self._settings)
        raise TypeError(
            f"Guard.wrap takes an OpenAI or Anthropic client, not {type(client).__name__}. Use Guard.run for a"
            " function, and CarnotVerifier for a LangChain model."
        )
