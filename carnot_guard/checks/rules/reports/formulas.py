"""The everyday ways of making one figure out of a few others, and the words that call for each."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import permutations
from operator import mul
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Exact, Undefined, Value, divide, magnitude, middle, show
from carnot_guard.asking.topics import MEAN, TOTAL
from carnot_guard.reading.vocabulary import words

_PAYS = words("cost costs pay paying paid come comes came due bill billed charge charged invoice price spend spent")
_ADDS = TOTAL | _PAYS | words("add adds added all across overall plus bring brings new tally")
_MULTIPLIES = _ADDS | words(
    "each apiece per at @ earn earns earned worth value claim gross revenue makes get quote run fee"
)
_DIVIDES = MEAN | words(
    "each apiece per split share divided instalments installments payments monthly runway last lasts aov cpc cpa "
    "cac cpl arpu roas unit ratio break-even breakeven depreciation depreciate"
)
_CHANGES = words(
    "change changed increase increased decrease decreased growth grow grew grown rise rose risen fall fell up down "
    "drop dropped jump jumped decline declined gain gained higher lower more less fewer lift raise cut yoy mom qoq "
    "over under above below variance save saves saved saving savings ahead behind cheaper return roi markup beat "
    "beating dip dipped climbed slipped bump raised"
)
_LEAVES = words(
    "left leaves leaving remaining remains remain remainder balance net profit outstanding still after take-home "
    "closing surplus ebitda income"
)
_SUBTRACTS = (
    _CHANGES
    | _LEAVES
    | words("from overcharged used difference gap short shortfall margin refund refunding overspend overspent need go")
)
_SHARES = words("( share rate of represents accounts conversion churn ctr utilisation utilization occupancy ratio")
_TAKES_OFF = _LEAVES | words("off discount discounted sale less cut drop drops down decrease reduced reduction fee")
_ADDS_ON = words("tax vat gst tip plus markup raise increase rise up grow grows growth surcharge fee interest uplift")
YEARLY = words("year yearly annual annually annum annualised annualized arr yr")
MONTHLY = words("month monthly mo mrr")
COSTS = words("cost costs cogs expenses price off discount")
_BREAKS_EVEN = words("break-even breakeven even")


class Formula(NamedTuple):
    claim: str
    """Its amounts are {0}, {1} and {2}, and its percentage is {r}. For a series, it is what joins the figures."""
    compute: Callable[..., Value]
    cues: tuple[frozenset[str], ...]
    """A word of each set has to be said."""
    gives_percent: bool = False
    digits: int = 3
    """How many digits a figure needs for its likeness to the true value to be no accident."""


class Made(NamedTuple):
    formula: Formula
    operands: list[Number]
    value: Exact

    @property
    def claim(self) -> str:
        shown = [f"{show(n.face)}%" if n.percent else show(n.value) for n in self.operands]
        if "{" in self.formula.claim:
            return self.formula.claim.format(*shown, r=shown[-1])
        if self.formula is _PRICED:
            shown = [f"{a} × {b}" for a, b in zip(shown[::2], shown[1::2], strict=True)]
        listed = self.formula.claim.join([*shown[:6], *[f"… ({len(shown)} figures)"] * (len(shown) > 6)])
        return f"the mean of {listed}" if self.formula is _MEAN else listed


def _change(old: Value, new: Value) -> Value:
    return divide(new, old) - 1


PRODUCT = Formula("{0} × {1}", mul, (_MULTIPLIES,))
_BY_OPERANDS: dict[tuple[int, int], tuple[Formula, ...]] = {
    (1, 0): (
        Formula("{0} × 12", lambda a: a * 12, (YEARLY, MONTHLY)),
        Formula("{0} ÷ 12", lambda a: divide(a, 12), (YEARLY | {"salary"}, MONTHLY)),
        Formula("{0} × 2", lambda a: a * 2, (words("double doubled doubling twice"),), digits=2),
    ),
    (2, 0): (
        Formula("{0} - {1}", lambda a, b: a - b, (_SUBTRACTS,)),
        PRODUCT,
        Formula("{0} ÷ {1}", divide, (_DIVIDES,)),
        Formula("{0} × {1} × 12", lambda a, b: a * b * 12, (YEARLY, MONTHLY)),
        Formula("{0} × 12 - {1}", lambda a, b: a * 12 - b, (YEARLY, MONTHLY, _SUBTRACTS)),
        Formula("the change from {0} to {1}", _change, (_CHANGES,), gives_percent=True, digits=2),
        Formula("({0} - {1}) ÷ {0}", lambda a, b: divide(a - b, a), (words("margin off discount"), COSTS), True, 2),
        Formula("{0} ÷ {1}", divide, (_SHARES,), gives_percent=True, digits=2),
    ),
    (1, 1): (
        Formula("{r} of {0}", lambda a, r: a * r, ()),
        Formula("{0} plus {r}", lambda a, r: a * (1 + r), (_ADDS_ON,)),
        Formula("{0} less {r}", lambda a, r: a * (1 - r), (_TAKES_OFF,)),
        Formula("{0} ÷ (1 + {r})", lambda a, r: divide(a, 1 + r), (words("includes including incl inclusive"),)),
    ),
    (2, 1): (
        Formula("{0} × {1} plus {r}", lambda a, b, r: a * b * (1 + r), (_ADDS_ON,), digits=4),
        Formula("{0} × {1} less {r}", lambda a, b, r: a * b * (1 - r), (_TAKES_OFF,), digits=4),
        Formula("{0} × {1} × {r}", lambda a, b, r: a * b * r, (words("interest commission"),)),
        Formula("({0} + {1}) plus {r}", lambda a, b, r: (a + b) * (1 + r), (_ADDS_ON,), digits=4),
        Formula("({0} plus {r}) ÷ {1}", lambda a, b, r: divide(a * (1 + r), b), (_ADDS_ON, _DIVIDES), digits=4),
        Formula("({0} less {r}) + {1}", lambda a, b, r: a * (1 - r) + b, (_TAKES_OFF, _ADDS), digits=4),
        Formula("({0} plus {r}) + {1}", lambda a, b, r: a * (1 + r) + b, (_ADDS_ON, _ADDS), digits=4),
        Formula("{0} + {r} of {1}", lambda a, b, r: a + r * b, (_ADDS, words("commission fee bonus")), digits=4),
    ),
    (3, 0): (
        Formula("{0} × {1} × {2}", lambda a, b, c: a * b * c, (_MULTIPLIES,)),
        Formula("{0} × {1} + {2}", lambda a, b, c: a * b + c, (_ADDS, words("plus and with +")), digits=4),
        Formula("{0} × {1} - {2}", lambda a, b, c: a * b - c, (_LEAVES,), digits=4),
        Formula("({0} - {1}) × {2}", lambda a, b, c: (a - b) * c, (words("gain profit loss save saves"),), digits=4),
        Formula("{0} + {1} - {2}", lambda a, b, c: a + b - c, (_LEAVES,)),
        Formula("{0} ÷ ({1} - {2})", lambda a, b, c: divide(a, b - c), (_BREAKS_EVEN,)),
    ),
}
SUM = Formula(" + ", lambda *values: sum(values), (_ADDS,))
_MEAN = Formula(", ", lambda *values: divide(sum(values), len(values)), (MEAN,), digits=2)
_REST = Formula(" - ", lambda first, *others: first - sum(others), (_LEAVES,))
_PRICED = Formula(" + ", lambda *values: sum(map(mul, values[::2], values[1::2])), (_ADDS,))


def formulas_for(operands: list[Number], *, percent: bool) -> list[Formula]:
    """Those that take all the operands, and give a percentage or an amount."""
    rates = sum(number.percent for number in operands)
    formulas = list(_BY_OPERANDS.get((len(operands) - rates, rates), ()))
    if len(operands) > 1 and not rates:
        formulas += [SUM, _MEAN, *[_REST] * (len(operands) > 2), *[_PRICED] * _are_pairs(operands)]
    return [formula for formula in formulas if formula.gives_percent == percent]


def made_by(formula: Formula, operands: list[Number]) -> Iterator[Made]:
    """A series is taken as it stands, and a few figures in each order."""
    if "{" not in formula.claim:
        yield Made(formula, operands, middle(formula.compute(*(number.value for number in operands))))
        return
    rates = [number for number in operands if number.percent]
    for amounts in permutations(number for number in operands if not number.percent):
        order = [*amounts, *rates]
        with suppress(Undefined):
            yield Made(formula, order, middle(formula.compute(*(magnitude(number.value) for number in order))))


def _are_pairs(amounts: list[Number]) -> bool:
    """Each quantity with its price: never two sums of money side by side."""
    pairs = zip(amounts[::2], amounts[1::2], strict=False)
    return len(amounts) in (4, 6, 8) and not any(a.currency and b.currency for a, b in pairs)
