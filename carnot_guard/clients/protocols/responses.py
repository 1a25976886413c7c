"""OpenAI's Responses. Its streams say each text several times over: in pieces, then whole as each level closes."""

from collections.abc import Sequence
from typing import Any

from carnot_guard.clients.plain import retry_messages
from carnot_guard.clients.protocols.base import Delta, EditsIn, Json, Protocol, Traits
from carnot_guard.conversation import Edit, moved_citations, with_edits
from carnot_guard.policy.steps import Retry

_TEXT = "response.output_text.delta"
_ENDS = ("response.completed", "response.incomplete")
_CALLS = ("function_call", "custom_tool_call", "computer_call", "local_shell_call", "shell_call", "apply_patch_call")
_WAITING = (*_CALLS, "mcp_approval_request")


class Responses(Protocol):
    path = "/responses"

    def traits(self, request: Json) -> Traits:
        kind = ((request.get("text") or {}).get("format") or {}).get("type", "text")
        is_chained = bool(request.get("previous_response_id") or request.get("conversation"))
        return Traits(
            is_structured=kind != "text",
            is_stored=is_chained or request.get("store") is True,
            hides_history=is_chained or bool(request.get("prompt")),
        )

    def prompt(self, request: Json) -> list[Any]:
        items = [item for item in _input(request) if "role" in item or "type" in item]  # the others are bare ids
        return [{"role": "system", "content": request.get("instructions") or ""}, *items]

    def retry(self, request: Json, retry: Retry) -> Json:
        if request.get("conversation"):  # it has the question and the failed answer already
            return {**request, "input": [{"role": "user", "content": retry.note}]}
        return {**request, "input": retry_messages(_input(request), retry)}

    def content(self, reply: Json) -> Any:
        return reply.get("output")

    def tool_calls(self, reply: Json) -> str | None:
        calls = _tool_calls(reply)
        if calls or reply.get("status") in ("queued", "in_progress"):  # a background request has no answer yet
            return "\n".join(str(call.get("arguments") or call.get("input") or "") for call in calls)
        return None

    def edited(self, reply: Json, edits: Sequence[Edit]) -> Json:
        return {**reply, "output": with_edits(reply["output"], edits)}

    def replaced(self, reply: Json, text: str) -> Json:
        return {**reply, "output": [_message(reply, [_part(text)])], "status": "completed", "incomplete_details": None}

    def delta(self, event: Json) -> Delta:
        kind = event.get("type")
        if kind == _TEXT:
            return Delta(event["delta"], _block(event))
        if kind in ("error", "response.failed") or event.get("error"):
            return Delta(kind="error")
        if kind == "response.output_item.added":
            return Delta(kind="tool call" if (event.get("item") or {}).get("type") in _WAITING else "other block")
        return Delta(kind="end" if kind in _ENDS else "content")

    def with_text(self, event: Json, text: str, *, ends: bool) -> Json:
        return {**event, "delta": text, "logprobs": []}

    def restated(self, event: Json, edits_in: EditsIn) -> Json:
        def item(index: int, whole: Json) -> Json:
            if whole.get("type") != "message":
                return whole
            parts = [with_edits([part], edits_in((index, place)))[0] for place, part in enumerate(whole["content"])]
            return {**whole, "content": parts}

        match event.get("type"):
            case "response.output_text.done":
                return {**event, "text": with_edits(event["text"], edits_in(_block(event))), "logprobs": []}
            case "response.output_text.annotation.added":
                return {**event, "annotation": moved_citations([event["annotation"]], edits_in(_block(event)))[0]}
            case "response.content_part.done":
                return {**event, "part": with_edits([event["part"]], edits_in(_block(event)))[0]}
            case "response.output_item.done":
                return {**event, "item": item(event["output_index"], event["item"])}
            case kind if kind in _ENDS:
                output = [item(*each) for each in enumerate(event["response"].get("output") or ())]
                return {**event, "response": {**event["response"], "output": output}}
        return event

    def assembled(self, events: Sequence[Json], text: str) -> Json:
        reply: Json = next((event["response"] for event in reversed(events) if "response" in event), {})
        if reply.get("output"):
            return reply
        calls = _tool_calls({"output": _finished_items(events)})
        return {**reply, "status": "completed", "output": [_message(reply, [_part(text)]), *calls]}

    def opening(self, reply: Json) -> list[Json]:
        message = {**_message(reply, []), "status": "in_progress"}
        place = {"output_index": 0, "content_index": 0, "item_id": message["id"]}
        return [
            {"type": "response.created", "response": {**reply, "output": [], "status": "in_progress", "usage": None}},
            {"type": "response.output_item.added", "output_index": 0, "item": message},
            {"type": "response.content_part.added", **place, "part": _part("")},
            {"type": _TEXT, **place, "delta": "", "logprobs": []},
        ]

    def closing(self, sent: Sequence[Json], text: str, reply: Json) -> list[Json]:
        last = sent[-1]
        place = {key: last[key] for key in ("output_index", "content_index", "item_id")}
        at = last["output_index"]
        in_item = [event for event in sent if event.get("output_index") == at]
        own = [event for event in in_item if _block(event) == _block(last)]
        whole = "".join(event["delta"] for event in own if event["type"] == _TEXT) + text
        part = {**_part(whole), "annotations": [event["annotation"] for event in own if "annotation" in event]}
        parts = [event["part"] for event in in_item if event["type"] == "response.content_part.done"]
        message = {**_message(reply, [*parts, part]), "id": last["item_id"]}
        events = [
            self.with_text(last, text, ends=True),
            {"type": "response.output_text.done", **place, "text": whole, "logprobs": []},
            {"type": "response.content_part.done", **place, "part": part},
            {"type": "response.output_item.done", "output_index": at, "item": message},
        ]
        for index, call in enumerate(_tool_calls(reply), at + 1):
            events += _call_events(index, call)
        # The SDK refuses a stream whose response changes its id.
        name = next((event["response"]["id"] for event in sent if "response" in event), reply.get("id"))
        response = {**reply, "id": name, "output": _finished_items([*sent, *events])}
        kind = "response.incomplete" if reply.get("status") == "incomplete" else "response.completed"
        return [*events, {"type": kind, "response": response}]

    def signed(self, events: Sequence[Json], added: Json) -> list[Json]:
        return [
            {**event, "response": event["response"] | added} if event.get("type") in _ENDS else event
            for event in events
        ]

    def numbered(self, events: list[Json], first: int) -> list[Json]:
        return [
            event if event.get("sequence_number") == number else {**event, "sequence_number": number}
            for number, event in enumerate(events, first)
        ]

    def failure(self, event: Json) -> Json:
        return {**event, "response": {**event["response"], "output": []}} if "response" in event else event


