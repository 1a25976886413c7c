"""What a reply says that a deposit or a loan comes to, with the terms in its own words."""

from collections.abc import Iterator

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.terms import built
from carnot_guard.arithmetic.tree import Node
from carnot_guard.arithmetic.values import overlap
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.formulas import INTEREST_PAID
from carnot_guard.claims.money.terms import (
    COMPLICATIONS,
    LENT,
    TERM,
    TIME_WORDS,
    Terms,
    amounts_in,
    exactly,
    is_deposited,
    is_due,
    is_lent,
    terms_in,
)
from carnot_guard.exchange import Exchange
from carnot_guard.judging.tolerance import unrounded
from carnot_guard.lexicon.cues import HEDGES
from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.wordings import Sentence, Wording, one_of

_HEDGE = f"{one_of(HEDGES)}?"
_IS = f"(is | of | : | = | (will | would) be | come[s] to | works out (to | at)) {_HEDGE}"
_GROWN = Wording(
    f"""((grow[s] | grew | amount[s] | compound[s]) to | become[s] | (be | is) worth)
        {_HEDGE} <it:money> (?!today | now)""",
    f"future value ... {_IS} <it:money>",
)
_DISCOUNTED = Wording(f"present value ... (is | :) {_HEDGE} <it:money>", f"worth {_HEDGE} <it:money> (today | now)")
_INSTALMENT = Wording(
    f"(emi | monthly (payment[s] | repayment[s] | instalment[s] | installment[s])) ((on | for) ...)? {_IS} <it:money>",
    f"pay {_HEDGE} <it:money> (a | per | each | /) month",
)
_INTEREST = Wording(
    f"total interest (paid | payable | cost)? ((on | over | for) ...)? {_IS} <it:money>",
    "<it:money> (in | of) total interest | <it:money> in interest (in total | over the (life | term))",
)
_PAYMENTS = Wording("<count:number> monthly? (payments | instalments | installments | emis)")
_STATEMENTS = (
    ("the monthly payment on", _INSTALMENT, is_lent, Terms.instalments),
    ("the present value of", _DISCOUNTED, is_due, Terms.discounted),
    ("the future value of", _GROWN, is_deposited, Terms.grown),
)
_RATES = k.pattern("NUMBER PERCENT")
_LONGEST = 600
_CHANGES_THE_INTEREST = COMPLICATIONS - words("then more less than only not but start payments add")


def money_formulas(exchange: Exchange) -> Iterator[Claim]:
    """A sentence that gives an amount, a rate, a term, and what they come to."""
    reply, stop = exchange.reply, 0
    for rate in _RATES.finditer(reply.kinds):
        if rate.start() < stop:
            continue
        first, stop = reply.sentence(rate.start())
        if TIME_WORDS.isdisjoint(reply.words[first:stop]) or reply.kinds.count(k.NUMBER, first, stop) < 4:
            continue
        exchange.budget.spend(400)
        sentence = Sentence(reply, first, stop)
        terms, amounts = terms_in(sentence), amounts_in(sentence)
        if terms and len(amounts) == 2 and all(amount.currency for amount in amounts):
            yield from _claim_in(sentence, terms, amounts)


def _claim_in(sentence: Sentence, terms: Terms, amounts: list[Figure]) -> Iterator[Claim]:
    for name, wording, applies, formula in _STATEMENTS:
        found = wording.search(sentence)
        others = [amount for amount in amounts if found and amount is not found["it"]]
        if found and len(others) == 1 and applies(sentence, others[0]):
            is_plain = terms.is_spelled_out or applies is is_lent
            first, *alternatives = formula(terms, others[0])
            yield Claim(
                found["it"],
                first,
                Certainty.WRITTEN if is_plain else Certainty.IMPLIED,
                f"{name} {terms.describe(others[0])}",
                tuple(alternatives),
                start=sentence.text.start(sentence.first),
            )
            return


def loan_interest(exchange: Exchange) -> Iterator[Claim]:
    """The total interest on a loan is the instalment times the number of instalments, less the loan."""
    reply, question = exchange.reply, exchange.question.text
    if reply.count > _LONGEST or "total" not in exchange.vocabulary or exchange.vocabulary & _CHANGES_THE_INTEREST:
        return
    said = Sentence(reply)
    interest, instalment = _only(_INTEREST, said), _only(_INSTALMENT, said)
    if not interest or not instalment:
        return
    asked = Sentence(question, 0, min(question.count, _LONGEST))
    loan, months = _only(LENT, said) or _only(LENT, asked), _months(said) or _months(asked)
    if not loan or months is None or exchange.question.vocabulary & _CHANGES_THE_INTEREST:
        return
    expression = INTEREST_PAID(instalment, months, loan)
    loosely = value_of(expression, exchange.budget, lambda f: unrounded(f) if f is instalment else f.value)
    is_within = loosely is not None and overlap(loosely, unrounded(interest, coarse=True))
    yield Claim(interest, expression, Certainty.WRITTEN, doubt="rounded_instalment" * is_within, is_whole=True)


def _only(wording: Wording, sentence: Sentence) -> Figure | None:
    """The figure that a wording names, if it always names the same."""
    figures = {found["it"].value: found["it"] for found in wording.find_all(sentence)}
    return figures.popitem()[1] if len(figures) == 1 else None


def _months(sentence: Sentence) -> Node | None:
    counts: dict[object, Node] = {}
    for found in (*TERM.find_all(sentence), *_PAYMENTS.find_all(sentence)):
        count, in_years = exactly(found["count"]), found.word("period").startswith("y")
        counts[count.value * (12 if in_years else 1)] = built(lambda years: years * 12, count) if in_years else count
    return counts.popitem()[1] if len(counts) == 1 else None
