"""The stream of a runnable that the guard cannot see into. Its pieces may or may not be a model's own text."""

from typing import Any, Self

from langchain_core.messages import AIMessage, AIMessageChunk

from carnot_guard.langchain import chunks
from carnot_guard.langchain.finished import ending_of, judged, one_attempt
from carnot_guard.langchain.outflow import Outflow
from carnot_guard.langchain.sequel import Sequel
from carnot_guard.langchain.witness import ModelCall
from carnot_guard.modes import Mode
from carnot_guard.policy.call import GuardedCall
from carnot_guard.policy.settings import Settings


class WatchedStream:
    """Releases pieces by the prompt of `source`: the call that was under way at the first piece."""

    def __init__(self, settings: Settings, source: ModelCall, guarded: GuardedCall, outflow: Outflow) -> None:
        self._settings, self._source, self._guarded, self._outflow = settings, source, guarded, outflow
        self._pieces: list[Any] = []

    @classmethod
    async def of(cls, settings: Settings, source: ModelCall, mode: Mode) -> Self:
        guarded = one_attempt(settings, source, can_edit=True)
        return cls(settings, source, guarded, Outflow(await mode.off_loop(guarded.stream), source, mode))

    async def admit(self, piece: Any, running: ModelCall | None) -> list[Any]:
        if running and running is not self._source:
            self._outflow.gate.hold()  # the piece may answer another prompt
        self._pieces.append(piece)
        return await self._outflow.admit(piece)

    def unjudged(self) -> list[Any]:
        return self._outflow.rest()

    def finish(self, call: ModelCall, *, can_edit: bool) -> list[Any]:
        """Judges the call, and gives the rest of the stream."""
        first, outflow = self._pieces[0], self._outflow
        if len(self._pieces) == 1 and not outflow.sent:
            return [judged(self._settings, call, first, can_edit=can_edit)]
        outflow.require_one_choice()
        guarded = self._guarded if can_edit and self._is_text_of(call) else one_attempt(self._settings, call)
        ending = ending_of(guarded, self._settings, call)
        if not ending.is_fallback:
            rest = outflow.rest(ending.edits)
        elif isinstance(first, str):
            rest = [ending.rest]
        else:
            rest = [Sequel(outflow.sent or [AIMessageChunk(content="", id=first.id)]).of_text(ending.rest)]
        return chunks.ending_in_report(rest, ending.report)

    def _is_text_of(self, call: ModelCall) -> bool:
        """Whether the pieces are the call's answer and nothing else, so that an edit of one is an edit of the other."""
        is_same_prompt = call is self._source or call.run_id is None
        is_text = all(isinstance(piece, str | AIMessage) for piece in self._pieces)
        return is_same_prompt and is_text and self._outflow.gate.text == call.answer_in(call.message).text
