"""Finds what a question asks for, from the conversation alone."""

from collections.abc import Callable, Iterable

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.calculations import calculation_in_passing, calculations
from carnot_guard.exchange import Question
from carnot_guard.limits import Budget

Finder = Callable[[Question, Budget], Iterable[Ask]]

FINDERS: tuple[Finder, ...] = (
    calculations,
    calculation_in_passing,
)
"""Each finds one kind of question, and leaves early on any other. The first that finds an ask has the last word."""


def find_asks(question: Question, budget: Budget) -> list[Ask]:
    for finder in FINDERS:
        if asks := [ask for ask in finder(question, budget) if value_of(ask.expression, budget) is not None]:
            return asks
    return []
