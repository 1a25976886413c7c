"""A fixed answer, written into every copy of it that a message or a parsed output holds."""

import json
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.utils.json import parse_json_markdown
from pydantic import TypeAdapter

from carnot_guard.conversation import as_edits, with_edits
from carnot_guard.conversation.blocks import as_json
from carnot_guard.langchain.messages import Answer
from carnot_guard.policy.steps import Accept

_ARGUMENT_KEYS = ("args", "input", "arguments", "partial_json")


def fixed_reply(reply: BaseMessage, answer: Answer, ending: Accept) -> BaseMessage:
    if isinstance(reply, AIMessage) and answer.in_call is not None:
        return _with_arguments(reply, answer.in_call, json.loads(ending.text))
    extras = dict(reply.additional_kwargs)
    if extras.get("parsed") is not None:  # OpenAI's client parses for itself, and its parser reads no text
        extras["parsed"] = parsed_again(extras["parsed"], ending.text)
    content = with_edits(reply.content, as_edits(ending.edits))
    return reply.model_copy(update={"content": content, "additional_kwargs": extras})


def parsed_again(parsed: Any, text: str) -> Any:
    """The JSON in a text, as the same type as what was parsed before the fix."""
    data = parse_json_markdown(text)
    return data if isinstance(parsed, dict | list) else TypeAdapter(type(parsed)).validate_python(data)


def final_output(output: Any, reply: BaseMessage, ending: Accept) -> Any:
    """What a model or its structured output returned, now with the accepted reply and the fixes."""
    if isinstance(output, BaseMessage):
        return reply
    if isinstance(output, dict) and isinstance(output.get("raw"), BaseMessage):
        return type(output)({**output, "raw": reply, "parsed": final_output(output.get("parsed"), reply, ending)})
    return parsed_again(output, ending.text) if ending.fixes and output is not None else output


def _with_arguments(reply: AIMessage, position: int, arguments: dict[str, Any]) -> AIMessage:
    call = reply.tool_calls[position]

    def rewritten(value: Any) -> Any:
        """Providers keep the call a second time, in a content block or in their own format, under its id."""
        if isinstance(value, list):
            return list(map(rewritten, value))
        if not isinstance(value, dict) or call["id"] not in (value.get("id"), value.get("call_id")):
            return value
        return {**value, "function": replaced(value["function"])} if "function" in value else replaced(value)

    def replaced(holder: dict[str, Any]) -> dict[str, Any]:
        keys = filter(holder.__contains__, _ARGUMENT_KEYS)
        return holder | {key: as_json(arguments) if isinstance(holder[key], str) else arguments for key in keys}

    extras = {key: rewritten(value) for key, value in reply.additional_kwargs.items()}
    if extras.get("function_call", {}).get("name") == call["name"]:  # Gemini's copy has no id
        extras["function_call"] = replaced(extras["function_call"])
    fields = {"content": reply.content, "tool_calls": reply.tool_calls}
    if chunks := getattr(reply, "tool_call_chunks", None):
        fields["tool_call_chunks"] = chunks
    return reply.model_copy(
        update={key: rewritten(value) for key, value in fields.items()} | {"additional_kwargs": extras}
    )
