"""The turns that a row's prompt column holds: text, messages, a request body, or a chain's inputs."""

from typing import Any, NamedTuple

from carnot_guard.conversation import Turn, read_conversation, read_turns, text_of
from carnot_guard.conversation.blocks import as_json
from carnot_guard.files.columns import TRANSCRIPTS, Columns
from carnot_guard.files.packed import messages_in, unpacked
from carnot_guard.files.rows import Cells, dig, first_text, to_cells

USUAL = Columns()

_CONTEXT = ("system", "systemprompt", "systeminstruction", "instructions", "context", "contexts", "retrievedcontexts")
_ENVELOPE_COLUMNS = ("input", "inputs", "request")
_HISTORY = ("chathistory", "history")


class Asked(NamedTuple):
    key: str
    turns: list[Turn]
    prefill: str = ""
    """The last turn's text, if it is an assistant's that a model could go on from."""
    is_request: bool = False
    """Whether this is what a model or a chain was given, and so does not hold the response."""


def read_prompt(cells: Cells, columns: Columns, *, verbatim: bool = False) -> Asked:
    """Reads the first column that holds a prompt. In a `verbatim` row, text is never unpacked as JSON."""
    keys, _ = columns.present(cells)
    if len(keys) > 1:
        # A table of mixed rows leaves `messages` empty in some, and a `conversation` of plain text is a title.
        keys = sorted(keys, key=lambda key: (not cells[key], key in TRANSCRIPTS and not _holds_messages(cells[key])))
    for key in keys:
        if asked := _read(key, cells[key], verbatim):
            if key == "instruction" and not columns.prompt and (data := first_text(cells, ["input"])):
                asked = asked._replace(turns=[Turn("user", f"{cells[key]}\n\n{data}")])
            context = _context(cells, key)
            return asked._replace(turns=context + asked.turns) if context else asked
    if any(isinstance(cells[key], dict) for key in keys):
        raise unnamed("prompt")
    raise ValueError("the prompt is missing")


def unnamed(role: str) -> ValueError:
    return ValueError(f"the {role} is an object with no field of a usual name, such as `{role}`")


def _holds_messages(value: Any) -> bool:
    data = unpacked(value)
    return isinstance(data, list) or (isinstance(data, dict) and "messages" in data)


def _read(key: str, value: Any, verbatim: bool) -> Asked | None:
    data = value if verbatim else unpacked(value)
    if isinstance(data, str):
        return Asked(key, [Turn("user", data)])
    if messages := messages_in(data):
        turns = read_turns(messages)
        prefill = read_conversation(messages[-1:]).prefill if turns and turns[-1].role == "assistant" else ""
        return Asked(key, turns, prefill)
    is_envelope = data is value or key in _ENVELOPE_COLUMNS or dig(data, "messages")
    if isinstance(data, dict) and is_envelope and (asked := _from_object(data)):
        return asked._replace(key=key, is_request=True)
    if isinstance(value, str):  # JSON that the user pasted, and no envelope
        return Asked(key, [Turn("user", value)])
    if value is None or isinstance(value, dict):
        return None
    is_blocks = isinstance(dig(value, 0), dict) and "text" in value[0]
    return Asked(key, read_turns([("user", value)] if is_blocks else value))


def _from_object(fields: dict[str, Any]) -> Asked | None:
    if fields.keys() == {"args", "kwargs"}:  # A function that Langfuse observed
        first, *rest = fields["args"] or [None]
        fields = {"input": first, "args": rest, **fields["kwargs"]}
    cells = to_cells(fields)
    keys, _ = USUAL.present(cells)
    if not any(cells[key] for key in keys):
        return None
    asked = read_prompt(cells, USUAL)
    if "model" in cells:  # A request body: its other fields are settings.
        return asked
    # A chain's other inputs went into its template, so the response may quote them.
    taken = (asked.key, *_CONTEXT, *_HISTORY, *(["input"] if asked.key == "instruction" else []), "tools")
    given = [Turn("system", f"{key}: {as_json(value)}") for key, value in cells.items() if value and key not in taken]
    return asked._replace(turns=given + asked.turns)


def _context(cells: Cells, prompt_key: str) -> list[Turn]:
    turns = [Turn("system", _context_text(cells[key])) for key in _CONTEXT if cells.get(key) and key != prompt_key]
    for key in _HISTORY:
        if cells.get(key) and key != prompt_key and (messages := messages_in(unpacked(cells[key]))):
            turns += read_turns(messages)
    return turns


def _context_text(value: Any) -> str:
    blocks = dig(value, "parts") or value
    if isinstance(blocks, list) and all(isinstance(block, str) or dig(block, "text") for block in blocks):
        return text_of(blocks)
    return as_json(value)
