"""A tax, tip, fee or discount whose line names its rate, as "Sales tax (8.25%)" does."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from carnot_guard.arithmetic.values import magnitude, size_of
from carnot_guard.claims import formulas
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.ledgers.doubts import are_alike, has_unlisted_term
from carnot_guard.claims.ledgers.terms import Term, rate_of, sum_of, terms_of, worth
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.ledger import RATED, SURCHARGES, TAXES, LineKind
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.layouts.lines import Ledger

NAMES_A_RATE = RATED | SURCHARGES
_PLAIN = RATED | words("% sales state local charge at of less plus code member loyalty volume bulk trade zzgl de")
# Tax on income has allowances and bands, and these say that some goods are not taxed.
_OTHER_BASE = words("gross salary income wages earnings profit allowance exempt taxable nontaxable zero")
_SEARCHED, _MOST_LINES, _MOST_FEES = 8, 200, 3


def rated_lines(exchange: Exchange) -> Iterator[Claim]:
    for ledger in exchange.layouts.ledgers:
        if not any(line.kind is LineKind.TOTAL for line in ledger.lines):
            continue
        lines = ledger.lines[:_MOST_LINES]
        # A bill has a few fees. Many are a statement of fees, each on an amount of its own.
        names = NAMES_A_RATE if sum(bool(rate_of(line, SURCHARGES)) for line in lines) <= _MOST_FEES else RATED
        has_a_base = False
        for place, line in enumerate(lines):
            rate = rate_of(line, names) if line.kind is not LineKind.TOTAL else None
            has_a_base |= rate is None
            stated = line.figure if has_a_base else None
            if rate and stated and not stated.percent and (above := terms_of(lines[:place])):
                exchange.budget.spend(100 * place + 400)
                yield _claim(exchange, ledger, above, stated, rate)


def _claim(exchange: Exchange, ledger: Ledger, above: list[Term], stated: Figure, rate: Figure) -> Claim:
    line, *rest = ledger.lines[len(above) :]
    below = terms_of(rest[:4])
    bases = list(_bases(above, below))
    # Each line's share may have been rounded on its own.
    size, slack = magnitude(stated.value), stated.step * Fraction(max(len(above), 2) if stated.places else 2, 2)
    for base in bases:
        amount = magnitude(worth(base))
        for is_included in (False, True):
            if magnitude(amount * rate.value / Fraction(1 + rate.value * is_included) - size) < slack:
                net = formulas.BEFORE_RATE(sum_of(base), rate) if is_included else sum_of(base)
                return Claim(
                    stated, formulas.PERCENT_OF(net, rate), Certainty.IMPLIED, doubt="rounded_by_line", unsigned=True
                )
    true = worth(bases[0]) * rate.value
    has_other_base = (
        not (ledger.is_additive and line.words <= _PLAIN and are_alike([term.figure for term in above], stated))
        or any(term.line.words & _OTHER_BASE for term in above)
        or (len(above) > _SEARCHED and size < true and any(term.line.words & TAXES for term in above + below))
        or has_unlisted_term(exchange.reply, ledger, stated, true)
        or _is_base_given(exchange, stated, rate, size_of(worth(bases[0])))
    )
    return Claim(
        stated,
        formulas.PERCENT_OF(sum_of(bases[0]), rate),
        Certainty.IMPLIED,
        doubt="may_have_another_base" if has_other_base else "",
        unsigned=True,
        start=line.start,
    )


def _bases(above: list[Term], below: list[Term]) -> Iterator[list[Term]]:
    """What the rate may apply to. The likeliest is first: the last subtotal, or the goods, less the discounts since."""
    last = max((at for at, term in enumerate(above) if term.line.kind is LineKind.TOTAL), default=0)
    yield [above[last], *(term for term in above[last + 1 :] if term.line.kind is not LineKind.CHARGE)]
    yield from ([term] for term in above + below)
    goods = [term for term in above if term.line.kind is LineKind.ITEM]
    changes = [term for term in above + below if term.line.kind in (LineKind.CHARGE, LineKind.CREDIT)][:4]
    subtotals = [term for term in above if term.line.kind is LineKind.TOTAL][-3:]
    for base in filter(None, (goods, subtotals, *([term] for term in subtotals))):
        yield from ([*base, *some] for size in range(len(changes) + 1) for some in combinations(changes, size))
    for size in range(2, len(goods)) if len(goods) <= _SEARCHED else [len(goods) - 1] * (len(goods) < 5 * _SEARCHED):
        yield from map(list, combinations(goods, size))


def _is_base_given(exchange: Exchange, stated: Figure, rate: Figure, whole: float) -> bool:
    """Whether the conversation gives the amount that the rate was taken of, or the part that it was not."""
    base, blur = stated.size / rate.size, size_of(stated.step) / rate.size / 2
    near = (mention for size in (base, whole - base) for mention in exchange.sources.between(size - blur, size + blur))
    return any(mention.figure.currency for mention in near)
