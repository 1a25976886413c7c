"""The terms of a deposit or a loan, as a passage gives them, and what they come to."""

from typing import NamedTuple

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.terms import built
from carnot_guard.arithmetic.tree import Call, Node
from carnot_guard.arithmetic.values import ratio
from carnot_guard.claims.formulas import COMPOUNDED, INSTALMENT, INTEREST_PAID, PLUS_RATE, QUOTIENT, SAVED_UP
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
_PERIOD = "(month | year | week | quarter)"
_RECURS = Wording(
    f"<:amount> ((a | per | each | every | /) {_PERIOD} | monthly | annually | yearly | payment[s])",
    f"(^ | . | ,) (each | every) {_PERIOD}",
)
_PAID_IN = Wording(
    "(invest[s] | deposit[s] | put[s]) <:amount> (a | per | each | every | /)? <period:word>",
)
_AT_A_RATE = Wording(
    "(at | paying | pays | earning | earns | rate (of | is | :)) a[n]? _{0,3} <:percent>",
    "<:percent> (_? (interest | rate) | apr | compounded | (a | per) (year | annum) | annually)",
)
LENT = Wording(
    "<it:amount> (, | <:number> -? _)? _? (loan | mortgage)",
    "((loan | mortgage | principal) amount? (of | for | : | is) | borrow[s] | borrowed | borrowing) <it:amount>",
    "(payment[s] | emi | interest) on the? <it:amount>",
)
_DEPOSITED = Wording(
    "(invest[s] | invested | deposit[s] | deposited | put[s]) <it:amount>",
    "(deposit | investment | principal | sum | value) of <it:amount>",
    "(interest on | what will | what would | what's | what is | much will | much would) <it:amount>",
    "(^ | . | , | : | a | your | if) <it:amount> (is? (invested | deposited) | deposit | investment | at | in)",
    "<it:amount> grow[s]",
)
_DUE = Wording(
    "(present value of | have | reach | receive | what is | what's) <it:amount>", "<it:amount> (due | received)"
)
TIME_WORDS = words("year years yr yrs month months")
LOANS = words("loan mortgage borrow borrowed borrowing emi finance financed")
COMPLICATIONS = words(
    "add adds adding contribute contributes contribution contributions deposits withdraw withdraws withdrawal "
    "withdrawals extra additional inflation real tax taxes fee fees insurance pmi down downpayment balloon only "
    "interest-only flat add-on biweekly bi-weekly fortnightly variable adjustable arm annuity perpetuity coupon bond "
    "payout dividend dividends then first last remaining left more less than difference versus vs instead "
    "save saved saving depreciates depreciation loses decreases declines falls half double doubles twice "
    "beginning start payments effective apy aer not but"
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

    @property
    def is_spelled_out(self) -> bool:
        """Whether the passage says how the interest is worked out."""
        return self.is_simple or self.compounding is not None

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

    def saved_up(self, payment: Figure, times_a_year: int) -> list[Node]:
        """What regular payments grow to, made at the end of each period or at its start."""
        periods = self.periods(times_a_year)
        plans: list[tuple[Node, Node, Node]] = [(payment, self.rate_for(times_a_year), periods)]
        if times_a_year > 1 and self.compounding != times_a_year:
            plans.append((payment, self._equivalent_rate(1, times_a_year), periods))
            plans.append((built(lambda each: each * times_a_year, payment), self.rate, self.periods(1)))
        return [total for plan in plans for total in (SAVED_UP(*plan), PLUS_RATE(SAVED_UP(*plan), plan[1]))]

    def _equivalent_rate(self, compounding: int, times_a_year: int) -> Node:
        return built(lambda rate: (1 + rate) ** ratio(compounding, times_a_year) - 1, self.rate_for(compounding))

    def instalments(self, loan: Figure) -> list[Node]:
        """The monthly payment, if the rate is nominal, if it is effective, and if it compounds twice a year."""
        if self.is_simple:
            return [QUOTIENT(owed, self.periods(12)) for owed in self.grown(loan)]
        rates = [self.rate_for(12), self._equivalent_rate(1, 12), self._equivalent_rate(2, 12)]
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
    if not _AT_A_RATE.search(sentence):
        return None
    found = _COMPOUNDED.search(sentence)
    compounding = _TIMES_A_YEAR.get(found.word("how")) if found else None
    is_compound = not said.isdisjoint(("compound", "compounded", "compounding", "compounds"))
    if "compounded" in said and compounding is None:
        return None
    return Terms(
        exactly(rates[0]), exactly(count), terms[0].word("period")[0] == "m", compounding, "simple" in said, is_compound
    )


def exactly(term: Figure) -> Figure:
    """A term of a deal is no rounded figure, and "over 7 years" does not mean more than 7."""
    return term._replace(places=None)


def amounts_in(sentence: Sentence) -> list[Figure]:
    """Its figures other than the rate and the term."""
    counts = {found["count"].first for found in TERM.find_all(sentence)}
    return [figure for figure in sentence.figures if not figure.percent and figure.first not in counts]


def is_lent(sentence: Sentence, amount: Figure) -> bool:
    return _is_named(LENT, sentence, amount)


def is_deposited(sentence: Sentence, amount: Figure) -> bool:
    """Whether it is paid in once, at the start."""
    return _is_named(_DEPOSITED, sentence, amount) and not _RECURS.search(sentence)


def payments_a_year(sentence: Sentence) -> int | None:
    """How often an amount is paid in, if it is paid in regularly."""
    found = _PAID_IN.search(sentence)
    return _TIMES_A_YEAR.get(found.word("period")) if found else None


def is_due(sentence: Sentence, amount: Figure) -> bool:
    """Whether it is paid out once, at the end."""
    return _is_named(_DUE, sentence, amount) and not _RECURS.search(sentence)


def _is_named(wording: Wording, sentence: Sentence, amount: Figure) -> bool:
    return any(found["it"] is amount for found in wording.find_all(sentence))
