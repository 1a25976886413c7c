"""What a deposit grows to, what a sum is worth today, and a loan's monthly payment and total interest."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Node
from carnot_guard.claims.asked import topics
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.claim import Certainty
from carnot_guard.claims.formulas import DIFFERENCE, SUM
from carnot_guard.claims.money.terms import (
    LOANS,
    TIME_WORDS,
    Terms,
    amounts_in,
    is_deposited,
    is_due,
    is_lent,
    payments_a_year,
    terms_in,
)
from carnot_guard.exchange import Question
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.instructions import PRECISION
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.wordings import Sentence


class Quantity(NamedTuple):
    name: str
    asked_by: re.Pattern[str]
    topic: frozenset[str]
    applies: Callable[[Sentence, Figure], bool]
    """Whether the question's amount is the one that the formula starts from."""
    meanings: Callable[[Terms, Figure], list[Node]]


def _interest_earned(terms: Terms, amount: Figure) -> list[Node]:
    return [DIFFERENCE(grown, amount) for grown in terms.grown(amount)]


def _interest_on_a_loan(terms: Terms, loan: Figure) -> list[Node]:
    """A loan is paid off month by month, or in one sum at the end."""
    return terms.interest_paid(loan) + _interest_earned(terms, loan)


_HOW_MUCH_INTEREST = any_of(
    r"how much (?:\w+ )?interest|(?:the|my|and) (?:total |simple |compound )?interest\b(?! (?:rate|pay))"
)
_OF_A_LOAN = (
    Quantity(
        "the monthly payment on",
        any_of(r"monthly (?:mortgage |loan )?(?:re)?(?:payment|instal)|emi\b|pay(?:ment)? (?:each|per|a|every) month"),
        topics.INSTALMENT | {"pay"},
        is_lent,
        Terms.instalments,
    ),
    Quantity("the total interest on", _HOW_MUCH_INTEREST, topics.INTEREST, is_lent, _interest_on_a_loan),
    Quantity(
        "the total repaid on",
        any_of(r"total (?:amount )?(?:re)?pa(?:id|yment)|(?:repay|pay back) in (?:total|all)"),
        topics.TOTAL,
        is_lent,
        lambda terms, loan: [SUM(interest, loan) for interest in _interest_on_a_loan(terms, loan)],
    ),
)
_OF_A_DEPOSIT = (
    Quantity(
        "the present value of",
        any_of(r"present (?:value|worth)|worth (?:today|now)|how much (?:\w+ ){2,4}(?:invest|deposit)\b"),
        words("present pv today invest deposit worth need"),
        is_due,
        Terms.discounted,
    ),
    Quantity(
        "the interest on", _HOW_MUCH_INTEREST, topics.INTEREST | {"earn", "earns"}, is_deposited, _interest_earned
    ),
    Quantity(
        "the future value of",
        any_of(
            r"future value|(?:what|how much)\b[^?]*\b(?:grow to|be worth|worth (?:after|in)|become|amount to)",
            r"how much (?:money )?(?:will \w+ have|will be in the)",
            r"(?:what is|what's|what will|find|calculate) (?:be )?(?:the|my) "
            r"(?:final |total )?(?:balance|amount|value)\b",
        ),
        topics.TOTAL | words("have worth grow grows balance amount value fv becomes"),
        is_deposited,
        Terms.grown,
    ),
)
_PRESENT_VALUE, _, _FUTURE_VALUE = _OF_A_DEPOSIT
_REQUEST = re.compile(
    r"\b(?:find|calculate|compute|what|how much|give|tell|work out)\b.*|(?<=\. )[a-z ]{1,40}\?", re.DOTALL
)
_LONGEST = 90


def money_questions(question: Question, budget: Budget) -> Iterator[Ask]:
    text = question.text
    if k.PERCENT not in text.kinds or text.count > _LONGEST or TIME_WORDS.isdisjoint(question.vocabulary):
        return
    sentence = Sentence(
        Text(PRECISION.sub("", text.lower), text.decimal_mark, text.name) if PRECISION.search(text.lower) else text
    )
    terms, amounts, request = terms_in(sentence), amounts_in(sentence), _REQUEST.search(text.lower)
    if not terms or not request or len(amounts) != 1 or question.conversation.after:
        return
    if times := payments_a_year(sentence):
        is_plain = (
            not terms.is_simple and terms.compounding in (None, 1, times) and not _HOW_MUCH_INTEREST.search(request[0])
        )
        if is_plain and _FUTURE_VALUE.asked_by.search(request[0]):
            first, *others = terms.saved_up(amounts[0], times)
            wording = f"the future value of regular payments of {terms.describe(amounts[0])}"
            yield Ask(wording, first, Certainty.IMPLIED, tuple(others), topic=_FUTURE_VALUE.topic)
        return
    is_loan = not LOANS.isdisjoint(question.vocabulary) and not terms.is_simple and terms.compounding in (None, 12)
    wanted = [
        quantity for quantity in (_OF_A_LOAN if is_loan else _OF_A_DEPOSIT) if quantity.asked_by.search(request[0])
    ]
    if wanted[:1] == [_PRESENT_VALUE]:
        del wanted[1:]  # "how much must I invest for it to grow to $900" asks for nothing else
    for quantity in wanted if all(quantity.applies(sentence, amounts[0]) for quantity in wanted) else ():
        first, *others = quantity.meanings(terms, amounts[0])
        yield Ask(
            f"{quantity.name} {terms.describe(amounts[0])}",
            first,
            Certainty.ASKED if is_loan or terms.is_spelled_out else Certainty.IMPLIED,
            tuple(others),
            partial=request[0].count("?") + request[0].count(" and ") > len(wanted),
            topic=quantity.topic,
        )
