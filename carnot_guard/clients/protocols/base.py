"""What the guard needs to know of a protocol: its requests, its replies and the events of its streams."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, NamedTuple

from carnot_guard.clients.plain import retry_messages
from carnot_guard.conversation import Edit
from carnot_guard.policy.steps import Retry

Json = dict[str, Any]
EditsIn = Callable[[Hashable], Sequence[Edit]]
"""The edits of a stream, with their offsets counted from the start of one block."""


class Traits(NamedTuple):
    is_structured: bool = False
    """The caller will parse the text."""
    is_stored: bool = False
    """The provider keeps the reply for later turns, and no fix would reach that copy."""
    hides_history: bool = False
    """The provider adds earlier turns or a stored prompt, which the guard cannot read."""
    choices: int = 1


class Delta(NamedTuple):
    """What one event adds to a reply."""

    text: str = ""
    block: Hashable = 0
    kind: Literal["content", "other block", "citation", "tool call", "end", "error"] = "content"


class Protocol(ABC):
    path: str
    """How the path of its endpoint ends."""
    token_counts: tuple[str, str] = ("input_tokens", "output_tokens")

    @abstractmethod
    def traits(self, request: Json) -> Traits: ...

    def prompt(self, request: Json) -> list[Any]:
        return list(request["messages"])

    def retry(self, request: Json, retry: Retry) -> Json:
        return {**request, "messages": retry_messages(request["messages"], retry)}

    @abstractmethod
    def content(self, reply: Json) -> Any:
        """The string or the blocks that hold the reply's text."""

    @abstractmethod
    def tool_calls(self, reply: Json) -> str | None:
        """The arguments of the reply's tool calls, or None if it is an answer."""

    @abstractmethod
    def edited(self, reply: Json, edits: Sequence[Edit]) -> Json: ...

    @abstractmethod
    def replaced(self, reply: Json, text: str) -> Json:
        """A finished reply that holds this text and nothing of the model's."""

    def split(self, event: Json) -> list[Json]:
        """An event as one or more, of which none both opens something and adds text."""
        return [event]

    @abstractmethod
    def delta(self, event: Json) -> Delta: ...

    @abstractmethod
    def with_text(self, event: Json, text: str, *, ends: bool) -> Json:
        """The event with other text. Unless it `ends` here, it holds the text alone."""

    def restated(self, event: Json, edits_in: EditsIn) -> Json:
        """The event with the edits made in any copy that it holds of earlier text."""
        return event

    @abstractmethod
    def assembled(self, events: Sequence[Json], text: str) -> Json:
        """The reply that a stream adds up to: its text, its tool calls, how it ended and its usage."""

    @abstractmethod
    def opening(self, reply: Json) -> list[Json]:
        """The events that start a stream and a block of text, up to an empty piece of that text."""

    @abstractmethod
    def closing(self, sent: Sequence[Json], text: str, reply: Json) -> list[Json]:
        """The events that end a stream whose last event was text: more text, then the tool calls and end of `reply`."""

    @abstractmethod
    def signed(self, events: Sequence[Json], added: Json) -> list[Json]:
        """The last events of a stream, with the report and the usage that are `added` to a whole reply."""

    def numbered(self, events: list[Json], first: int) -> list[Json]:
        """The events with their places in the stream, if the protocol counts them."""
        return events

    def failure(self, event: Json) -> Json:
        """An error event without any text that it quotes."""
        return event
