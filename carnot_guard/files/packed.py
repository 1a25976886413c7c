"""Messages and objects that an export wrote into a cell as text."""

import ast
import re
from contextlib import suppress
from typing import Any

from carnot_guard.files.rows import JSON

_JSON_START = re.compile(r'\s*(?:[\[\s]*\{\s*"|\[\s*\[\s*"|"[^\\]*\\[nu"])')
_PYTHON_START = re.compile(r"\[*\{'|\[\('")
_MESSAGE_TYPES = ("human", "ai", "system", "tool", "message", "reasoning", "function_call", "constructor")
_SPEAKERS = ("user", "human", "system", "developer", "assistant", "ai", "model", "gpt", "tool", "function")


def unpacked(value: Any) -> Any:
    """The data that a text spells, as JSON or as pandas saves a list. Any other value is returned as it is."""
    if isinstance(value, str):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if _JSON_START.match(value):
                return JSON.decode(value)
            if _PYTHON_START.match(value):
                return ast.literal_eval(value)  # Only literals are read, and nothing is run.
    return value


def is_message(value: Any) -> bool:
    """Whether a value is a message, and not a record that has a `role` or a `type` of its own."""
    if isinstance(value, list | tuple):
        return len(value) == 2 and value[0] in _SPEAKERS
    if not isinstance(value, dict):
        return False
    has_speaker = str(value.get("role") or value.get("from")).lower() in _SPEAKERS
    has_content = any(key in value for key in ("content", "parts", "value", "tool_calls"))
    is_typed = value.get("type") in _MESSAGE_TYPES and any(
        key in value for key in ("content", "data", "kwargs", "summary", "arguments")
    )
    return is_typed or (has_speaker and has_content)


def messages_in(value: Any) -> list[Any] | None:
    """A message or a list of them, as a list. LangChain wraps a model's input in a batch of one."""
    if is_message(value):
        return [value]
    if not isinstance(value, list) or not value:
        return None
    if is_message(value[0]) or is_message(value[-1]):
        return value
    return messages_in(value[0]) if len(value) == 1 else None
