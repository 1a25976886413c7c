"""`CarnotMiddleware`: the guard inside `create_agent`."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, SystemMessage, ToolMessage
from langchain_core.runnables import ensure_config

from carnot_guard.langchain.call import GuardedCall
from carnot_guard.langchain.messages import answer_in
from carnot_guard.langchain.modes import AWAITING, BLOCKING, Mode, finish
from carnot_guard.langchain.verifier import CarnotVerifier

try:
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
except ModuleNotFoundError as error:
    raise ImportError('CarnotMiddleware needs the "agents" extra: pip install ".[agents]"') from error

__all__ = ["CarnotMiddleware"]


class CarnotMiddleware(AgentMiddleware):
    """Checks an agent's final answer against the question and the tool results. Takes `CarnotVerifier`'s options.

    A retry calls the model alone: no tool runs again, and no refused attempt reaches the state or the stream.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__()
        self.guard = CarnotVerifier(**options).guard

    def wrap_model_call(self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]) -> ModelResponse:
        return finish(self._answer(request, handler, BLOCKING))

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        return await self._answer(request, handler, AWAITING)

    async def _answer(self, request: ModelRequest, handler: Callable[[ModelRequest], Any], mode: Mode) -> ModelResponse:
        # The system prompt may give figures, so it is judged with the rest; the agent adds it to each request itself.
        system = [SystemMessage(request.system_prompt)] if request.system_prompt else []

        def ask(messages: list[Any], config: object) -> Any:
            return handler(request.override(messages=messages[len(system) :]))

        call = GuardedCall(self.guard, [*system, *request.messages], ensure_config(), mode)
        outcome = await call.invoke(ask, _read)
        response: ModelResponse = outcome.output
        judged = _reply_in(response)
        return replace(response, result=[outcome.reply if each is judged else each for each in response.result])


def _reply_in(response: ModelResponse) -> AIMessage:
    return next((message for message in reversed(response.result) if isinstance(message, AIMessage)), AIMessage(""))


def _read(response: ModelResponse) -> tuple[BaseMessage, str | None]:
    """The reply and its answer. Of several tool calls, the structured response is the one the agent has answered."""
    reply = judged = _reply_in(response)
    answered = {message.tool_call_id for message in response.result if isinstance(message, ToolMessage)}
    if structured := response.structured_response is not None:
        judged = reply.model_copy(update={"tool_calls": [call for call in reply.tool_calls if call["id"] in answered]})
    return reply, answer_in(judged, structured=structured)
