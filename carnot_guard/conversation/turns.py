"""What every shape of prompt is read into."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

Prompt = str | Sequence[Any]
"""A string, or a list of messages: a provider's dicts or SDK objects, LangChain's, or (role, content) pairs."""

Role = Literal["system", "user", "assistant", "tool"]


class Turn(NamedTuple):
    role: Role
    text: str
    call: str = ""
    """For a tool result: the name and JSON arguments of the call that it answers."""
    calls_tools: bool = False
    """It is an assistant's turn that waits for a tool's result, and so is no answer."""


class Conversation(NamedTuple):
    """The last user turn, with what came before it and the tool traffic that followed it."""

    question: str
    before: tuple[Turn, ...] = ()
    after: tuple[Turn, ...] = ()
    prefill: str = ""
    """The start of the answer, which the caller wrote for the model to go on from. It is not in `after`."""

    @classmethod
    def of(cls, turns: Sequence[Turn], prefill: str = "") -> "Conversation":
        """Splits turns at the last one of the user's."""
        for last in reversed(range(len(turns))):
            if turns[last].role == "user":
                return cls(turns[last].text, tuple(turns[:last]), tuple(turns[last + 1 :]), prefill)
        return cls("", tuple(turns), (), prefill)

    @property
    def size(self) -> int:
        return len(self.question) + len(self.prefill) + sum(len(turn.text) for turn in self.before + self.after)
