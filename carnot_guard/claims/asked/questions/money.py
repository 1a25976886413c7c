"""What a deposit grows to, what a sum is worth today, and a loan's monthly payment and total interest."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Node
from carnot_guard.claims.asked import topics
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.formulas import DIFFERENCE, SUM
from carnot_guard.claims.money.terms import LOANS, RECURS, TIME_WORDS, Terms, amounts_in, terms_in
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
    meanings: Callable[[Terms, Figure], list[Node]]


_OF_A_LOAN = (
    Quantity(
        "the monthly payment on",
        any_of(
            r"monthly (?:\w+ )?(?:re)?(?:payment|instal)|emi\b",
            r"pay(?:ment)? (?:each|per|a|every) month",
        ),
        topics.INSTALMENT | {"pay"},
        Terms.instalments,
    ),
    Quantity(
        "the total interest on",
        any_of(r"total interest|how much (?:total |in )?interest"),
        topics.INTEREST,
        Terms.interest_paid,
    ),
    Quantity(
        "the total repaid on",
        any_of(r"total (?:amount )?(?:re)?pa(?:id|yment)|(?:repay|pay back) in (?:total|all)"),
        topics.TOTAL,
        lambda terms, loan: [SUM(interest, loan) for interest in terms.interest_paid(loan)],
    ),
)
_OF_A_DEPOSIT = (
    Quantity(
        "the present value of",
        any_of(
            r"present (?:value|worth)|worth (?:today|now)",
            r"how much (?:\w+ ){2,4}(?:invest|deposit|put \w+) (?:today|now)",
        ),
        words("present pv today invest deposit worth"),
        Terms.discounted,
    ),
    Quantity(
        "the interest on",
        any_of(
            r"how much (?:\w+ )?interest|(?:what is|what's|find|calculate|compute) the (?:\w+ )?interest\b(?! rate)"
        ),
        topics.INTEREST | {"earn", "earns"},
        lambda terms, deposit: [DIFFERENCE(grown, deposit) for grown in terms.grown(deposit)],
    ),
    Quantity(
        "the future value of",
        any_of(
            r"future value|(?:what|how much)\b[^?]*\b(?:grow to|be worth|worth (?:after|in)|become|amount to)",
            r"how much (?:money )?(?:will \w+ have|will be in the)",
            r"(?:what is|what's|what will|find|calculate) (?:be )?(?:the|my) "
            r"(?:final |total |maturity )?(?:balance|amount|value)\b",
        ),
        topics.TOTAL | words("have worth grow grows balance amount value fv becomes"),
        Terms.grown,
    ),
)
_REQUEST = re.compile(r"[^.?!]*(?:\.\d[^.?!]*)*\?|\b(?:find|calculate|compute|what|how much|give|tell|work out)\b.*")
_INVESTS = words(
    "invest invests invested investment deposit deposited savings account interest present discount return"
)
_LONGEST = 90


def money_questions(question: Question, budget: Budget) -> Iterator[Ask]:
    text = question.text
    if k.PERCENT not in text.kinds or text.count > _LONGEST or TIME_WORDS.isdisjoint(question.vocabulary):
        return
    sentence = Sentence(
        Text(PRECISION.sub("", text.lower), text.decimal_mark) if PRECISION.search(text.lower) else text
    )
    terms, amounts = terms_in(sentence), amounts_in(sentence)
    if not terms or len(amounts) != 1 or RECURS.search(sentence) or question.conversation.after:
        return
    is_loan = not LOANS.isdisjoint(question.vocabulary) and not terms.is_simple and terms.compounding in (None, 12)
    is_invested = terms.is_simple or terms.is_compound or not _INVESTS.isdisjoint(question.vocabulary)
    request = " ".join(_REQUEST.findall(text.lower))
    wanted = [
        quantity
        for quantity in (_OF_A_LOAN if is_loan else _OF_A_DEPOSIT * is_invested)
        if quantity.asked_by.search(request)
    ]
    if not is_loan and "present" in (wanted[0].topic if wanted else ()):
        wanted = wanted[:1]
    for quantity in wanted:
        meanings = quantity.meanings(terms, amounts[0])
        if is_loan and quantity is not _OF_A_LOAN[0] and question.vocabulary.isdisjoint(("mortgage", "monthly", "emi")):
            # A loan that is not said to be paid off month by month may be repaid in one sum.
            owed = terms.grown(amounts[0])
            meanings += owed if quantity.topic is topics.TOTAL else [DIFFERENCE(sum_, amounts[0]) for sum_ in owed]
        yield Ask(
            f"{quantity.name} {terms.describe(amounts[0])}",
            meanings[0],
            alternatives=tuple(meanings[1:]),
            partial=text.words.count("?") + request.count(" and ") > len(wanted),
            topic=quantity.topic,
        )
