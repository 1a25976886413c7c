"""The terms of a deposit or a loan, as a passage gives them, and what they come to."""

from typing import NamedTuple

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.terms import built
from carnot_guard.arithmetic.tree import Call, Node
from carnot_guard.arithmetic.values import ratio
from carnot_guard.claims.formulas import COMPOUNDED, INSTALMENT, INTEREST_PAID
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.wordings import Sentence, Wording, one_of

_TIMES_A_YEAR = {
    **dict.fromkeys(("annually", "yearly", "annual", "year"), 1),
    **dict.fromkeys(("semiannually", "semi-annually", "half-yearly", "biannually", "semi-annual"), 2),
    **dict.fromkeys(("quarterly", "quarter"), 4),
    **dict.fromkeys(("monthly", "month"), 12),
    **dict.fromkeys(("weekly", "week"), 52),
    **dict.fromkeys(("daily", "day"), 365),
    **dict.fromkeys(("continuously", "continuous"), 0),
}
_COMPOUNDED = Wording(
    f"(compounded | compounding | compounds) (each | every | per | on a[n])? (?={one_of(_TIMES_A_YEAR)}) <how:word>",
    "<how:word> (compounding | compound)",
)
TERM = Wording("<count:number> -? (?=year[s] | yr[s] | month[s]) <period:word>")
_NOT_YEARLY = Wording(
    "<:percent> interest? ((a | per | each | every | /) (month | quarter | week | day) | monthly (interest | rate))"
)
RECURS = Wording(
    "<:amount> ((a | per | each | every | /) (month | year | week | quarter) | monthly | annually | yearly)"
)
"""An amount that is paid again and again."""
TIME_WORDS = words("year years yr yrs month months")
LOANS = words("loan mortgage borrow borrowed borrowing emi finance financed")
COMPLICATIONS = words(
    "add adds adding contribute contributes contribution contributions deposits withdraw withdraws withdrawal "
    "withdrawals extra additional inflation real tax taxes fee fees insurance pmi down downpayment balloon only "
    "interest-only flat add-on biweekly bi-weekly fortnightly variable adjustable arm annuity perpetuity coupon bond "
    "payout dividend dividends then first last remaining left more less than difference versus vs instead "
    "save saved saving depreciates depreciation loses decreases declines falls half double doubles twice "
    "beginning start due effective apy aer not but"
)
"""With any of these, the plain formula may not be the one meant."""
_LONGEST_TERM = 1_200


class Terms(NamedTuple):
    rate: Figure
    """For a year."""
    length: Figure
    in_months: bool
    compounding: int | None
    """How many times a year: 0 for continuously, and None if the passage does not say."""
    is_simple: bool
    is_compound: bool

    def describe(self, amount: Figure) -> str:
        period = "months" if self.in_months else "years"
        return f"{display(amount)} at {display(self.rate)} over {display(self.length)} {period}"

    def periods(self, times_a_year: int) -> Node:
        factor = ratio(times_a_year, 12 if self.in_months else 1)
        return self.length if factor == 1 else built(lambda count: count * factor, self.length)

    def rate_for(self, times_a_year: int) -> Node:
        return self.rate if times_a_year == 1 else built(lambda rate: rate / times_a_year, self.rate)

    def grown(self, amount: Node) -> list[Node]:
        """What an amount grows to, under each usual convention that the passage leaves open."""
        return [built(lambda amount, factor: amount * factor, amount, factor) for factor in self._factors()]

    def discounted(self, amount: Node) -> list[Node]:
        return [built(lambda amount, factor: amount / factor, amount, factor) for factor in self._factors()]

    def _factors(self) -> list[Node]:
        exponent = built(lambda rate, years: rate * years, self.rate, self.periods(1))
        simple = built(lambda exponent: 1 + exponent, exponent)
        if self.is_simple:
            return [simple]
        if self.compounding == 0:
            return [Call("exp", [exponent])]
        usual = [1, 12] if self.compounding is None else [365, 360] if self.compounding == 365 else [self.compounding]
        factors = [COMPOUNDED(self.rate_for(times), self.periods(times)) for times in usual]
        return factors if self.is_compound else [*factors, simple]

    def instalments(self, loan: Figure) -> list[Node]:
        """The monthly payment, if the rate is nominal, if it is effective, and if it compounds twice a year."""
        rates = [self.rate_for(12)] + [
            built(lambda rate, times=times: (1 + rate) ** ratio(times, 12) - 1, self.rate_for(times))
            for times in (1, 2)
        ]
        return [INSTALMENT(loan, rate, self.periods(12)) for rate in rates]

    def interest_paid(self, loan: Figure) -> list[Node]:
        """From the exact payment, and from the payment rounded to the cent or to the unit."""
        exact = self.instalments(loan)
        rounded = [Call("round", [exact[0], Figure(fineness)]) for fineness in (100, 1)]
        return [INTEREST_PAID(instalment, self.periods(12), loan) for instalment in exact + rounded]


def terms_in(sentence: Sentence) -> Terms | None:
    """One yearly rate and one term, with no other plain number and no word that complicates them."""
    said = frozenset(sentence.text.words[sentence.first : sentence.stop])
    rates = [figure for figure in sentence.figures if figure.percent]
    terms = list(TERM.find_all(sentence))
    if len(rates) != 1 or len({(t["count"].value, t.word("period")[0]) for t in terms}) != 1:
        return None
    count = terms[0]["count"]
    if (
        said & COMPLICATIONS
        or _NOT_YEARLY.search(sentence)
        or not (0 < count.value <= _LONGEST_TERM and rates[0].face > 0)
    ):
        return None
    found = _COMPOUNDED.search(sentence)
    compounding = _TIMES_A_YEAR.get(found.word("how")) if found else None
    is_compound = not said.isdisjoint(("compound", "compounded", "compounding", "compounds"))
    if "compounded" in said and compounding is None:
        return None
    return Terms(rates[0], count, terms[0].word("period")[0] == "m", compounding, "simple" in said, is_compound)


def amounts_in(sentence: Sentence) -> list[Figure]:
    """Its figures other than the rate and the term."""
    counts = {found["count"].first for found in TERM.find_all(sentence)}
    return [figure for figure in sentence.figures if not figure.percent and figure.first not in counts]
