"""Where a prompt and an answer are found in the inputs and outputs of runnables."""

from collections.abc import Mapping
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, convert_to_messages
from langchain_core.prompt_values import PromptValue

from carnot_guard.langchain.witness import ModelCall

_QUESTION_KEYS = ("question", "query", "input", "prompt", "message")
_ANSWER_KEYS = ("response", "answer", "output", "result", "content", "text")


def with_reply(output: Any, call: ModelCall, reply: BaseMessage) -> Any:
    """The output with another reply in place of the call's, or None if that is not to be found in it."""
    if isinstance(output, str | BaseMessage):
        replacement = str(reply.text) if isinstance(output, str) else reply
        return replacement if call.gave(output) else None
    if isinstance(output, list) and output and (last := with_reply(output[-1], call, reply)) is not None:
        return [*output[:-1], last]
    if isinstance(output, dict):
        for key in filter(output.__contains__, (*_ANSWER_KEYS, "messages")):
            if (value := with_reply(output[key], call, reply)) is not None:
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
    """An input as messages. In a dict, the question is under a usual key or else last, and the rest is context."""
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