def _input(request: Json) -> list[Json]:
    given = request.get("input") or []
    return [{"role": "user", "content": given}] if isinstance(given, str) else list(given)


def _block(event: Json) -> tuple[Any, Any]:
    return event.get("output_index"), event.get("content_index")


def _tool_calls(reply: Json) -> list[Json]:
    return [item for item in reply.get("output") or () if item.get("type") in _WAITING]


def _finished_items(events: Sequence[Json]) -> list[Json]:
    return [event["item"] for event in events if event.get("type") == "response.output_item.done"]


def _message(reply: Json, parts: list[Json]) -> Json:
    name = f"msg_{str(reply.get('id')).removeprefix('resp_')[:48]}"
    return {"type": "message", "id": name, "role": "assistant", "status": "completed", "content": parts}


def _part(text: str) -> Json:
    return {"type": "output_text", "text": text, "annotations": []}


def _call_events(index: int, call: Json) -> list[Json]:
    added, done = ({"type": f"response.output_item.{step}", "output_index": index} for step in ("added", "done"))
    if call["type"] != "function_call":
        return [{**added, "item": call}, {**done, "item": call}]
    place, arguments = {"output_index": index, "item_id": call.get("id")}, call["arguments"]
    return [
        {**added, "item": {**call, "arguments": ""}},
        {"type": "response.function_call_arguments.delta", **place, "delta": arguments},
        {"type": "response.function_call_arguments.done", **place, "name": call["name"], "arguments": arguments},
        {**done, "item": call},
    ]
