"""Finds what a question asks for, from the conversation alone."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import figures_in
from carnot_guard.claims.algebra.asked import algebra_asked
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.questions.calculations import calculation_in_passing, calculations
from carnot_guard.claims.asked.questions.elsewhere import buried_calculation, pending_question
from carnot_guard.claims.asked.questions.follow_ups import follow_ups
from carnot_guard.claims.asked.questions.money import money_questions
from carnot_guard.claims.asked.questions.set_phrases import set_phrases
from carnot_guard.claims.asked.questions.statistics import statistics
from carnot_guard.claims.calendar.asked import calendar_asked
from carnot_guard.claims.claim import Certainty
from carnot_guard.claims.measures.asked import measures_asked
from carnot_guard.exchange import Question
from carnot_guard.limits import Budget
from carnot_guard.reading.instructions import sets_a_rule

Finder = Callable[[Question, Budget], Iterable[Ask]]

FINDERS: tuple[Finder, ...] = (
    calendar_asked,
    measures_asked,
    algebra_asked,
    calculations,
    set_phrases,
    money_questions,
    statistics,
    calculation_in_passing,
    buried_calculation,
)
"""Each finds one kind of question, and leaves early on any other. The first that finds an ask has the last word."""
AMID_DOCUMENTS: tuple[Finder, ...] = (calculations, statistics, buried_calculation)
"""The others need the whole question, of which we read only the ends if it comes with documents."""


def find_asks(question: Question, budget: Budget) -> list[Ask]:
    asks = _in_this_turn(question, budget) or _in_an_earlier_turn(question, budget)
    if asks and question.conversation.before and sets_a_rule(question.standing_instructions):
        return [_under_a_rule(ask) for ask in asks]
    return asks


def _in_this_turn(question: Question, budget: Budget) -> list[Ask]:
    for finder in AMID_DOCUMENTS if question.is_padded else FINDERS:
        if asks := _computable(finder(question, budget), budget):
            return asks
    return []


def _in_an_earlier_turn(question: Question, budget: Budget) -> list[Ask]:
    if not question.conversation.before or question.is_padded:
        return []
    if pending := pending_question(question):
        return _in_this_turn(pending, budget)
    return _computable(follow_ups(question, budget, find_asks), budget)


def _computable(asks: Iterable[Ask], budget: Budget) -> list[Ask]:
    found = []
    for ask in asks:
        values = [value_of(meaning, budget) for meaning in ask.meanings]
        if values[0] is not None or ask.answered_by:
            ask.values = tuple([value for value in values if value is not None])
            found.append(ask)
    return found


def _under_a_rule(ask: Ask) -> Ask:
    """A discount or an exclusion that was laid down earlier may change a price or a total, but not a bare sum."""
    if ask.topic or any(figure.currency for figure in figures_in(ask.expression)):
        return replace(ask, certainty=Certainty.INFERRED, partial=ask.partial or bool(ask.topic))
    return ask
