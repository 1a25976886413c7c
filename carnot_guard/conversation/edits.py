"""Changes to the text of a message, made in the blocks that hold it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from carnot_guard.conversation.blocks import Path, fields_of, passages_of
from carnot_guard.results import Fix

_OFFSETS = ("start_index", "end_index", "index")


class Edit(NamedTuple):
    """Puts `text` in place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str


def as_edits(fixes: Sequence[Fix]) -> list[Edit]:
    return [Edit(*fix.span, fix.corrected) for fix in fixes]


def with_edits(content: Any, edits: Sequence[Edit]) -> Any:
    """A copy of the content with the edits made. They are in order, and their offsets are those of `text_of`.

    The offsets in an edited block's `annotations` move with its text. Blocks are dicts or pydantic objects, and
    a whole message can stand for one: `with_edits([message], edits)[0]`.
    """
    for path, start, text in passages_of(content):
        end = start + len(text)
        # An edit that crosses blocks is written in the first, and only cuts from the others.
        own = [
            Edit(max(edit.start - start, 0), min(edit.end, end) - start, edit.text if edit.start >= start else "")
            for edit in edits
            if edit.start < end and (edit.end > start or edit.start == start)
        ]
        if own:
            content = _edited_at(content, path, own)
    return content


def _moved(offset: int, edits: Sequence[Edit]) -> int:
    """Where a place in a text is once the edits are made."""
    shift = 0
    for start, end, text in edits:
        if start < offset:
            shift += len(text) - (end - start) if end <= offset else min(start + len(text) - offset, 0)
    return offset + shift


def moved_citations(annotations: Sequence[Any], edits: Sequence[Edit]) -> list[Any]:
    """A block's annotations, once the edits are made. The edits' offsets are within that block."""
    return [_moved_note(note, edits) for note in annotations]


def _edited_at(value: Any, path: Path, edits: Sequence[Edit]) -> Any:
    if not path:
        for start, end, text in reversed(edits):
            value = value[:start] + text + value[end:]
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return [*value[:step], _edited_at(value[step], rest, edits), *value[step + 1 :]]
    fields = fields_of(value)
    changes = {step: _edited_at(fields[step], rest, edits)}
    if not rest and fields.get("annotations"):
        changes["annotations"] = moved_citations(fields["annotations"], edits)
    return _updated(value, changes)


def _moved_note(note: Any, edits: Sequence[Edit]) -> Any:
    fields = fields_of(note)
    changes: dict[str, Any] = {key: _moved(fields[key], edits) for key in _OFFSETS if isinstance(fields.get(key), int)}
    if fields.get("url_citation"):  # Chat Completions nests the offsets.
        changes["url_citation"] = _moved_note(fields["url_citation"], edits)
    return _updated(note, changes)


def _updated(value: Any, changes: dict[str, Any]) -> Any:
    return {**value, **changes} if isinstance(value, Mapping) else value.model_copy(update=changes)
