"""OpenAI's Chat Completions, which vLLM, Ollama and most gateways also speak."""

from collections.abc import Sequence
from typing import Any

from carnot_guard.clients.protocols.base import Delta, Json, Protocol, Traits
from carnot_guard.conversation import Edit, text_of, with_edits

_ENVELOPE = ("id", "created", "model", "system_fingerprint", "service_tier")


class ChatCompletions(Protocol):
    path = "/chat/completions"
    token_counts = ("prompt_tokens", "completion_tokens")

    def traits(self, request: Json) -> Traits:
        kind = (request.get("response_format") or {}).get("type", "text")
        return Traits(is_structured=kind != "text", choices=request.get("n") or 1)

    def content(self, reply: Json) -> Any:
        return _message(reply).get("content")

    def tool_calls(self, reply: Json) -> str | None:
        message = _message(reply)
        calls = [call.get("function") or call.get("custom") or {} for call in message.get("tool_calls") or ()]
        calls += filter(None, [message.get("function_call")])
        return "\n".join(str(call.get("arguments") or call.get("input") or "") for call in calls) if calls else None

    def edited(self, reply: Json, edits: Sequence[Edit]) -> Json:
        message = _message(reply)
        if isinstance(message["content"], str):
            # As a block, so that the offsets of the citations move too.
            (block,) = with_edits([{"text": message["content"], "annotations": message.get("annotations")}], edits)
            changes = {"content": block["text"]}
            if block["annotations"]:
                changes["annotations"] = block["annotations"]
        else:
            changes = {"content": with_edits(message["content"], edits)}
        return {**reply, "choices": [{**_choice(reply), "message": message | changes, "logprobs": None}]}

    def replaced(self, reply: Json, text: str) -> Json:
        message = {"role": "assistant", "content": text}
        return {**reply, "choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}

    def split(self, event: Json) -> list[Json]:
        delta = _delta(event)
        if not (delta.get("role") and delta.get("content")):
            return [event]
        rest = {key: value for key, value in delta.items() if key != "role"}
        opening = _chunk(event, {"role": delta["role"], "content": ""})
        return [opening, {**event, "choices": [{**_choice(event), "delta": rest}]}]

    def delta(self, event: Json) -> Delta:
        if event.get("error"):
            return Delta(kind="error")
        choice = _choice(event)
        delta = choice.get("delta") or {}
        text = text_of(delta.get("content"))
        if choice.get("finish_reason"):
            return Delta(text, kind="end")
        return Delta(text, kind="tool call" if delta.get("tool_calls") or delta.get("function_call") else "content")

    def with_text(self, event: Json, text: str, *, ends: bool) -> Json:
        if not ends:
            return _chunk(event, {"content": text})
        return {**event, "choices": [{**_choice(event), "delta": {**_delta(event), "content": text}, "logprobs": None}]}

    def assembled(self, events: Sequence[Json], text: str) -> Json:
        calls: dict[int, Json] = {}
        message: Json = {"role": "assistant", "content": text}
        reply: Json = {"object": "chat.completion"}
        for key in (*_ENVELOPE, "usage"):
            if last := next((event for event in reversed(events) if event.get(key)), None):
                reply[key] = last[key]
        reason = None
        for choice in map(_choice, events):
            reason, delta = choice.get("finish_reason") or reason, choice.get("delta") or {}
            for piece in delta.get("tool_calls") or ():
                _add(calls.setdefault(piece.get("index", len(calls)), {}), piece)
            if piece := delta.get("function_call"):
                _add(message.setdefault("function_call", {}), piece)
        message |= {"tool_calls": list(calls.values())} if calls else {}
        return {**reply, "choices": [{"index": 0, "message": message, "finish_reason": reason}]}

    def opening(self, reply: Json) -> list[Json]:
        return [_chunk(reply, {"role": "assistant", "content": ""})]

    def closing(self, sent: Sequence[Json], text: str, reply: Json) -> list[Json]:
        calls = {key: value for key, value in _message(reply).items() if key in ("tool_calls", "function_call")}
        events = [_chunk(sent[-1], delta) for delta in ({"content": text}, calls) if delta]
        events.append(_chunk(sent[-1], {}, _choice(reply).get("finish_reason") or "stop"))
        if reply.get("usage"):
            events.append({**_chunk(sent[-1], {}), "choices": [], "usage": reply["usage"]})
        return events

    def signed(self, events: Sequence[Json], added: Json) -> list[Json]:
        """The report rides on the last chunk, and the usage where the provider put its own."""
        usage = {key: value for key, value in added.items() if key == "usage"}
        signed = [event | usage if event.get("usage") else event for event in events]
        return [*signed[:-1], *(last | {key: added[key] for key in added.keys() - usage} for last in signed[-1:])]


def _choice(reply: Json) -> Json:
    choices: list[Json] | None = reply.get("choices")
    return choices[0] if choices else {}


def _message(reply: Json) -> Json:
    return _choice(reply).get("message") or {}


def _delta(event: Json) -> Json:
    return _choice(event).get("delta") or {}


def _chunk(like: Json, delta: Json, reason: str | None = None) -> Json:
    envelope = {key: like[key] for key in _ENVELOPE if key in like}
    choice = {"index": 0, "delta": delta, "finish_reason": reason}
    return {**envelope, "object": "chat.completion.chunk", "choices": [choice]}


def _add(whole: Json, piece: Json) -> None:
    for key, value in piece.items():
        if isinstance(value, dict):
            _add(whole.setdefault(key, {}), value)
        elif key in ("arguments", "input"):
            whole[key] = whole.get(key, "") + (value or "")
        elif value not in (None, ""):
            whole[key] = value
