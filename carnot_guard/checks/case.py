"""What every rule is given, and what it gives back."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from carnot_guard.arithmetic.values import Value
from carnot_guard.asking.question import Ask, Question
from carnot_guard.asking.wording import wants_falsehood
from carnot_guard.limits import Budget
from carnot_guard.reading.answers import find_answer
from carnot_guard.reading.chains import find_chains
from carnot_guard.reading.cues import last_retraction, moduli_in
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.markup import visible
from carnot_guard.reading.parser import Expression


@dataclass(slots=True)
class Finding:
    """A claim that is provably true or provably false. Positions are tokens of the response."""

    ok: bool
    claim: str
    expected: Value
    """In the terms of the stated value: 35 where the response says 38%."""
    first: int
    stop: int
    """`first` to `stop` is the stated value."""
    start: int
    """Where the whole claim starts."""
    answers: bool = False
    """It is the answer to something that the prompt asks for."""


@dataclass(slots=True)
class Step:
    """A calculation in the response and the value that it is given, for the encoder to follow."""

    left: Expression
    right: Expression
    value: Value
    """What the left side really comes to."""
    holds: bool | None
    """None where the sides differ but the claim is too doubtful to refute."""


@dataclass
class Case:
    """A prompt and a response, read once."""

    question: Question
    asks: list[Ask]
    response: str
    budget: Budget
    steps: list[Step] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.text = Text(visible(self.response), self.question.text.decimal_mark)
        self.chains = find_chains(self.text, self.budget)
        self.given = frozenset(self.question.text.words)
        self.answer = find_answer(self.text, self.chains, self.given, self.budget)
        self._mentioned: dict[re.Pattern[str], bool] = {}

    def mentions(self, pattern: re.Pattern[str]) -> bool:
        """Whether the instructions or the response hold a pattern anywhere. Searched once, however many claims ask."""
        if pattern not in self._mentioned:
            self._mentioned[pattern] = bool(
                pattern.search(self.question.instructions) or pattern.search(self.text.lower)
            )
        return self._mentioned[pattern]

    @cached_property
    def moduli(self) -> set[int]:
        return moduli_in(self.question.instructions) | moduli_in(self.text.lower)

    @cached_property
    def last_retraction(self) -> int:
        return last_retraction(self.text)

    @cached_property
    def wants_falsehood(self) -> bool:
        return wants_falsehood(self.question.system, self.question.wording)
