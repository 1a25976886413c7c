"""Chunks that follow those of a failed attempt, changed so that the two merge into one valid message."""

from typing import Any

from langchain_core.messages import AIMessageChunk

from carnot_guard.conversation import text_of
from carnot_guard.langchain import chunks

_REASONING = ("reasoning", "thinking", "redacted_thinking", "reasoning_content")


class Sequel:
    """`sent` is the chunks that have gone out. They end within a text block, which the new text continues."""

    def __init__(self, sent: list[AIMessageChunk]) -> None:
        self.opening: AIMessageChunk = chunks.merged(sent)
        self._latest = next(filter(chunks.has_text, reversed(sent)), sent[-1])
        self._indexes = [_index(block) for block in chunks.blocks_in(self.opening) or ()]
        self._open_index = _index(next(iter(chunks.blocks_in(self._latest) or ()), ""))

    @property
    def open_block_size(self) -> int:
        blocks = chunks.blocks_in(self.opening) or ()
        return len(text_of([block for block in blocks if _index(block) == self._open_index]))

    def of_text(self, text: str) -> AIMessageChunk:
        chunk: AIMessageChunk = chunks.with_text(self._latest, text, alone=True)
        return chunk.model_copy(update={"chunk_position": "last"})

    def of_retry(self, retry: list[AIMessageChunk]) -> list[AIMessageChunk]:
        blocks = [block for chunk in retry for block in chunks.blocks_in(chunk) or ()]
        first_text = next((_index(b) for b in blocks if isinstance(b, dict) and b.get("type") == "text"), None)
        return [self._following(chunk, first_text) for chunk in retry]

    def _following(self, chunk: AIMessageChunk, first_text: Any) -> AIMessageChunk:
        # Merging would write a repeated string twice, and would spoil the signature of a reasoning block.
        told = self.opening.response_metadata.keys() - chunks.FORMAT_KEYS
        metadata = {key: value for key, value in chunk.response_metadata.items() if key not in told}
        content = chunk.content
        if isinstance(content, list):
            kept = (block for block in content if isinstance(block, str) or block.get("type") not in _REASONING)
            content = [self._renumbered(block, first_text) for block in kept]
        return chunk.model_copy(update={"id": self.opening.id, "content": content, "response_metadata": metadata})

    def _renumbered(self, block: Any, first_text: Any) -> Any:
        if (index := _index(block)) is None:
            return block
        if index == first_text and self._open_index is not None:
            # With an id, the provider would take the block for the one that it stored.
            return {key: value for key, value in block.items() if key != "id"} | {"index": self._open_index}
        taken = max((each for each in self._indexes if isinstance(each, int)), default=-1)
        return {**block, "index": index + taken + 1 if isinstance(index, int) else f"{index}_again"}


def _index(block: Any) -> Any:
    return block.get("index") if isinstance(block, dict) else None
