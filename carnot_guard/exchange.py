"""A prompt and a response, each read once. This is what every rule is given."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from carnot_guard import limits
from carnot_guard.arithmetic.values import size_of
from carnot_guard.conversation import Conversation
from carnot_guard.lazy import lazy
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading import padding
from carnot_guard.reading.algebra import Algebra
from carnot_guard.reading.answers import Answer, find_answer
from carnot_guard.reading.chains import Chain, find_chains
from carnot_guard.reading.cues import last_retraction
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import quantities_in
from carnot_guard.reading.implied import figures_with_implied
from carnot_guard.reading.layouts.ledgers import Layouts, layouts_of
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.marks import Mark, decimal_mark_of
from carnot_guard.reading.markup import visible
from carnot_guard.reading.measures import Measure, measures_in
from carnot_guard.reading.moments import Moment, moments_in
from carnot_guard.reading.passages import Passage, passages_of
from carnot_guard.sources.sources import Sources

if TYPE_CHECKING:
    from carnot_guard.claims.asked.ask import Ask

_ENOUGH_NUMBERS = k.pattern(f"(?:[^NUMERAL]*+ NUMERAL){{{limits.TRACED_NUMBERS}}}+ [^NUMERAL]*+ (?=NUMERAL)")


class Question:
    """The last user turn, and the conversation around it."""

    def __init__(
        self, conversation: Conversation, decimal_mark: str | None = None, sources: Sequence[str] = ()
    ) -> None:
        self.conversation, self.decimal_mark = conversation, decimal_mark
        self.sources = Sources(conversation, sources, decimal_mark)
        self.asks: list[Ask] = []
        """The values that it asks for and that we can compute."""
        self.passed: str | None = None
        """The limit that kept us from working one of them out, if one did."""

    @lazy
    def is_padded(self) -> bool:
        return padding.is_padded(self.conversation.question)

    @lazy
    def text(self) -> Text:
        """Of a question that comes with documents, only the start and the end."""
        question = self.conversation.question
        wording = padding.request_in(question) if self.is_padded else question
        return Text(wording, self.decimal_mark or decimal_mark_of(wording).sign, "question")

    @lazy
    def passage(self) -> Passage:
        """The question, with its measures, dates and times."""
        return Passage(self.text, measures_in(self.text), self.moments)

    @lazy
    def moments(self) -> list[Moment]:
        return moments_in(self.text)

    @lazy
    def vocabulary(self) -> frozenset[str]:
        return self.text.vocabulary

    def gives(self, figure: Figure) -> bool:
        """Whether a figure's digits are in the question or its documents."""
        if figure.digits in self.vocabulary:
            return True
        return self.is_padded and any(self.sources.question.exactly(figure.digits, size_of(figure.face)))

    @lazy
    def figures(self) -> list[Figure]:
        """Every number of `text`, with those that words such as "twice" imply."""
        return figures_with_implied(self.text)

    @lazy
    def system(self) -> str:
        """The system text, in lower case."""
        texts = [turn.text for turn in self.conversation.before[:4] if turn.role == "system"]
        return "\n".join(map(padding.ends, texts)).lower()

    @lazy
    def wording(self) -> str:
        """The question, in lower case."""
        return padding.ends(self.conversation.question).lower()

    @lazy
    def standing_instructions(self) -> str:
        """The system text and the user's last few turns before the question, in lower case."""
        earlier = [turn.text[: padding.ENDS].lower() for turn in self.conversation.before[-6:] if turn.role == "user"]
        return "\n".join([self.system, *earlier])

    @lazy
    def instructions(self) -> str:
        """Everywhere that a task or a convention may be set, in lower case."""
        return f"{self.standing_instructions}\n{self.wording}"

    def asked_as(self, text: str, turns_back: int = 0) -> Question:
        """Another text as the question, with the conversation as it stood that many turns earlier."""
        before = self.conversation.before
        return Question(Conversation(text, before[: len(before) - turns_back]), self.decimal_mark)


class Exchange:
    def __init__(self, question: Question, response: str, budget: Budget) -> None:
        self.question, self.sources, self.response, self.budget = question, question.sources, response, budget
        given = question.decimal_mark
        self.mark = Mark(given, True) if given else decimal_mark_of(response, question.conversation.question)
        self.reply = Text(visible(response), self.mark.sign, "response")
        self.vocabulary = self.reply.vocabulary
        self.broken_rules: list[str] = []
        """The rules that raised an error on it."""
        self._mentioned: dict[re.Pattern[str], bool] = {}

    @lazy
    def chains(self) -> list[Chain]:
        """The reply's equations."""
        return find_chains(self.reply, self.budget)

    @lazy
    def answer(self) -> Answer | None:
        """The value that the reply commits to."""
        return find_answer(self.reply, self.chains, self.question.vocabulary, self.budget)

    @lazy
    def figures(self) -> list[Figure]:
        """The reply's quantities in order, as far as they are traced."""
        return quantities_in(self.reply, 0, self.traced_until)

    @lazy
    def traced_until(self) -> int | None:
        """The token of the first number that is past the limit on tracing, if there is one."""
        enough = _ENOUGH_NUMBERS.match(self.reply.kinds) if self.reply.count > limits.TRACED_NUMBERS else None
        return enough and enough.end()

    @lazy
    def layouts(self) -> Layouts:
        """The reply's tables, and its amounts in the order in which they are added up."""
        return layouts_of(self.reply, self.budget)

    @lazy
    def measures(self) -> list[Measure]:
        """The reply's amounts that have a unit."""
        return measures_in(self.reply)

    @lazy
    def moments(self) -> list[Moment]:
        """The reply's dates and times of day."""
        return moments_in(self.reply)

    @lazy
    def passages(self) -> list[Passage]:
        """The reply's lines that may relate two of those."""
        return passages_of(self.reply, self.measures, self.moments)

    @lazy
    def retraction(self) -> int:
        """The token of the reply's last "wait" or "oops", or -1."""
        return last_retraction(self.reply)

    @lazy
    def algebra(self) -> Algebra:
        """The reply's expressions and equations with letters."""
        return Algebra(self.reply, self.budget, self.mark.sign if self.mark.is_sure else ".")

    def mentions(self, pattern: re.Pattern[str]) -> bool:
        """Whether the instructions or the reply hold a pattern anywhere. Searched once, however many claims ask."""
        if pattern not in self._mentioned:
            found = pattern.search(self.question.instructions) or pattern.search(self.reply.lower)
            self._mentioned[pattern] = bool(found)
        return self._mentioned[pattern]
