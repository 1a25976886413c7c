"""The one catalogue of the ways in which a figure is made from a few others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from carnot_guard.arithmetic.terms import built, joined
from carnot_guard.arithmetic.tree import Call, Fold, Node
from carnot_guard.lexicon import cues
from carnot_guard.lexicon.ledger import CHARGES, CREDITS
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.figure import Figure


@dataclass(frozen=True, slots=True, eq=False)
class Formula:
    """Call it on figures to get a tree. `compute` takes floats or arrays as well."""

    compute: Callable[..., Any]
    takes: str
    """One letter for each operand: a for an amount, r for a percentage."""
    cues: frozenset[str]
    """The words that call for it."""
    gives_percent: bool = False
    is_a_change: bool = False
    """Its sign tells a rise from a fall."""

    def __call__(self, *operands: Node) -> Node:
        return built(self.compute, *operands)


_ADDS = cues.TOTAL | cues.PAYMENT | words("add adds added all across plus bring brings both and +")
_MULTIPLIES = cues.TOTAL | cues.PAYMENT | cues.EACH | words("at earn earned worth value revenue gross times × x for")
_DIVIDES = cues.MEAN | cues.EACH | words("split share divided instalments installments monthly ratio runway times x")
_SUBTRACTS = (
    cues.CHANGE | cues.REMAINDER | words("minus less over under short save saves saved savings refund extra by")
)
_ADDS_ON = CHARGES | cues.RISE | words("total plus with markup interest including")
_COMPOUNDS = words("interest compound compounded compounding")
_TAKES_OFF = CREDITS | cues.FALL | cues.REMAINDER | words("sale discounted after code")

SUM = Formula(lambda a, b: a + b, "aa", _ADDS)
DIFFERENCE = Formula(lambda a, b: a - b, "aa", _SUBTRACTS)
PRODUCT = Formula(lambda a, b: a * b, "aa", _MULTIPLIES)
QUOTIENT = Formula(lambda a, b: a / b, "aa", _DIVIDES)
SHARE = Formula(lambda part, whole: part / whole, "aa", cues.SHARE | words("yield return percent %"), True)
GROWTH = Formula(
    lambda old, new: (new - old) / old, "aa", cues.CHANGE | words("over under off return roi markup +"), True, True
)
MARGIN = Formula(lambda price, cost: (price - cost) / price, "aa", words("margin off discount"), True)
POINTS = Formula(lambda old, new: new - old, "rr", cues.CHANGE | words("points point pp bps"), True)
RATES_ADDED = Formula(lambda a, b: a + b, "rr", cues.TOTAL | words("both"), True)
PERCENT_OF = Formula(lambda amount, rate: amount * rate, "ar", _ADDS_ON | _TAKES_OFF | words("of commission share"))
PLUS_RATE = Formula(lambda amount, rate: amount * (1 + rate), "ar", _ADDS_ON)
LESS_RATE = Formula(lambda amount, rate: amount * (1 - rate), "ar", _TAKES_OFF)
BEFORE_RATE = Formula(
    lambda amount, rate: amount / (1 + rate), "ar", words("includes including incl before excluding net")
)
PER_YEAR = Formula(lambda monthly: monthly * 12, "a", cues.YEARLY)
PER_MONTH = Formula(lambda yearly: yearly / 12, "a", cues.MONTHLY)
DOUBLE = Formula(lambda a: a * 2, "a", words("double doubled doubling twice both two"))
REST = Formula(lambda rate: 1 - rate, "r", cues.REMAINDER | words("rest other not"), True)
SHARE_OF_CHANGE = Formula(lambda a, b, c, d: (a - b) / (c - d), "aaaa", cues.SHARE, True)
_WORKING = words("= ≈ × * ^ / \\times \\cdot \\approx")
MIDPOINT = Formula(lambda a, b: (a + b) / 2, "aa", cues.MEAN | words("midpoint median"))

FORMULAS = (
    *(SUM, DIFFERENCE, PRODUCT, QUOTIENT, SHARE, GROWTH, MARGIN, POINTS, RATES_ADDED, PERCENT_OF, PLUS_RATE, LESS_RATE),
    *(BEFORE_RATE, PER_YEAR, PER_MONTH, DOUBLE, REST, MIDPOINT),
    Formula(lambda rate: 1 + rate, "r", _WORKING),
    Formula(lambda rate: 1 - rate, "r", _WORKING),
    Formula(lambda rate: rate / 12, "r", _WORKING),
    Formula(lambda rate: 1 + rate / 12, "r", _WORKING),
    Formula(lambda old, new: (new - old) / old, "rr", words("relative"), True),
    Formula(lambda a, b: a * b * 12, "aa", cues.YEARLY),
    Formula(lambda a, b: a * b * 52, "aa", cues.YEARLY),
    Formula(lambda a, b: a * 12 - b, "aa", cues.YEARLY),
    Formula(lambda a, b: a * 12 + b, "aa", cues.YEARLY),
    Formula(lambda amount, part, whole: amount * part / whole, "aaa", words("prorate prorated pro-rata scale")),
    Formula(lambda a, rate: a / (1 - rate), "ar", words("original margin")),
    Formula(lambda a, rate: a * rate / (1 + rate), "ar", words("includes included including incl")),
    Formula(lambda a, first, second: a * (1 - first) * (1 - second), "arr", _TAKES_OFF | words("discounts")),
    Formula(lambda a, first, second: a * (1 - first) * (1 + second), "arr", _ADDS_ON),
    Formula(lambda a, b, c: a + b + c, "aaa", _ADDS),
    Formula(lambda a, b, c: a * b * c, "aaa", _MULTIPLIES),
    Formula(lambda a, b, c: a * b + c, "aaa", _ADDS),
    Formula(lambda a, b, c: a * b - c, "aaa", _SUBTRACTS),
    Formula(lambda a, b, c: a + b - c, "aaa", _SUBTRACTS),
    Formula(lambda a, b, c: a - b - c, "aaa", _SUBTRACTS),
    Formula(lambda a, b, c: (a + b) * c, "aaa", _MULTIPLIES),
    Formula(lambda a, b, c: (a - b) * c, "aaa", _SUBTRACTS | words("loss")),
    Formula(lambda fixed, price, cost: fixed / (price - cost), "aaa", words("break-even breakeven even")),
    Formula(lambda a, b, c: a / (b + c), "aaa", cues.SHARE, True),
    Formula(lambda a, b, c: (a - b) / c, "aaa", cues.SHARE, True),
    Formula(lambda a, b, rate: a * b * (1 + rate), "aar", _ADDS_ON),
    Formula(lambda a, b, rate: a * b * (1 - rate), "aar", _TAKES_OFF),
    Formula(lambda a, b, rate: a * b * rate, "aar", words("interest commission")),
    Formula(lambda a, years, rate: a * (1 + rate) ** years, "aar", _COMPOUNDS),
    Formula(lambda a, years, rate: a * (1 + rate) ** years - a, "aar", _COMPOUNDS),
    Formula(lambda a, b, rate: (a + b) * (1 + rate), "aar", _ADDS_ON),
    Formula(lambda a, b, rate: a * (1 + rate) / b, "aar", _DIVIDES),
    Formula(lambda a, b, rate: a * (1 - rate) + b, "aar", _TAKES_OFF),
    Formula(lambda a, b, rate: a * (1 + rate) + b, "aar", _ADDS_ON),
    Formula(lambda a, b, rate: a + b * rate, "aar", words("commission fee bonus")),
)


def compound_growth(years: int) -> Formula:
    """The yearly rate that leads from one amount to another."""
    return Formula(
        lambda old, new: (new / old) ** Fraction(1, years) - 1, "aa", cues.YEARLY | words("cagr compound"), True, True
    )


def total_of(operands: Sequence[Node]) -> Node:
    return joined("+", operands)


def mean_of(operands: Sequence[Node]) -> Node:
    return Fold(total_of(operands), [("/", Figure(len(operands)))])


def variance_of(operands: Sequence[Node], *, of_sample: bool) -> Node:
    """By the sum of the squares, so that the tree grows only in step with the operands."""
    count, squares = len(operands), total_of([Fold(operand, [("^", Figure(2))]) for operand in operands])
    return built(lambda squares, total: (squares - total**2 / count) / (count - of_sample), squares, total_of(operands))


def deviation_of(operands: Sequence[Node], *, of_sample: bool) -> Node:
    return Call("root", [variance_of(operands, of_sample=of_sample), Figure(2)])


# In these, the rate is that of one period.
COMPOUNDED = Formula(lambda rate, periods: (1 + rate) ** periods, "ra", words("compounded"))
INSTALMENT = Formula(
    lambda loan, rate, periods: loan * rate / (1 - 1 / (1 + rate) ** periods), "ara", words("loan mortgage")
)
SAVED_UP = Formula(lambda payment, rate, periods: payment * ((1 + rate) ** periods - 1) / rate, "ara", words("annuity"))
INTEREST_PAID = Formula(lambda instalment, periods, loan: instalment * periods - loan, "aaa", words("interest"))
