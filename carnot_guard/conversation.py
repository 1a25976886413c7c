"""A prompt in any of its shapes, as plain turns of text."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

Prompt = str | Sequence[Any]
"""A string, or a conversation of LangChain messages, OpenAI-style dicts or (role, content) pairs."""

Role = Literal["system", "user", "assistant", "tool"]

_ROLES: dict[str, Role] = {
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "ai": "assistant",
    "model": "assistant",
    "aimessagechunk": "assistant",
    "humanmessagechunk": "user",
    "tool": "tool",
    "function": "tool",
}
_TEXT_BLOCKS = ("text", "input_text", "output_text")


class Turn(NamedTuple):
    role: Role
    text: str
    call: str = ""
    """For a tool result: the name and JSON arguments of the call that it answers."""


class Conversation(NamedTuple):
    """The last user turn, with what came before it and the tool traffic that followed it."""

    question: str
    before: tuple[Turn, ...] = ()
    after: tuple[Turn, ...] = ()

    @property
    def size(self) -> int:
        return len(self.question) + sum(len(turn.text) for turn in self.before + self.after)


def read_conversation(prompt: Prompt) -> Conversation:
    if isinstance(prompt, str):
        return Conversation(prompt)
    if isinstance(prompt, Conversation):
        return prompt
    if isinstance(prompt, bytes) or not isinstance(prompt, Sequence):
        raise TypeError(f"prompt must be a string or a list of messages, not {type(prompt).__name__}")
    calls: dict[str, str] = {}
    turns = [_turn(message, calls) for message in prompt]
    for last in reversed(range(len(turns))):
        if turns[last].role == "user":
            return Conversation(turns[last].text, tuple(turns[:last]), tuple(turns[last + 1 :]))
    return Conversation("", tuple(turns))


def text_of(content: Any) -> str:
    """The text blocks of a message's content. Reasoning, images and tool calls are not text."""
    if content is None or isinstance(content, str):
        return content or ""
    if not isinstance(content, list | tuple):
        raise TypeError(f"a message's content must be a string or a list of blocks, not {type(content).__name__}")
    return "".join(
        block if isinstance(block, str) else block.get("text") or ""
        for block in content
        if isinstance(block, str) or (isinstance(block, Mapping) and block.get("type") in _TEXT_BLOCKS)
    )


def _turn(message: Any, calls: dict[str, str]) -> Turn:
    fields = _fields(message)
    for call in fields.get("tool_calls") or ():
        function = call.get("function") or call
        arguments = function.get("arguments") or json.dumps(function.get("args", {}), default=str)
        calls[call.get("id")] = f"{function.get('name')} {arguments}"
    role = _ROLES.get(str(fields.get("role") or fields.get("type")).lower(), "system")
    answered = calls.get(fields.get("tool_call_id", ""), "") if role == "tool" else ""
    return Turn(role, text_of(fields.get("content")), answered)


def _fields(message: Any) -> Mapping[str, Any]:
    if isinstance(message, str):
        return {"role": "user", "content": message}
    if isinstance(message, tuple | list) and len(message) == 2:
        return {"role": message[0], "content": message[1]}
    fields = message if isinstance(message, Mapping) else getattr(message, "__dict__", {})
    if "role" not in fields and "type" not in fields:
        raise TypeError(f"a message needs a role and a content, and this {type(message).__name__} has no role")
    return fields
