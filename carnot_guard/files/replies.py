"""The turns that a row's response column holds: text, messages, an API's whole reply, or a chain's outputs."""

from typing import Any

from carnot_guard.conversation import Turn, read_turns
from carnot_guard.files.columns import first_of
from carnot_guard.files.packed import messages_in, unpacked
from carnot_guard.files.prompts import USUAL, unnamed
from carnot_guard.files.rows import dig, to_cells

_ENVELOPES: tuple[tuple[str | int, ...], ...] = (
    ("choices", 0, "message"),  # Chat Completions
    ("choices", 0, "text"),
    ("candidates", 0, "content"),  # Gemini
    ("generations", 0, 0, "message"),  # LangChain's model runs
    ("generations", 0, 0, "text"),
    ("generations", 0, "message"),
    ("generations", 0, "text"),
    ("messages",),  # LangGraph's state
)
_FIELDS = [*USUAL.responses, "message", "content", "result", "text"]


def unpacked_reply(value: Any, *, expects_object: bool) -> Any:
    """A model may answer in JSON, so a cell is unpacked only if it is plainly a wrapper, or one is expected."""
    data = unpacked(value)
    if isinstance(data, str) or data is value:
        return data
    is_wrapper = messages_in(data) or messages_in(_enclosed(data)) or messages_in(dig(data, "output"))
    is_expected = expects_object and isinstance(data, dict) and (_enclosed(data) or first_of(_FIELDS, to_cells(data)))
    return data if is_wrapper or is_expected else value


def read_reply(value: Any) -> list[Turn]:
    if isinstance(value, str):
        return [Turn("assistant", value)]
    if value is None:
        raise ValueError("the response is missing")
    if messages := messages_in(value):
        return read_turns(list(map(_with_role, messages)))
    if not isinstance(value, dict):
        return read_turns([("assistant", value)])
    if (enclosed := _enclosed(value)) is not None:
        return read_reply(enclosed)
    cells = to_cells(value)
    key = first_of(_FIELDS, cells)
    if key == "content" or "parts" in value:  # A message that leaves out its role
        return read_turns([{**value, "role": "assistant"}])
    if key is None:
        raise unnamed("response")
    return read_reply(cells[key])


def _with_role(item: Any) -> Any:
    return {"role": "assistant", **item} if dig(item, "type") == "message" else item


def _enclosed(value: Any) -> Any:
    return next((found for path in _ENVELOPES if (found := dig(value, *path)) is not None), None)
