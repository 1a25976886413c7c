"""Reading replies, building the guard's own requests, and attaching its report."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, HumanMessage

from carnot_guard.conversation import text_of
from carnot_guard.results import Verification

REPORT = "carnot"
_NOTE = "carnot_note"

Report = dict[str, Any]


def answer_in(reply: BaseMessage | str, *, structured: bool) -> str | None:
    """The text to judge, or None for a turn that calls tools."""
    if isinstance(reply, str):
        return reply
    if isinstance(reply, AIMessage) and (reply.tool_calls or reply.invalid_tool_calls):
        if structured and reply.tool_calls:
            return json.dumps(reply.tool_calls[0]["args"], ensure_ascii=False, default=str)
        return None
    return text_of(reply.content)


def text_in(chunk: Any) -> str | None:
    """The text that a streamed piece adds, or None if it carries data that is not text."""
    if isinstance(chunk, BaseMessage):
        return None if getattr(chunk, "tool_calls", None) else text_of(chunk.content)
    if isinstance(chunk, dict) and len(chunk) == 1:  # how `assign` and parallel maps stream
        return text_in(*chunk.values())
    return chunk if isinstance(chunk, str) else None


def is_last(chunk: Any) -> bool:
    """Whether a piece ends its message. A model that cannot stream sends the whole message as one piece."""
    return isinstance(chunk, AIMessage) and getattr(chunk, "chunk_position", "last") == "last"


def merged(chunks: list[Any]) -> Any:
    """As LangChain merges a stream: by addition, or by keeping the last piece if they do not add."""
    if len(chunks) < 2:
        return chunks[0] if chunks else None
    if all(isinstance(chunk, str) for chunk in chunks):
        return "".join(chunks)
    try:
        return chunks[0] + chunks[1:] if isinstance(chunks[0], AIMessageChunk) else sum(chunks[1:], chunks[0])
    except TypeError:
        return chunks[-1]


def retry_request(original: Sequence[BaseMessage], answer: str, note: str) -> list[BaseMessage]:
    """The answer goes back as plain text: providers refuse a tool call with no result, and some an empty turn."""
    return [*original, AIMessage(answer.strip() or "(no answer)"), HumanMessage(note, response_metadata={_NOTE: True})]


def sample_request(original: Sequence[BaseMessage], number: int) -> list[BaseMessage]:
    """The same prompt for the provider, but a new key for LangChain's caches, which also read the metadata."""
    return [*original[:-1], *(_with_metadata(last, {"carnot_sample": number}) for last in original[-1:])]


def original_request(request: Sequence[BaseMessage]) -> Sequence[BaseMessage]:
    """A request without the exchanges that guards have added to it."""
    while request and _NOTE in request[-1].response_metadata:
        request = request[:-2]
    return request


def report_of(verification: Verification, replies: Sequence[Any]) -> Report:
    usage = _total(getattr(reply, "usage_metadata", None) or {} for reply in replies)
    return {**verification.model_dump(mode="json"), "attempts": len(replies), "total_usage": usage or None}


def with_report(output: Any, report: Report) -> Any:
    """A copy of the output whose reply carries the report. A cache may hold the original."""
    if isinstance(output, AIMessage):
        return _with_metadata(output, {REPORT: report})
    if isinstance(output, list) and output:
        return [*output[:-1], with_report(output[-1], report)]
    if not isinstance(output, dict):
        return output
    for key in ("messages", "response"):
        if isinstance(output.get(key), list | AIMessage):
            return type(output)({**output, key: with_report(output[key], report)})
    is_exchange = output.keys() >= {"prompt", "response"} or output.keys() >= {"role", "content"}
    return {**output, REPORT: report} if is_exchange else output


def with_reply(output: Any, reply: BaseMessage) -> Any:
    """A model's output with its message, if it holds one, replaced. Parsed data is the user's, and stays as it is."""
    if isinstance(output, dict) and isinstance(output.get("raw"), BaseMessage):
        return {**output, "raw": reply}
    return reply if isinstance(output, BaseMessage) else output


def ending_in_report(held: Sequence[Any], last_seen: Any, report: Report) -> list[Any]:
    """The rest of a stream, with the report on its last piece and on no other, as chunks merge by concatenation."""
    if not held and isinstance(last_seen, AIMessageChunk):
        held = [
            AIMessageChunk(
                content="" if isinstance(last_seen.content, str) else [], id=last_seen.id, chunk_position="last"
            )
        ]
    return [*held[:-1], *(with_report(piece, report) for piece in held[-1:])]


def _with_metadata(message: BaseMessage, added: Mapping[str, Any]) -> BaseMessage:
    return message.model_copy(update={"response_metadata": {**message.response_metadata, **added}})


def _total(usages: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """LangChain's `add_usage` raises on the costs and the Nones that some providers put among the counts."""
    total: dict[str, Any] = {}
    for usage in usages:
        for key, value in usage.items():
            if isinstance(value, Mapping):
                total[key] = _total([total.get(key, {}), value])
            elif isinstance(value, int | float):
                total[key] = total.get(key, 0) + value
    return total
