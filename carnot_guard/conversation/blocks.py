"""The text of a message's content blocks, and where each block stands in it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

Fields = Mapping[str, Any]
Path = tuple[int | str, ...]

BREAK = "\n\n"
_TEXT_TYPES = ("text", "input_text", "output_text", None)  # Gemini's and Bedrock's blocks have no type


class Passage(NamedTuple):
    """One block's text. `path` is the indexes and keys that lead to it, and `start` its place in `text_of`."""

    path: Path
    start: int
    text: str


def text_of(content: Any) -> str:
    """The text of a string, a list of blocks, or a list of output items. Reasoning and tool calls are not text."""
    if content is None or isinstance(content, str):
        return content or ""
    parts, end = [], 0
    for passage in passages_of(content):
        parts += [BREAK if passage.start > end else "", passage.text]
        end = passage.start + len(passage.text)
    return "".join(parts)


def passages_of(content: Any) -> list[Passage]:
    """The blocks that hold text, in order. A blank line stands between two that do not run on."""
    if content is None or isinstance(content, str):
        return [Passage((), 0, content)] if content else []
    if not isinstance(content, list | tuple):
        raise TypeError(f"a message's content must be a string or a list of blocks, not {type(content).__name__}")
    passages: list[Passage] = []
    end, is_adjacent, was_cited = 0, False, False
    for path, text, cited in _texts(content, ()):
        if text is None:
            is_adjacent = False
        elif text:
            # A bare string beside a block is what LangChain's merging of a stream leaves.
            is_cut = bool(passages) and isinstance(path[-1], int) != isinstance(passages[-1].path[-1], int)
            if passages and not (is_adjacent and (is_cut or runs_on(passages[-1].text, cited=cited or was_cited))):
                end += len(BREAK)
            passages.append(Passage(path, end, text))
            end, is_adjacent, was_cited = end + len(text), True, cited
    return passages


def runs_on(before: str, *, cited: bool) -> bool:
    """Whether the next block goes on with the same sentence. Providers cut a sentence at each end of a citation."""
    return cited or (before.endswith(" ") and not before.rstrip(" ")[-1:].isdigit())


def is_cited(block: Fields) -> bool:
    """Whether a citation covers the whole block. One with offsets, as OpenAI's have, does not cut the text."""
    if block.get("citations"):
        return True
    notes = block.get("annotations")
    return any(n.get("type") == "citation" and "end_index" not in n for n in map(fields_of, notes)) if notes else False


def own_text(block: Fields) -> str | None:
    """The text of a text block, or None for a block of another kind."""
    text = block.get("text")
    return text if isinstance(text, str) and block.get("type") in _TEXT_TYPES and not block.get("thought") else None


def fields_of(value: Any) -> Fields:
    """A dict, or the attributes of an SDK's object."""
    return value if isinstance(value, (dict, Mapping)) else getattr(value, "__dict__", {})


def as_json(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _texts(blocks: Sequence[Any], at: Path) -> Iterator[tuple[Path, str | None, bool]]:
    """Each block's path, its text if it is a text block, and whether it is cited."""
    for index, block in enumerate(blocks):
        fields, path = fields_of(block), (*at, index)
        if isinstance(block, str):
            yield path, block, False
        elif "citationsContent" in fields:  # Bedrock
            cited = _texts(fields["citationsContent"].get("content") or (), (*path, "citationsContent", "content"))
            yield from ((inner, text, True) for inner, text, _ in cited)
        elif not at and (fields.get("type") == "message" or "role" in fields):
            yield path, None, False
            if isinstance(content := fields.get("content"), str):
                yield (*path, "content"), content, False
            else:
                yield from _texts(content or (), (*path, "content"))
        else:
            yield (*path, "text"), own_text(fields), is_cited(fields)
