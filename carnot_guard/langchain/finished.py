"""Answers that are already given, and can be judged but not asked for again."""

import logging
from collections.abc import Mapping
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, convert_to_messages
from langchain_core.prompt_values import PromptValue

from carnot_guard.langchain.edits import fixed_reply
from carnot_guard.langchain.ending import without_fallback
from carnot_guard.langchain.messages import Answer, with_report
from carnot_guard.langchain.requests import original_request
from carnot_guard.langchain.witness import ModelCall
from carnot_guard.policy.call import GuardedCall
from carnot_guard.policy.settings import Settings
from carnot_guard.policy.steps import Accept, GiveUp, Step

_QUESTION_KEYS = ("question", "query", "input", "prompt", "message")
_ANSWER_KEYS = ("response", "answer", "output", "result", "content", "text")
_logger = logging.getLogger("carnot_guard")


def finish_attempt(
    guarded: GuardedCall, settings: Settings, call: ModelCall, reply: BaseMessage, answer: Answer
) -> Step:
    text = answer.text
    # A paused turn's figures are a start and no answer, so only a false calculation counts against it.
    if answer.is_paused and settings.scorer.read("").verify(text).verdict != "refuted":
        text = ""
    usage = getattr(reply, "usage_metadata", None)
    return guarded.finish(text, tool_calls=answer.tool_calls, usage=usage, **call.details(reply))


def one_attempt(settings: Settings, call: ModelCall, *, can_edit: bool) -> GuardedCall:
    """`can_edit` says that the answer can be replaced in what the caller gets, by a fix or by the fallback."""
    settings = settings if can_edit else without_fallback(settings)
    return GuardedCall(settings, original_request(call.request), can_retry=False, can_edit=can_edit)


def ending_of(guarded: GuardedCall, settings: Settings, call: ModelCall) -> Accept:
    """Raises if the answer is refused and there is no fallback."""
    if call.reply is None:
        _logger.warning("The guard found no model call and no text in its chain's output, so nothing was checked.")
    reply = call.message
    step = finish_attempt(guarded, settings, call, reply, call.answer_in(reply))
    assert isinstance(step, Accept | GiveUp)
    return guarded.give_up(step, with_report(reply, step.report)) if isinstance(step, GiveUp) else step


def judged(settings: Settings, call: ModelCall, output: Any, *, can_edit: bool) -> Any:
    """The output with the report, and with the fixes or the fallback if it holds the answer as text or a message."""
    can_edit = can_edit and _replaced(output, call, call.message) is not None
    ending = ending_of(one_attempt(settings, call, can_edit=can_edit), settings, call)
    reply = call.message
    if ending.is_fallback:
        output = _replaced(output, call, AIMessage(ending.text, id=reply.id))
    elif ending.edits:
        output = _replaced(output, call, fixed_reply(reply, call.answer_in(reply), ending))
    return with_report(output, ending.report)


def _replaced(output: Any, call: ModelCall, reply: BaseMessage) -> Any:
    """The output with another reply in place of the call's, or None if that is not to be found in it."""
    if isinstance(output, str | BaseMessage):
        return None if not call.gave(output) else str(reply.text) if isinstance(output, str) else reply
    if isinstance(output, list) and output and (last := _replaced(output[-1], call, reply)) is not None:
        return [*output[:-1], last]
    if isinstance(output, dict):
        for key in filter(output.__contains__, (*_ANSWER_KEYS, "messages")):
            if (value := _replaced(output[key], call, reply)) is not None:
                return type(output)({**output, key: value})
    return None


def call_in(value: Any) -> ModelCall | None:
    """The exchange in a prompt and response pair, or in a conversation that ends in an AI message."""
    if isinstance(value, Mapping) and "prompt" in value and isinstance(value.get("response"), str | BaseMessage):
        request = as_messages(value["prompt"])
        return ModelCall(request, reply=value["response"]) if request else None
    conversation = as_messages(value)
    if len(conversation) > 1 and isinstance(conversation[-1], AIMessage):
        return ModelCall(conversation[:-1], reply=conversation[-1])
    return None


def call_between(input: Any, output: Any) -> ModelCall:
    """The exchange of a runnable that called no LangChain model: a cached answer, or a provider's own client."""
    return call_in(output) or ModelCall(_request_in(input), reply=_reply_in(output))


def _request_in(input: Any) -> list[BaseMessage]:
    """Of a dict, the question is under a usual key, or else last. Its other texts and documents are the context."""
    if not isinstance(input, Mapping) or "messages" in input or not input:
        return as_messages(input)
    asked = next(filter(input.__contains__, _QUESTION_KEYS), list(input)[-1])
    others = [value for key, value in input.items() if key != asked]
    items = [item for value in others for item in (value if isinstance(value, list) else [value])]
    texts = [getattr(item, "page_content", item) for item in items]
    context = [SystemMessage(text) if isinstance(text, str) else text for text in texts]
    return [*(each for each in context if isinstance(each, BaseMessage)), *as_messages(input[asked])]


def _reply_in(output: Any) -> BaseMessage | str | None:
    if isinstance(output, Mapping):
        values = output.values() if len(output) == 1 else map(output.get, _ANSWER_KEYS)
        return next((value for value in values if isinstance(value, str | BaseMessage)), None)
    return output if isinstance(output, str | BaseMessage) else None


def as_messages(value: Any) -> list[BaseMessage]:
    """A prompt in any of LangChain's shapes, and no messages for anything else."""
    if isinstance(value, Mapping):
        value = value.get("messages")
    if isinstance(value, str):
        return [HumanMessage(value)]
    if isinstance(value, BaseMessage):
        return [value]
    try:
        return convert_to_messages(value) if isinstance(value, list | tuple | PromptValue) else []
    except (ValueError, NotImplementedError):  # a list of something else
        return []
