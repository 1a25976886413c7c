"""Finds what a question asks for, from the conversation alone."""

from carnot_guard.claims.asked.ask import Ask
from carnot_guard.exchange import Question
from carnot_guard.limits import Budget


def find_asks(question: Question, budget: Budget) -> list[Ask]:
    return []
