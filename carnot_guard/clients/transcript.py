"""The events of one streamed attempt: what they say, and which of them may go out."""

from collections.abc import Hashable, Iterable, Sequence

from carnot_guard.clients.protocols.base import Delta, Json, Protocol
from carnot_guard.conversation import Edit
from carnot_guard.conversation.blocks import BREAK, runs_on
from carnot_guard.policy.gate import Gate
from carnot_guard.policy.held import Held, Part
from carnot_guard.results import Fix


class Transcript:
    def __init__(self, protocol: Protocol, gate: Gate) -> None:
        self._protocol, self.gate = protocol, gate
        self._events: list[Json] = []
        self._held: Held[Json] = Held(gate)
        self._size = 0
        self._starts: dict[Hashable, int] = {}
        self._cited: set[Hashable] = set()
        self._block: Hashable = None
        self._tail = ""
        self._is_adjacent = False

    def add(self, event: Json, delta: Delta) -> bool:
        """True if the gate has figures to trace."""
        self._events.append(event)
        gap = self._gap_before(delta)
        self._held.skip(gap)
        if delta.text:
            self._starts.setdefault(delta.block, self._size + len(gap))
        self._size += len(gap) + len(delta.text)
        # A retry could not take back a tool call, and the report needs an event to ride on.
        waits = delta.kind == "end" or (delta.kind == "tool call" and self.gate.pace != "at once")
        self._held.add(event, delta.text, waits=waits)
        return self.gate.add(gap + delta.text)

    def take(self) -> list[Json]:
        return self._as_events(self._held.take())

    def rest(self, fixes: Sequence[Fix]) -> list[Json]:
        """The events that are still held, with the fixes made."""

        def edits_in(block: Hashable) -> list[Edit]:
            start = self._starts.get(block)
            if start is None:
                return []
            return [Edit(a - start, b - start, text) for a, b, text in as_edits(fixes) if b > start]

        events = self._as_events(self._held.rest(fixes))
        return [self._protocol.restated(event, edits_in) for event in events] if fixes else events

    def reply(self) -> Json:
        return self._protocol.assembled(self._events, self.gate.text)

    def _gap_before(self, delta: Delta) -> str:
        """Blocks are joined as in a whole reply, so that both get the same verdict."""
        if delta.kind == "citation":
            self._cited.add(delta.block)
        self._is_adjacent &= delta.kind not in ("other block", "tool call")
        if not delta.text:
            return ""
        is_cited = not self._cited.isdisjoint((self._block, delta.block))
        goes_on = self._block in (None, delta.block) or (self._is_adjacent and runs_on(self._tail, cited=is_cited))
        self._block, self._tail, self._is_adjacent = delta.block, (self._tail + delta.text)[-20:], True
        return "" if goes_on else BREAK

    def _as_events(self, parts: Iterable[Part[Json]]) -> list[Json]:
        return [
            event if text is None else self._protocol.with_text(event, text, ends=ends) for event, text, ends in parts
        ]


def as_edits(fixes: Sequence[Fix]) -> list[Edit]:
    return [Edit(*fix.span, fix.corrected) for fix in fixes]
