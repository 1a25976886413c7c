"""The question, read once, and the values that it asks for."""

import re
from dataclasses import dataclass
from functools import cached_property

from carnot_guard.arithmetic.tree import Node
from carnot_guard.arithmetic.values import Value
from carnot_guard.conversation import Conversation
from carnot_guard.reading.lexer import Text

_DIGIT = re.compile(r"\d")
_WHOLE = 60_000
_ENDS = 1_500


@dataclass(slots=True)
class Ask:
    """A value that the question asks for, and that we can compute."""

    claim: str
    node: Node
    value: Value
    percent: bool = False
    """The value is a share, which may be stated as 0.36, 36% or 36."""
    tentative: bool = False
    """The question may mean something else, so a match confirms and a mismatch proves nothing."""
    partial: bool = False
    """The question also asks for something that we cannot compute."""


class Question:
    def __init__(self, conversation: Conversation, decimal_mark: str | None = None) -> None:
        self.conversation = conversation
        self.text = Text(
            ends(conversation.question) if _is_padded(conversation.question) else conversation.question, decimal_mark
        )

    @cached_property
    def instructions(self) -> str:
        """The system text and the question in lower case, where a task or a convention may be set."""
        system = [ends(turn.text).lower() for turn in self.conversation.before[:4] if turn.role == "system"]
        return "\n".join([*system, ends(self.text.lower)])

    @property
    def is_about_figures(self) -> bool:
        """Whether a tool has just returned numbers, which the answer is then likely to work with."""
        return any(turn.role == "tool" and _DIGIT.search(turn.text) for turn in self.conversation.after)

    @cached_property
    def context(self) -> str:
        """All the text that the model was given."""
        conversation = self.conversation
        return "\n".join([conversation.question, *(turn.text for turn in conversation.before + conversation.after)])


def ends(text: str) -> str:
    """The start and end of a long text, cut at spaces. A question stands before its documents or after them."""
    if len(text) <= 2 * _ENDS:
        return text
    return f"{text[:_ENDS].rpartition(' ')[0]} …\n… {text[-_ENDS:].partition(' ')[2]}"


def _is_padded(question: str) -> bool:
    """Whether the question comes with documents, unlike one that is a long calculation or a long table."""
    if len(question) <= 4 * _ENDS:
        return False
    middle = question[len(question) // 2 :][:_ENDS]
    return len(question) > _WHOLE or sum(map(str.isdigit, middle)) < len(middle) // 8
