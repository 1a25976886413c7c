"""Tool calls, tool results and attached documents, as each provider writes them."""

from typing import Any, NamedTuple

from carnot_guard.conversation.blocks import BREAK, Fields, as_json, fields_of, own_text

_CALLS = ("tool_use", "tool_call", "function_call", "custom_tool_call")
_HOSTED_CALLS = ("server_tool_use", "mcp_tool_use", "server_tool_call")
_CALL_KEYS = ("toolUse", "functionCall", "function_call")
_RESULT_KEYS = ("toolResult", "functionResponse", "function_response", "codeExecutionResult", "code_execution_result")
_RESULT_TYPES = ("tool_result", "_call_output", "code_execution_result", "mcp_call", "code_interpreter_call")
_DOCUMENT_TYPES = ("document", "search_result", "text-plain")
_DOCUMENT_KEYS = ("document", "searchResult")
_PAYLOADS = ("stdout", "output", "outputs", "logs", "code_execution_result", "content", "source", "text")


class Call(NamedTuple):
    id: str
    """The call's id, or the tool's name where the provider gives none."""
    written: str
    """The tool's name and its JSON arguments."""
    is_hosted: bool = False
    """The provider runs the tool itself, within the turn."""


class Result(NamedTuple):
    call_id: str
    text: str


def read_call(call: Fields, *, is_hosted: bool = False) -> Call:
    function = fields_of(call.get("function") or call.get("custom") or call)
    name = str(function.get("name"))
    arguments = _first(function, "arguments", "args", "input") or {}
    return Call(_first(call, "call_id", "toolUseId", "id") or name, f"{name} {as_json(arguments)}", is_hosted)


def call_in(block: Fields) -> Call | None:
    if (kind := block.get("type")) in _CALLS + _HOSTED_CALLS:
        return read_call(block, is_hosted=kind in _HOSTED_CALLS)
    return read_call(fields_of(call)) if (call := _first(block, *_CALL_KEYS)) else None


def result_in(block: Fields) -> Result | None:
    is_result = str(block.get("type")).endswith(_RESULT_TYPES)
    result = block if is_result else fields_of(_first(block, *_RESULT_KEYS))
    if not result:
        return None
    call_id = _first(result, "tool_use_id", "tool_call_id", "call_id", "toolUseId", "id", "name") or ""
    if (response := result.get("response")) is None:
        return Result(call_id, _payload(result))
    # Gemini takes only an object, so a tool's text comes wrapped in one.
    values = list(fields_of(response).values())
    return Result(call_id, values[0] if len(values) == 1 and isinstance(values[0], str) else as_json(response))


def document_in(block: Fields) -> str:
    """The text of an attached document. A file or an image has none."""
    return _payload(block if block.get("type") in _DOCUMENT_TYPES else fields_of(_first(block, *_DOCUMENT_KEYS)))


def result_text(content: Any) -> str:
    """A tool's output as text. Data is written as JSON, and each block stands apart."""
    if not isinstance(content, list | tuple):
        return "" if content is None else as_json(content)
    if content and not any(map(_is_block, content)):
        return as_json(content)
    return BREAK.join(filter(None, map(_block_text, content)))


def _is_block(item: Any) -> bool:
    fields = fields_of(item)
    return isinstance(item, str) or any(key in fields for key in ("type", "text", "json", "image", *_DOCUMENT_KEYS))


def _block_text(block: Any) -> str:
    if isinstance(block, str):
        return block
    fields = fields_of(block)
    if "json" in fields:
        return as_json(fields["json"])
    return own_text(fields) or fields.get("logs") or document_in(fields)


def _payload(holder: Fields) -> str:
    """The text inside a result or a document, however deep the provider wraps it."""
    inner = holder.get("data") if holder.get("type") == "text" else _first(holder, *_PAYLOADS)
    if fields := fields_of(inner):
        return _payload(fields) if "type" in fields or "source" in holder else as_json(inner)
    return result_text(holder.get("text") if inner is None else inner)


def _first(fields: Fields, *keys: str) -> Any:
    return next((fields[key] for key in keys if fields.get(key) is not None), None)
