"""A rule, and which of a guard's rules are worth running on a reply."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from carnot_guard.claims.claim import Claim, Finding
from carnot_guard.exchange import Exchange
from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text

_NUMBERS = k.NUMERAL + k.CLOCK + k.SUPERSCRIPT + k.FRAC


class Rule(NamedTuple):
    name: str
    propose: Callable[[Exchange], Iterable[Claim | Finding]]
    triggers: frozenset[str] = frozenset()
    """It runs only on a reply that has one of these tokens, if any are given."""
    least_numbers: int = 2
    """It runs only on a reply that has this many numbers."""
    is_arithmetic: bool = True
    """Whether a claim of its own is enough to make an exchange arithmetic. A date in a calendar request is not."""


class Rules:
    """The rules that one guard runs."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._gates = [(rule.least_numbers, rule.triggers, rule) for rule in rules]
        self._triggers = frozenset[str]().union(*(triggers for _, triggers, _ in self._gates))
        self.arithmetic = frozenset(rule.name for *_, rule in self._gates if rule.is_arithmetic)

    def triggered_by(self, reply: Text) -> list[Rule]:
        numbers, present = sum(map(reply.kinds.count, _NUMBERS)), self._triggers & reply.vocabulary
        return [
            rule
            for least, triggers, rule in self._gates
            if least <= numbers and not (triggers and triggers.isdisjoint(present))
        ]
