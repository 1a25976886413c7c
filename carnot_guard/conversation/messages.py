"""A list of messages as turns."""

from collections.abc import Iterator, Sequence
from typing import Any

from carnot_guard.conversation.blocks import BREAK, Fields, fields_of, text_of
from carnot_guard.conversation.tools import Call, call_in, document_in, read_call, result_in, result_text
from carnot_guard.conversation.turns import Conversation, Prompt, Role, Turn

_ROLES: dict[str, Role] = {
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "ai": "assistant",
    "model": "assistant",
    "gpt": "assistant",
    "tool": "tool",
    "function": "tool",
}
_PLAIN_ROLES: dict[str, Role] = {"system": "system", **{name: role for name, role in _ROLES.items() if role != "tool"}}
_ENDED = ("stop", "end_turn", "completed")


def read_conversation(prompt: Prompt) -> Conversation:
    """The conversation that a response answers. An assistant's turn at its end is the start of that response."""
    if isinstance(prompt, str):
        return Conversation(prompt)
    if isinstance(prompt, Conversation):
        return prompt
    turns = read_turns(prompt)
    if turns and turns[-1].role == "assistant" and not turns[-1].calls_tools and not _has_ended(_fields(prompt[-1])):
        return Conversation.of(turns[:-1], prefill=turns[-1].text)
    return Conversation.of(turns)


def read_turns(prompt: Prompt) -> list[Turn]:
    """Every turn, in order. Each tool result and each attached document is a turn of its own."""
    if isinstance(prompt, str):
        return [Turn("user", prompt)]
    if isinstance(prompt, bytes) or not isinstance(prompt, Sequence):
        raise TypeError(f"prompt must be a string or a list of messages, not {type(prompt).__name__}")
    calls: dict[str, str] = {}
    turns: list[Turn] = []
    for message in map(_fields, prompt):
        if plain := _plain_turn(message):
            turns.append(plain)
            continue
        for turn in _turns(message, calls):
            if turns and turn.role == turns[-1].role == "assistant" and _is_output_item(message):
                earlier = turns.pop()
                turn = turn._replace(text=BREAK.join(filter(None, (earlier.text, turn.text))))
            turns.append(turn)
    return turns


def _plain_turn(message: Fields) -> Turn | None:
    """The turn of a message that is a text and no more, as most are."""
    text, kind = message.get("content"), message.get("type")
    if not text or not isinstance(text, str) or message.get("tool_calls") or message.get("function_call"):
        return None
    role = _PLAIN_ROLES.get(str(message.get("role") or kind))
    return Turn(role, text) if role and (kind is None or str(kind) in _PLAIN_ROLES) else None


def _turns(message: Fields, calls: dict[str, str]) -> Iterator[Turn]:
    role = _role(message)
    content = message.get("content", message.get("parts"))
    if message.get("type") == "reasoning":
        return
    if role == "system" and not message.get("role") and (call_in(message) or result_in(message)):
        role, content = "assistant" if call_in(message) else "user", [message]  # An item of the Responses API
    blocks = list(map(fields_of, content)) if isinstance(content, list | tuple) else []
    made = [*filter(None, map(call_in, blocks)), *_listed_calls(message)]
    calls.update((call.id, call.written) for call in made)
    results = list(filter(None, map(result_in, blocks)))
    yield from (Turn("tool", result.text, calls.get(result.call_id, "")) for result in results)
    if role == "tool":
        if not results:
            yield Turn(
                role, result_text(content), calls.get(message.get("tool_call_id") or message.get("name", ""), "")
            )
        return
    yield from (Turn("system", document) for document in map(document_in, blocks) if document)
    text = text_of(content)
    if role == "assistant":
        answered = {result.call_id for result in results}
        yield Turn(role, text, calls_tools=any(call.id not in answered for call in made))
    elif text or (role == "user" and not results):
        yield Turn(role, text)


def _listed_calls(message: Fields) -> list[Call]:
    listed = [fields_of(call) for call in (*(message.get("tool_calls") or ()), message.get("function_call")) if call]
    if not all(listed):
        raise TypeError("the messages are not in a known shape: a tool call must be an object")
    return list(map(read_call, listed))


def _role(message: Fields) -> Role:
    name = str(message.get("role") or message.get("type")).strip().lower()
    return _ROLES.get(name.removesuffix("chunk").removesuffix("message"), "system")


def _is_output_item(message: Fields) -> bool:
    """The Responses API writes one turn as several items."""
    return message.get("type") in ("message", "function_call", "custom_tool_call")


def _has_ended(message: Fields) -> bool:
    """Whether a model finished this message, as when one agent speaks after another. Nothing goes on from it."""
    metadata = message.get("response_metadata") or message
    keys = ("finish_reason", "stop_reason", "stopReason", "done_reason", "status")
    return any(str(metadata.get(key)).lower() in _ENDED for key in keys)


def _fields(message: Any) -> Fields:
    if isinstance(message, str):
        return {"role": "user", "content": message}
    if isinstance(message, tuple | list) and len(message) == 2:
        return {"role": message[0], "content": message[1]}
    fields = fields_of(message)
    if fields.get("type") == "constructor":  # LangChain's `dumpd`
        return {"type": fields["id"][-1], **fields["kwargs"]}
    if isinstance(fields.get("data"), dict):  # LangChain's `messages_to_dict`
        return {"type": fields.get("type"), **fields["data"]}
    if "from" in fields:  # ShareGPT
        return {"role": fields["from"], "content": fields.get("value")}
    if "parts" in fields and not fields.get("role"):  # Gemini's default
        return {**fields, "role": "user"}
    if "role" not in fields and "type" not in fields:
        raise TypeError(f"a message needs a role and a content, and this {type(message).__name__} has no role")
    return fields
