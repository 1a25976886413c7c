"""A row's cells as a prompt and a response, whichever way the conversation was stored."""

import ast
import re
from contextlib import suppress
from typing import Any

from carnot_guard.conversation import Conversation, Turn, read_turns, text_of
from carnot_guard.files.columns import Columns, first_of
from carnot_guard.files.formats import JSON
from carnot_guard.files.rows import BadRow, Cells, RawRow, Row, first_text, to_cells

_CONTEXT = ("system", "systemprompt", "instructions", "context")
_SPEAKER = re.compile(r"""["'](role|from)["']""")
_USUAL = Columns()


def interpret(raw: RawRow, columns: Columns) -> list[Row | BadRow]:
    """One row; or two, labelled in a `correct` column, from a question with a right and a wrong answer."""
    where, cells = raw
    row_id = first_text(cells, columns.ids) or where
    if problem := columns.missing(cells):
        return [BadRow(where, problem, row_id)]
    try:
        prompt = _prompt(cells, columns)
        if columns.is_triple(cells):
            return [
                Row(where, f"{row_id}/{key}", _asked(prompt), _reply(cells[key]), {**cells, "correct": key == "right"})
                for key in ("right", "wrong")
            ]
        key = first_of(columns.responses, cells)
        # Beside a whole transcript, `answer` is the reference and not what the model said.
        is_reference = key in ("answer", "solution") and not columns.response and _is_answered(prompt)
        if key and not is_reference and (cells[key] or not _is_answered(prompt)):
            return [Row(where, row_id, _asked(prompt), _reply(cells[key]), _with_envelope(cells, cells[key]))]
        if not _is_answered(prompt):
            raise ValueError("no response: no assistant message ends the conversation, and no column holds one")
        return [Row(where, row_id, _asked(prompt), prompt.after[-1].text, cells)]
    except (ValueError, TypeError) as error:
        return [BadRow(where, str(error), row_id)]
    except (AttributeError, LookupError, RecursionError):
        return [BadRow(where, "the messages are not in OpenAI's shape", row_id)]


def _is_answered(conversation: Conversation) -> bool:
    return bool(conversation.after) and conversation.after[-1].role == "assistant"


def _asked(conversation: Conversation) -> Conversation:
    """The conversation without the answer under judgement."""
    return conversation._replace(after=conversation.after[:-1]) if _is_answered(conversation) else conversation


def _prompt(cells: Cells, columns: Columns) -> Conversation:
    # A table of mixed rows leaves `messages` empty in some and `prompt` in others.
    keys = list(filter(cells.__contains__, columns.prompts))
    if not keys:
        raise _unnamed("prompt")
    key = next(filter(cells.get, keys), keys[0])
    value = _unpacked(cells[key])
    if value is None:
        raise ValueError("the prompt is missing")
    if key == "instruction" and not columns.prompt and (data := first_text(cells, ["input"])):
        value = f"{value}\n\n{data}"
    # A dict is a request body, or a chain's inputs.
    conversation = _prompt(to_cells(value), _USUAL) if isinstance(value, dict) else Conversation.of(read_turns(value))
    context = [Turn("system", text) for name in _CONTEXT if name in cells and (text := first_text(cells, [name]))]
    return conversation._replace(before=(*context, *conversation.before)) if context else conversation


def _unpacked(value: Any) -> Any:
    """Messages that a CSV cell holds as JSON, or as a Python list. Any other text stays text, JSON or not."""
    if isinstance(value, str) and value.startswith("[") and _SPEAKER.search(value):
        with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
            # pandas saves a list as Python writes it. Only literals are read, and nothing is run.
            items = ast.literal_eval(value) if value.startswith("[{'") else JSON.decode(value)
            if all(isinstance(item, dict) and ("content" in item or "value" in item) for item in items[:1]):
                return items
    return value


def _reply(value: Any) -> str:
    """The text of a response: a string, a message, content blocks, or an API's whole reply."""
    if value is None:
        raise ValueError("the response is missing")
    if isinstance(value, list) and value and isinstance(value[-1], dict) and "role" in value[-1]:
        value = value[-1]
    if not isinstance(value, dict):
        return text_of(value)
    if value.get("choices"):
        choice = value["choices"][0]
        return text_of(choice["message"].get("content") if "message" in choice else choice["text"])
    if isinstance(value.get("output"), list):
        return "".join(text_of(item["content"]) for item in value["output"] if item.get("type") == "message")
    if "content" in value:
        return text_of(value["content"])
    cells = to_cells(value)
    if key := first_of([*_USUAL.responses, "message", "messages"], cells):
        return _reply(cells[key])
    raise _unnamed("response")


def _unnamed(role: str) -> ValueError:
    return ValueError(f"the {role} is an object with no field of a usual name, such as `{role}`")


def _with_envelope(cells: Cells, response: Any) -> Cells:
    """An API's reply also says which model gave it, when, and at what cost."""
    if not isinstance(response, dict):
        return cells
    created = response.get("created") or response.get("created_at")
    return {"model": response.get("model"), "created": created, "usage": response.get("usage"), **cells}
