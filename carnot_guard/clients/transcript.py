"""The events of one streamed attempt: what they say, and which of them may go out."""

from collections.abc import Hashable, Iterable, Sequence

from carnot_guard.clients.protocols.base import Delta, Json, Protocol
from carnot_guard.conversation import Edit, as_edits
from carnot_guard.conversation.layout import Layout
from carnot_guard.policy.gate import Gate
from carnot_guard.policy.held import Held, Part
from carnot_guard.results import Fix


class Transcript:
    def __init__(self, protocol: Protocol, gate: Gate) -> None:
        self._protocol, self.gate = protocol, gate
        self._events: list[Json] = []
        self._held: Held[Json] = Held(gate)
        self._layout = Layout()

    def add(self, event: Json, delta: Delta) -> bool:
        """True if the gate has figures to trace."""
        self._events.append(event)
        if delta.kind == "citation":
            self._layout.cite(delta.block)
        elif delta.kind in ("other block", "tool call"):
            self._layout.interrupt()
        # A retry could not take back a tool call, and the report needs an event to ride on.
        waits = delta.kind == "end" or (delta.kind == "tool call" and self.gate.pace != "at once")
        return self._held.add(event, delta.text, gap=self._layout.add(delta.block, delta.text), waits=waits)

    def take(self) -> list[Json]:
        parts = self._held.take()
        return self._as_events(parts) if parts else []

    def rest(self, fixes: Sequence[Fix]) -> list[Json]:
        """The events that are still held, with the fixes made."""

        def edits_in(block: Hashable) -> list[Edit]:
            start = self._layout.starts.get(block)
            if start is None:
                return []
            return [Edit(a - start, b - start, text) for a, b, text in as_edits(fixes) if b > start]

        events = self._as_events(self._held.rest(fixes))
        return [self._protocol.restated(event, edits_in) for event in events] if fixes else events

    def reply(self) -> Json:
        return self._protocol.assembled(self._events, self.gate.text)

    def _as_events(self, parts: Iterable[Part[Json]]) -> list[Json]:
        return [
            event if text is None else self._protocol.with_text(event, text, ends=ends) for event, text, ends in parts
        ]
