"""A calculation that is asked somewhere other than at the start or the end of the last user turn."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.questions.calculations import calculations
from carnot_guard.claims.claim import Certainty
from carnot_guard.exchange import Question
from carnot_guard.lexicon.cues import FUNCTION_WORDS
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.limits import Budget

_HOW_TO_ANSWER = (FUNCTION_WORDS - words("what which how not if")) | words(
    "please pls thanks thank brief briefly short quick quickly concise keep just only number result answer reply "
    "respond give me show work working steps step explain explanation go ahead hello hi ok okay now exact needed"
)
_QUESTION_MARK = re.compile(r"\?")
_LAST_SENTENCE = re.compile(r"(?:[.!:]\s+|\n)((?:[^.!:\n]|\.\d)*\d[) ]*\?)\Z")
_SETS_A_TASK = any_of(r"how (?:many|much)|what\b|which\b|summari|translat|rewrite|count\b|list\b|extract|proofread")
_END = 200
_LONG_PROMPT = 400
_LONGEST_SENTENCE = 160
_LONGEST_TURN = 2_000


def pending_question(question: Question) -> Question | None:
    """The turn before, if nobody has answered it and the last turn only says how to: "Be brief"."""
    last, text = question.conversation.before[-1], question.text
    is_open = last.role == "user" or (last.role == "system" and not text.count)
    if not is_open or text.count > 16 or len(last.text) > _LONGEST_TURN:
        return None
    if not _HOW_TO_ANSWER.issuperset(word for word in text.words if word.isalnum()):
        return None
    return question.asked_as(f"{last.text}\n{text.raw}", turns_back=1)


def buried_calculation(question: Question, budget: Budget) -> Iterator[Ask]:
    """The only question of a long prompt, wherever it stands. What is around it may still change it."""
    prompt = question.conversation.question
    marks = [mark.end() for mark in islice(_QUESTION_MARK.finditer(prompt), 2)] if len(prompt) > _LONG_PROMPT else []
    sentence = (
        _LAST_SENTENCE.search(prompt, max(marks[0] - _LONGEST_SENTENCE, 0), marks[0]) if len(marks) == 1 else None
    )
    if not sentence or _SETS_A_TASK.search(
        f"{prompt[: min(sentence.start(), _END)]} {prompt[max(sentence.end(), len(prompt) - _END) :]}".lower()
    ):
        return
    for ask in calculations(question.asked_as(sentence[1]), budget):
        yield replace(ask, certainty=Certainty.IMPLIED)
