"""What the prompt asks for, worked out from the prompt alone."""

from collections.abc import Callable, Iterable

from carnot_guard.asking.calculation import calculation_in_passing, calculations
from carnot_guard.asking.everyday import everyday_sums
from carnot_guard.asking.figures import statistics
from carnot_guard.asking.follow_ups import follow_ups
from carnot_guard.asking.idioms import idioms
from carnot_guard.asking.question import Ask, Question
from carnot_guard.limits import Budget

FINDERS: tuple[Callable[[Question, Budget], Iterable[Ask]], ...] = (
    calculations,
    idioms,
    everyday_sums,
    statistics,
    calculation_in_passing,
)
"""Each finds one kind of question. The first that finds any has the last word."""


def find_asks(question: Question, budget: Budget) -> list[Ask]:
    for finder in FINDERS:
        if asks := list(finder(question, budget)):
            return asks
    return list(follow_ups(question, budget, find_asks)) if question.conversation.before else []
