"""Anthropic's Messages."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from carnot_guard.clients.protocols.base import Delta, Json, Protocol, Traits
from carnot_guard.conversation import Edit, with_edits
from carnot_guard.conversation.blocks import as_json


class Messages(Protocol):
    path = "/v1/messages"

    def traits(self, request: Json) -> Traits:
        schema = (request.get("output_config") or {}).get("format") or request.get("output_format")
        return Traits(is_structured=bool(schema))

    def prompt(self, request: Json) -> list[Any]:
        return [{"role": "system", "content": request.get("system") or ""}, *request["messages"]]

    def content(self, reply: Json) -> Any:
        return reply.get("content")

    def tool_calls(self, reply: Json) -> str | None:
        calls = _tool_calls(reply)
        # A paused turn is no answer either: the caller sends it back for the model to go on.
        if calls or reply.get("stop_reason") == "pause_turn":
            return "\n".join(as_json(call.get("input")) for call in calls)
        return None

    def edited(self, reply: Json, edits: Sequence[Edit]) -> Json:
        return {**reply, "content": with_edits(reply["content"], edits)}

    def replaced(self, reply: Json, text: str) -> Json:
        return {**reply, "content": [{"type": "text", "text": text}], "stop_reason": "end_turn", "stop_sequence": None}

    def split(self, event: Json) -> list[Json]:
        block = event.get("content_block") or {}
        if not block.get("text"):
            return [event]
        return [{**event, "content_block": {**block, "text": ""}}, _text(event["index"], block["text"])]

    def delta(self, event: Json) -> Delta:
        index, delta, block = event.get("index", 0), event.get("delta") or {}, event.get("content_block") or {}
        if event.get("type") == "error":
            return Delta(kind="error")
        if event.get("type") == "message_delta":
            return Delta(kind="end")
        if delta.get("type") == "citations_delta" or block.get("citations"):
            return Delta(block=index, kind="citation")
        if block and block.get("type") != "text":
            return Delta(kind="tool call" if block.get("type") == "tool_use" else "other block")
        return Delta(delta["text"] if delta.get("type") == "text_delta" else "", index)

    def with_text(self, event: Json, text: str, *, ends: bool) -> Json:
        return {**event, **_text(event["index"], text)}

    def assembled(self, events: Sequence[Json], text: str) -> Json:
        reply: Json = {}
        calls: dict[int, Json] = {}
        inputs: defaultdict[int, list[str]] = defaultdict(list)
        for event in events:
            if event.get("type") == "message_start":
                reply = dict(event["message"])
            elif event.get("type") == "message_delta":
                counts = {key: value for key, value in (event.get("usage") or {}).items() if value is not None}
                reply |= {**event["delta"], "usage": {**(reply.get("usage") or {}), **counts}}
            elif self.delta(event).kind == "tool call":
                calls[event["index"]] = event["content_block"]
            elif piece := (event.get("delta") or {}).get("partial_json"):
                inputs[event["index"]].append(piece)
        # An input stays as the JSON text that was streamed, since a token limit may have cut it short.
        made = [{**call, "input": "".join(inputs[index]) or call.get("input", {})} for index, call in calls.items()]
        return {**reply, "content": [{"type": "text", "text": text}, *made]}

    def opening(self, reply: Json) -> list[Json]:
        start = {"type": "message_start", "message": {**reply, "content": [], "stop_reason": None}}
        return [start, _start(0, {"type": "text", "text": ""}), _text(0, "")]

    def closing(self, sent: Sequence[Json], text: str, reply: Json) -> list[Json]:
        last = sent[-1]["index"]
        events = [_text(last, text), {"type": "content_block_stop", "index": last}]
        for index, call in enumerate(_tool_calls(reply), last + 1):
            arguments = {"type": "input_json_delta", "partial_json": as_json(call["input"])}
            events += [
                _start(index, {**call, "input": {}}),
                {"type": "content_block_delta", "index": index, "delta": arguments},
                {"type": "content_block_stop", "index": index},
            ]
        stop = {"stop_reason": reply.get("stop_reason"), "stop_sequence": reply.get("stop_sequence")}
        return [
            *events,
            {"type": "message_delta", "delta": stop, "usage": reply.get("usage")},
            {"type": "message_stop"},
        ]

    def signed(self, events: Sequence[Json], added: Json) -> list[Json]:
        return [event | added if event.get("type") == "message_delta" else event for event in events]


def _tool_calls(reply: Json) -> list[Json]:
    return [block for block in reply.get("content") or () if block.get("type") == "tool_use"]


def _start(index: int, block: Json) -> Json:
    return {"type": "content_block_start", "index": index, "content_block": block}


def _text(index: int, text: str) -> Json:
    return {"type": "content_block_delta", "index": index, "delta": {"type": "text_delta", "text": text}}
