"""`CarnotMiddleware`: the guard inside `create_agent`."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, Unpack

from langchain_core.messages import AIMessage, BaseMessage, SystemMessage, ToolMessage
from langchain_core.runnables import ensure_config

from carnot_guard.langchain.call import ChatCall, Outcome
from carnot_guard.langchain.edits import parsed_again
from carnot_guard.langchain.messages import Answer, answer_in
from carnot_guard.langchain.nesting import is_chained
from carnot_guard.modes import AWAITING, BLOCKING, Mode, finish
from carnot_guard.policy.settings import GuardOptions, Settings

try:
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
except ModuleNotFoundError as error:
    raise ImportError('CarnotMiddleware needs the "agents" extra: pip install ".[agents]"') from error

__all__ = ["CarnotMiddleware"]


class CarnotMiddleware(AgentMiddleware):
    """Checks an agent's final answer against the question and the tool results. Takes `CarnotVerifier`'s options.

    A retry calls the model alone: no tool runs again, and no refused attempt reaches the state or the stream.
    """

    def __init__(self, **options: Unpack[GuardOptions]) -> None:
        super().__init__()
        self.settings = Settings(**options)

    def wrap_model_call(self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]) -> ModelResponse:
        return finish(self._answer(request, handler, BLOCKING))

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        return await self._answer(request, handler, AWAITING)

    async def _answer(self, request: ModelRequest, handler: Callable[[ModelRequest], Any], mode: Mode) -> ModelResponse:
        # The system prompt may give figures, so it is judged with the rest; the agent adds it to each request itself.
        system = [SystemMessage(request.system_prompt)] if request.system_prompt else []
        original: list[BaseMessage] = [*system, *request.messages]

        def ask(messages: list[Any], config: object) -> Any:
            if messages is original:
                return handler(request)
            is_led = bool(system) and isinstance(messages[0], SystemMessage)
            return handler(request.override(messages=messages[1:] if is_led else messages))

        call = ChatCall(
            self.settings,
            original,
            ensure_config(),
            mode,
            is_parsed=request.response_format is not None,
            is_chained=is_chained(request.model),
        )
        return _response_of(await call.invoke(ask, _read))


def _reply_in(response: ModelResponse) -> AIMessage:
    replies = [message for message in response.result if isinstance(message, AIMessage)]
    return replies[-1] if replies else AIMessage("")


def _read(response: ModelResponse) -> tuple[BaseMessage, Answer]:
    """The reply and its answer. Of several tool calls, the structured response is the one the agent has answered."""
    reply = _reply_in(response)
    if response.structured_response is None:
        return reply, answer_in(reply)
    answered = {message.tool_call_id for message in response.result if isinstance(message, ToolMessage)}
    return reply, answer_in(reply, next((n for n, call in enumerate(reply.tool_calls) if call["id"] in answered), None))


def _response_of(outcome: Outcome) -> ModelResponse:
    response: ModelResponse = outcome.output
    if outcome.ending.is_fallback:
        return replace(response, result=[outcome.reply])
    judged, old = _reply_in(response), response.structured_response
    result = [outcome.reply if message is judged else message for message in response.result]
    if old is None or not outcome.ending.fixes:
        return replace(response, result=result)
    new = parsed_again(old, outcome.ending.text)
    # The agent answers the call that holds the structured response with a message that quotes it.
    result = [
        each.model_copy(update={"content": each.text.replace(str(old), str(new))}) if each.type == "tool" else each
        for each in result
    ]
    return replace(response, result=result, structured_response=new)
