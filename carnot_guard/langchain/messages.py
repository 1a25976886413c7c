"""The answer in a reply, and the report that goes back on it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from langchain_core.messages import AIMessage, BaseMessage

from carnot_guard.conversation import text_of
from carnot_guard.conversation.blocks import as_json
from carnot_guard.policy.steps import REPORT, Report


class Answer(NamedTuple):
    text: str
    tool_calls: str | None = None
    """For a turn that calls tools, their arguments."""
    in_call: int | None = None
    """For structured output in a tool call, that call's position. `text` is then its arguments."""
    is_paused: bool = False
    """The provider stopped midway, and the same turn goes on in the next reply."""


def answer_in(reply: BaseMessage | str, in_call: int | None = None) -> Answer:
    """`in_call` is the position of the tool call that holds structured output, if the reply has such a call."""
    if not isinstance(reply, AIMessage):
        return Answer(reply if isinstance(reply, str) else text_of(reply.content))
    if in_call is not None and reply.tool_calls:
        return Answer(as_json(reply.tool_calls[in_call]["args"]), in_call=in_call)
    calls = [as_json(call["args"]) for call in reply.tool_calls] + [c["args"] or "" for c in reply.invalid_tool_calls]
    is_paused = reply.response_metadata.get("stop_reason") == "pause_turn"
    return Answer(text_of(reply.content), "\n".join(calls) if calls or is_paused else None, is_paused=is_paused)


def with_report(output: Any, report: Report | None) -> Any:
    """A copy of the output whose reply carries the report. A cache may hold the original."""
    if report is None:
        return output
    if isinstance(output, AIMessage):
        return with_metadata(output, {REPORT: report})
    if isinstance(output, list) and output:
        return [*output[:-1], with_report(output[-1], report)]
    if not isinstance(output, dict):
        return output
    for key in ("messages", "response"):
        if isinstance(output.get(key), list | AIMessage):
            return type(output)({**output, key: with_report(output[key], report)})
    is_exchange = output.keys() >= {"prompt", "response"} or output.keys() >= {"role", "content"}
    return {**output, REPORT: report} if is_exchange else output


def with_metadata(message: BaseMessage, added: Mapping[str, Any]) -> BaseMessage:
    return message.model_copy(update={"response_metadata": {**message.response_metadata, **added}})
