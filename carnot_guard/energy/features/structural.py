"""The size of the problem and the shape of the working. Nothing here counts the response's words or its markup."""

from carnot_guard.energy.features.signs import Amounts, Sign
from carnot_guard.energy.flow import Flow
from carnot_guard.energy.topics import Topics
from carnot_guard.lexicon.lists import words

SIGNS = (
    Sign("followed", anywhere=True),
    Sign("exercise"),
    Sign("no_working"),
    Sign("other_language", anywhere=True),
    Sign("givens", levels=(2, 3, 4, 6)),
    Sign("question_words", levels=(25, 32, 40, 50)),
    Sign("turns_in_time", levels=(1, 2, 3)),
    # No level parts one move from two: textbooks seldom set one-step problems, but users do.
    Sign("moves", levels=(4, 6)),
    Sign("moves_to_answer", levels=(2, 3, 4)),
    Sign("unwritten_moves", levels=(1, 2, 3)),
    Sign("new_values", levels=(3, 5, 8)),
    Sign("kinds_of_operation", levels=(2, 3, 4)),
    Sign("operations_short", levels=(1, 2, 3)),
    Sign("operations_spare", levels=(1, 3)),
    Sign("has_unknowns"),
)
_TIME_WORDS = words("after before then when until ago now later first next last")


def measure(flow: Flow, topics: Topics, amounts: Amounts) -> None:
    roles = flow.roles
    givens = len(flow.needed)
    amounts["followed"] = 1
    amounts["exercise"] = topics.is_exercise
    amounts["other_language"] = not topics.is_english
    amounts["givens"] = givens
    amounts["question_words"] = len(flow.case.exchange.question.vocabulary)
    amounts["turns_in_time"] = len(_TIME_WORDS & flow.case.exchange.question.vocabulary)
    amounts["new_values"] = len(flow.mentions.keys() - flow.by_form.keys())
    if not flow.shows_working:
        amounts["no_working"] = 1
        return
    amounts["moves"] = len(flow.written) + len(flow.inferred)
    amounts["moves_to_answer"] = len(flow.path)
    amounts["unwritten_moves"] = len(flow.inferred)
    amounts["kinds_of_operation"] = ("+" in roles) + ("-" in roles) + ("*" in roles) + ("/" in roles)
    if flow.algebra:
        amounts["has_unknowns"] = 1
    else:
        # Joining n numbers takes n - 1 operations.
        spare = sum([len(move.operands) for move in flow.path]) - len(flow.path) - (givens - 1)
        amounts["operations_spare" if spare > 0 else "operations_short"] = abs(spare)
