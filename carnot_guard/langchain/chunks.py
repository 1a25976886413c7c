"""The pieces of a stream: message chunks, strings, or either under one key, as `assign` and maps stream them."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage

from carnot_guard.conversation.blocks import own_text
from carnot_guard.langchain.messages import with_report
from carnot_guard.policy.steps import Report

FORMAT_KEYS = ("model_provider", "output_version")
"""The metadata that tells LangChain how to read a chunk's blocks. It merges these without repeating them."""


def blocks_in(chunk: Any) -> Sequence[Any] | None:
    """A piece's content as a list of blocks, or None if the piece is data."""
    if isinstance(chunk, dict) and len(chunk) == 1:
        return blocks_in(*chunk.values())
    content = chunk.content if isinstance(chunk, BaseMessage) else chunk
    if isinstance(content, str):
        return [content] if content else []
    return content if isinstance(chunk, BaseMessage) else None


def is_plain_text(chunk: Any) -> bool:
    """Whether a piece adds a string to a message that goes on, and does no more. Nearly all do."""
    is_text = type(chunk) is AIMessageChunk and isinstance(chunk.content, str)
    return is_text and not chunk.tool_call_chunks and chunk.chunk_position != "last"


def is_data(chunk: Any) -> bool:
    return blocks_in(chunk) is None or bool(getattr(chunk, "tool_call_chunks", None))


def is_last(chunk: Any) -> bool:
    """Whether a piece ends its message. A model that cannot stream sends the whole message as one piece."""
    return isinstance(chunk, AIMessage) and getattr(chunk, "chunk_position", "last") == "last"


def one_block_each(chunk: Any) -> list[Any]:
    """A chunk of several blocks as several chunks. The last keeps the tool calls, the usage and the metadata."""
    if not isinstance(chunk, AIMessageChunk) or isinstance(chunk.content, str) or len(chunk.content) < 2:
        return [chunk]
    *leading, last = chunk.content
    return [*(_bare(chunk, [block]) for block in leading), chunk.model_copy(update={"content": [last]})]


def with_text(chunk: Any, text: str, *, alone: bool = False) -> Any:
    """A piece of at most one block, with other text. `alone` leaves out all else that the piece holds."""
    if isinstance(chunk, str):
        return text
    if isinstance(chunk, dict):
        return type(chunk)({key: with_text(value, text, alone=alone) for key, value in chunk.items()})
    content: Any = text
    if isinstance(chunk.content, list) and chunk.content and isinstance(block := chunk.content[0], dict):
        kept = {key: block[key] for key in ("type", "index") if key in block} if alone else block
        content = [{**kept, "text": text}]
    return _bare(chunk, content) if alone else chunk.model_copy(update={"content": content})


def has_text(chunk: Any) -> bool:
    return any(isinstance(block, str) or own_text(block) for block in blocks_in(chunk) or ())


def as_chunk(message: BaseMessage) -> AIMessageChunk:
    """A whole message as the one chunk of its stream."""
    return AIMessageChunk(**{**dict(message), "type": "AIMessageChunk", "chunk_position": "last"})


def merged(chunks: list[Any]) -> Any:
    """As LangChain merges a stream: by addition, or by keeping the last piece if they do not add."""
    if len(chunks) < 2:
        return chunks[0] if chunks else None
    if all(isinstance(chunk, str) for chunk in chunks):
        return "".join(chunks)
    try:
        return chunks[0] + chunks[1:] if isinstance(chunks[0], AIMessageChunk) else sum(chunks[1:], chunks[0])
    except TypeError:
        return chunks[-1]


def ending_in_report(rest: Sequence[Any], report: Report | None) -> list[Any]:
    """The report goes on the last piece and on no other, as chunks merge by concatenation."""
    return [*rest[:-1], *(with_report(piece, report) for piece in rest[-1:])]


def _bare(chunk: BaseMessage, content: Any) -> AIMessageChunk:
    metadata = {key: value for key, value in chunk.response_metadata.items() if key in FORMAT_KEYS}
    return AIMessageChunk(content=content, id=chunk.id, response_metadata=metadata)
