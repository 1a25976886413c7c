"""The question, read once, and the values that it asks for."""

from dataclasses import dataclass
from functools import cached_property

from carnot_guard import limits
from carnot_guard.arithmetic.tree import Node
from carnot_guard.arithmetic.values import Value
from carnot_guard.asking.subject import is_about_figures
from carnot_guard.conversation import Conversation
from carnot_guard.reading.lexer import Text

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
    topic: frozenset[str] = frozenset()
    """For a value asked in words, not as a calculation: the words that a reply names it by, such as "average"."""
    rivals: tuple[Value, ...] = ()
    """What other fair readings of the question come to. A reply that gives one is neither right nor wrong."""
    unsigned: bool = False
    """A fall of 5 may be given as 5 or as -5."""


class Question:
    def __init__(self, conversation: Conversation, decimal_mark: str | None = None) -> None:
        self.conversation = conversation
        self.text = Text(
            ends(conversation.question) if _is_padded(conversation.question) else conversation.question, decimal_mark
        )

    @property
    def is_endless_calculation(self) -> bool:
        """Whether what we cut from a long question is the calculation itself, not a document or a table."""
        question = self.conversation.question
        if len(question) <= limits.CALCULATION_CHARACTERS:
            return False
        return not question[len(question) // 2 :][:_ENDS].strip("0123456789 +-*/^×÷()[].")

    @cached_property
    def system(self) -> str:
        """The system text, in lower case."""
        return "\n".join(ends(turn.text).lower() for turn in self.conversation.before[:4] if turn.role == "system")

    @property
    def wording(self) -> str:
        """The question, in lower case."""
        return ends(self.text.lower)

    @property
    def instructions(self) -> str:
        """Everywhere that a task or a convention may be set."""
        return f"{self.system}\n{self.wording}"

    @property
    def is_about_figures(self) -> bool:
        return is_about_figures(self.conversation, self.text)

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
    return len(question) > limits.CALCULATION_CHARACTERS or not is_dense_with_digits(question)


def is_dense_with_digits(text: str) -> bool:
    """Whether a long text is figures and not prose, going by its middle."""
    middle = text[len(text) // 2 :][:_ENDS]
    return sum(map(middle.count, "0123456789")) >= len(middle) // 12
