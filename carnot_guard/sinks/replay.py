"""A conversation as plain messages, which read back as the same conversation."""

from typing import Any

from carnot_guard.conversation import Conversation, Turn


def as_messages(conversation: Conversation) -> tuple[dict[str, Any], ...]:
    """OpenAI-style messages. They hold what judging reads: no images, reasoning or provider metadata."""
    asked = (Turn("user", conversation.question),) if conversation.question or conversation.after else ()
    messages: list[dict[str, Any]] = []
    for number, turn in enumerate(conversation.before + asked + conversation.after):
        message: dict[str, Any] = {"role": turn.role, "content": turn.text}
        if turn.call:
            name, _, arguments = turn.call.partition(" ")
            message["tool_call_id"] = f"call_{number}"
            message["tool_calls"] = [{"id": f"call_{number}", "function": {"name": name, "arguments": arguments}}]
        elif turn.calls_tools:
            message["tool_calls"] = [{"id": f"call_{number}"}]
        elif turn.role == "assistant":
            message["finish_reason"] = "stop"  # or else, at the end, it would read back as a prefill
        messages.append(message)
    if conversation.prefill:
        messages.append({"role": "assistant", "content": conversation.prefill})
    return tuple(messages)
