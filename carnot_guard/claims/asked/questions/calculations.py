"""A calculation that the question spells out: "What is 47 × 28?", "add up 13, 5 and 9"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from carnot_guard import limits
from carnot_guard.arithmetic.tree import Call, Fold, Node, figures_in
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.questions.requests import (
    BEFORE_A_CALCULATION,
    ITEM,
    SHORT_QUESTION,
    end_of,
    is_requested,
    is_unmistakable,
)
from carnot_guard.claims.asked.questions.surroundings import asks_more, is_worked_example, stands_alone
from carnot_guard.claims.claim import Certainty
from carnot_guard.exchange import Question
from carnot_guard.lexicon.cues import FUNCTION_WORDS
from carnot_guard.lexicon.ledger import words_in
from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget, OutOfWork
from carnot_guard.reading import kinds as k
from carnot_guard.reading.chains import OPERATOR, START
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression, Parser

_IN_WORDS = k.pattern("[NUMBER SPELLED] | WORD (?= CURRENCY? [NUMBER SPELLED] | OF CURRENCY? NUMBER | DIVIDED GLUE)")
_STARTS = re.compile(f"{START.pattern}|{_IN_WORDS.pattern}")
_OPENS = k.END + k.COLON + k.COMMA + k.EQUALS + k.CLOSE + k.QUOTE + k.VERB + k.MINUS
_OPERAND = k.NUMBER + k.CURRENCY + k.OPEN + k.FUNCTION
_IMPLIED_PRODUCT = k.pattern("[NUMBER CLOSE] OPEN+ $")
_ENGLISH = (FUNCTION_WORDS | words("why about prime even odd factor factors digits next")) - words("is to a in i")
_ABOUT_FORM = FUNCTION_WORDS | words(
    "convert express expressed write explain show me do help please terminating decimal integer fraction common"
)
_QUESTION_MARK = re.compile("[?؟;]")  # the last is the Greek one
_FEW_WORDS = 3
_SAMPLE = 1_500


def calculations(question: Question, budget: Budget) -> Iterator[Ask]:
    if _is_endless(question.conversation.question):
        raise OutOfWork(f"the limit of {limits.CALCULATION_CHARACTERS:,} characters in a calculation")
    text = question.text
    if text.count > SHORT_QUESTION and k.PHRASE not in text.kinds and not OPERATOR.search(text.kinds):
        return
    sides = [s for s in _expressions(text, budget) if is_requested(text, s) and not is_worked_example(text, s)]
    if sides and stands_alone(text, sides):
        partial = asks_more(text, sides)
        for side in sides:
            ask = Ask(text.quote(side.first, end_of(text, side)), side.node, partial=partial)
            if side.ambiguous and (other := _implied_products_first(text, side.node)) != side.node:
                ask.alternatives = (other,)
            elif side.ambiguous or _may_end_in_factorial(text, side):
                ask.doubt = "ambiguous"
            yield ask


def calculation_in_passing(question: Question, budget: Budget) -> Iterator[Ask]:
    """The only figures of a short question, in wording that we do not know: "explain carrying in 58 + 67"."""
    text = question.text
    if text.count > SHORT_QUESTION or k.EQUALS in text.kinds or not OPERATOR.search(text.kinds):
        return
    for side in _expressions(text, budget, anywhere=True):
        is_whole = text.kinds.count(k.NUMBER, side.first, side.stop) == text.kinds.count(k.NUMBER)
        if is_whole and not side.ambiguous and (is_unmistakable(text, side) or _has_spaced_sign(text, side)):
            stop = end_of(text, side)
            around = f"{text.lower[: text.start(side.first)]} {text.lower[text.ends[stop - 1] :]}"
            said = [word for word in around.split() if any(map(str.isalpha, word))]
            # A few words that are not English can hardly ask for anything but the value.
            if len(said) <= _FEW_WORDS and _QUESTION_MARK.search(around) and _ENGLISH.isdisjoint(said):
                yield Ask(text.quote(side.first, stop), side.node, Certainty.IMPLIED)
            else:
                may_ask_more = not _ABOUT_FORM.issuperset(words_in(around))
                yield Ask(text.quote(side.first, stop), side.node, doubt="asked_in_passing", partial=may_ask_more)


def _has_spaced_sign(text: Text, side: Expression) -> bool:
    """47 x 28 and 47 / 28, unlike the size 2x4 and the date 3/4."""
    return text.words[side.first + 1] in ("x", "/") and bool(text.gaps[side.first + 1] and text.gaps[side.first + 2])


def _implied_products_first(text: Text, node: Node) -> Node:
    """The other reading of 12 / 3(1 + 1), in which a product with no sign is worked out before the division."""
    if not isinstance(node, Fold):
        return node
    steps: list[tuple[str, Node]] = []
    for sign, part in node.steps:
        operand = _implied_products_first(text, part)
        if sign == "*" and steps and steps[-1][0] == "/" and _follows_with_no_sign(text, part):
            steps[-1] = "/", Fold(steps[-1][1], [(sign, operand)])
        else:
            steps.append((sign, operand))
    return Fold(_implied_products_first(text, node.head), steps)


def _follows_with_no_sign(text: Text, operand: Node) -> bool:
    return any(_IMPLIED_PRODUCT.search(text.kinds, 0, figure.first) for figure in figures_in(operand)[:1])


def _is_endless(question: str) -> bool:
    """Whether what makes a question too long is the calculation itself, not a document or a table."""
    if len(question) <= limits.CALCULATION_CHARACTERS:
        return False
    return not question[len(question) // 2 :][:_SAMPLE].strip("0123456789 +-*/^×÷()[].")


def _expressions(text: Text, budget: Budget, *, anywhere: bool = False) -> Iterator[Expression]:
    parser, kinds, at = Parser(text, budget), text.kinds, 0
    while start := _STARTS.search(kinds, at):
        at = start.start()
        item = ITEM.match(kinds, at) if kinds[at - 1] == k.LINE else None
        if item and text.gaps[item.end()] and kinds[item.end()] in _OPERAND:
            at = item.end()
            continue
        opens = anywhere or kinds[at - 1] in _OPENS or text.words[at - 1] in BEFORE_A_CALCULATION
        side = parser.read(at) if opens else None
        at = side.stop if side else at + 1
        if side and isinstance(side.node, Figure) and text.words[side.stop] == "!" and not text.gaps[side.stop]:
            side = replace(side, node=Call("factorial", [side.node]), stop=side.stop + 1)
        is_calculation = side and not side.has_names and not isinstance(side.node, Figure)
        if side and is_calculation and "at" not in text.words[side.first : side.stop]:
            yield side


def _may_end_in_factorial(text: Text, side: Expression) -> bool:
    return text.words[side.stop] == "!" and len(text.words[side.stop - 1]) == 1
