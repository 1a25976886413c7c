"""A tax, tip or discount whose line names its rate: "Sales tax (8.25%)"."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from carnot_guard.arithmetic.values import Exact, around, magnitude, show
from carnot_guard.checks.case import Finding
from carnot_guard.checks.leeway import Scene, verdict
from carnot_guard.checks.rounding import shows
from carnot_guard.checks.rules.totals.sums import Part, parts_of, rate_in
from carnot_guard.reading.ledgers.labels import DISCOUNTS, SERVICE, TAXES, Role
from carnot_guard.reading.ledgers.rows import Ledger
from carnot_guard.reading.vocabulary import words

_PLAIN = (
    TAXES
    | DISCOUNTS
    | SERVICE
    | words("% sales state local charge at of less plus code member loyalty volume bulk trade zzgl de")
)
# Tax on income has allowances and bands, and these say that some goods are not taxed.
_OTHER_BASE = words("gross salary income wages earnings profit allowance exempt taxable nontaxable zero")
_SEARCHED = 8
_MOST_LINES = 200


def surcharge(scene: Scene, ledger: Ledger, place: int) -> Finding | None:
    entry = ledger.entries[place]
    stated, rate = entry.cell.number, rate_in(entry)
    if not rate or not stated or stated.percent or not 0 < place <= _MOST_LINES:
        return None
    scene.case.budget.spend(100 * place + 400)
    above, below = parts_of(ledger.entries[:place]), parts_of(ledger.entries[place + 1 : place + 5])
    if not above:
        return None
    sign, slack = -1 if stated.face < 0 else 1, Fraction(stated.step * place, 2) if stated.places else 0
    likeliest = _running_sum(above)
    for base in (likeliest, *_other_bases(above, below)):
        for true in (base * rate, base * rate / Fraction(1 + rate)):  # added on top, or included in the price
            if shows(stated, around(sign * true, slack), upward=True):
                return verdict(scene.case, True, _claim(rate, base), sign * true, stated, entry.start)
    true = sign * likeliest * rate
    if (
        not ledger.additive
        or not entry.words <= _PLAIN
        or entry.cell.hedged
        or not any(other.role is Role.TOTAL for other in ledger.entries)
        or any(part.entry.words & _OTHER_BASE or part.number.percent or part.number.unit for part in above)
        or len({part.number.currency for part in above} | {stated.currency}) > 1
        or (place > _SEARCHED and magnitude(stated.value) < magnitude(true) and _has_other_rates(above + below))
        or scene.mentions_unlisted_terms(ledger.first, ledger.stop, (other.label for other in ledger.entries))
        or scene.is_copied(stated)
        or _has_base_elsewhere(scene, magnitude(stated.value) / Fraction(rate), likeliest, stated.step / Fraction(rate))
    ):
        return None
    return verdict(scene.case, False, _claim(rate, likeliest), true, stated, entry.start)


def _claim(rate: Exact, base: Exact) -> str:
    return f"{show(rate * 100)}% of {show(base)}"


def _running_sum(parts: list[Part]) -> Exact:
    """The last subtotal, or else the goods, less the discounts since."""
    last = max((at for at, part in enumerate(parts) if part.entry.role is Role.TOTAL), default=0)
    return sum(part.value for at, part in enumerate(parts[last:]) if at == 0 or part.entry.role is not Role.CHARGE)


def _other_bases(above: list[Part], below: list[Part]) -> Iterator[Exact]:
    """A rate may apply to some of the lines only, before or after any discount or delivery charge."""
    yield from (magnitude(part.value) for part in above + below)
    goods = [part.value for part in above if part.entry.role is Role.ITEM]
    changes = [part.value for part in above + below if part.entry.role in (Role.CHARGE, Role.CREDIT)][:4]
    subtotals = [part.value for part in above if part.entry.role is Role.TOTAL][-3:]
    for base in {sum(goods), sum(subtotals), *subtotals}:
        yield from (base + sum(some) for size in range(len(changes) + 1) for some in combinations(changes, size))
    yield from (sum(goods) - value for value in goods)
    if len(goods) <= _SEARCHED:
        yield from {sum(some) for size in range(2, len(goods) - 1) for some in combinations(goods, size)}


def _has_other_rates(parts: list[Part]) -> bool:
    return any(part.entry.words & TAXES for part in parts)


def _has_base_elsewhere(scene: Scene, base: Exact, likeliest: Exact, step: Exact) -> bool:
    """Whether the prompt gives the amount that the rate was taken of, or the part that it was not."""
    scene.case.budget.spend(4 * len(scene.given))
    return any(
        magnitude(number.value - amount) <= step / 2
        for number in scene.given
        for amount in (base, likeliest - base)
        if number.currency
    )
