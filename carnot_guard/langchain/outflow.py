"""One attempt's chunks on their way to the caller, in step with the text that the gate releases."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AIMessageChunk

from carnot_guard.conversation import Edit, as_edits, moved_citations
from carnot_guard.conversation.blocks import is_cited, own_text
from carnot_guard.conversation.layout import Layout
from carnot_guard.langchain import chunks
from carnot_guard.langchain.messages import with_metadata
from carnot_guard.langchain.witness import ModelCall
from carnot_guard.modes import Mode
from carnot_guard.policy.gate import Gate
from carnot_guard.policy.held import Held, Part
from carnot_guard.results import Fix


class Outflow:
    def __init__(self, gate: Gate, call: ModelCall, mode: Mode) -> None:
        self.gate, self._mode = gate, mode
        self.sent: list[Any] = []
        self._held: Held[Any] = Held(gate)
        self._layout = Layout()
        self._latest: Any = None
        self._response_id: str | None = None
        self._is_mixed = call.has_choices and gate.pace != "at once"
        if self._is_mixed:
            gate.hold()

    def require_one_choice(self) -> None:
        """Raises for a stream of several choices. They run together, so one could pass for a correction of another."""
        if self._is_mixed:
            raise ValueError("a stream with n above 1 runs its choices together: set n=1, and use samples= instead")

    async def admit(self, chunk: Any) -> list[Any]:
        """The pieces that may go out, now that this one has come."""
        self._latest = chunk
        if chunks.is_plain_text(chunk):
            must_trace = self._held.add(chunk, chunk.content, gap=self._layout.add(None, chunk.content))
        else:
            must_trace = self._add_blocks(chunk)
        if must_trace:
            await self.gate.advance(self._mode)
        if not (parts := self._held.take()):
            return []
        released = [self._without_response_id(_piece(part)) for part in parts]
        self.sent += released
        return released

    def rest(self, fixes: Sequence[Fix] = (), *, going_on_from: int = 0) -> list[Any]:
        """All that is still held, with the fixes made. A stream of chunks ends in one, for the report to ride on.

        `going_on_from` is how much text the first block will follow, when it continues an earlier attempt's.
        """
        rest = [_piece(part) for part in self._held.rest(fixes)]
        if not isinstance(latest := self._latest, AIMessageChunk):
            return rest
        if fixes:
            rest = [self._with_citations_moved(piece, as_edits(fixes), going_on_from) for piece in rest]
        empty: Any = "" if isinstance(latest.content, str) else []
        *leading, last = rest or [AIMessageChunk(content=empty, id=latest.id, chunk_position="last")]
        return [*leading, with_metadata(last, {"id": self._response_id}) if self._response_id else last]

    def _add_blocks(self, chunk: Any) -> bool:
        """True if the gate has figures to trace."""
        must_trace = False
        for position, piece in enumerate(chunks.one_block_each(chunk)):
            blocks = chunks.blocks_in(piece)
            gap, text = self._placed(blocks[0], is_new_block=position > 0) if blocks else ("", "")
            waits = chunks.is_last(piece) or (chunks.is_data(piece) and self.gate.pace != "at once")
            must_trace = self._held.add(piece, text, gap=gap, waits=waits)
        return must_trace

    def _placed(self, block: Any, *, is_new_block: bool) -> tuple[str, str]:
        """The separator that comes before a block's text, and that text."""
        if isinstance(block, str):
            return self._layout.add(None, block, is_new_block=is_new_block), block
        index, text = block.get("index"), own_text(block)
        if is_cited(block):
            self._layout.cite(index)
        if text is None and block.get("type") != "text":
            self._layout.interrupt()
        return self._layout.add(index, text or "", is_new_block=is_new_block), text or ""

    def _without_response_id(self, piece: Any) -> Any:
        """The piece without the provider's id, which waits for the last chunk because a retry would have another."""
        if self.gate.pace == "at once" or "id" not in getattr(piece, "response_metadata", ()):
            return piece
        metadata = dict(piece.response_metadata)
        self._response_id = metadata.pop("id")
        return piece.model_copy(update={"response_metadata": metadata})

    def _with_citations_moved(self, piece: Any, edits: list[Edit], going_on_from: int) -> Any:
        block = next(iter(chunks.blocks_in(piece) or ()), None)
        if not isinstance(block, dict) or not block.get("annotations"):
            return piece
        start = self._layout.starts.get(block.get("index"), 0)
        own = [Edit(max(a - start, 0), b - start, text) for a, b, text in edits if b > start or a == start]
        if going_on_from and start == 0:  # the first edit cuts what the retry repeats
            own[0] = own[0]._replace(text=" " * going_on_from + own[0].text)
        return piece.model_copy(
            update={"content": [{**block, "annotations": moved_citations(block["annotations"], own)}]}
        )


def _piece(part: Part[Any]) -> Any:
    return part.piece if part.text is None else chunks.with_text(part.piece, part.text, alone=not part.ends)
