"""A total or a mean under a list, a receipt or a table, or beside the lines of a record."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, combinations

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold, Node
from carnot_guard.arithmetic.values import Exact, magnitude, middle
from carnot_guard.claims import formulas
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.ledgers.doubts import (
    doubt_about_lines,
    doubt_about_sum,
    lead_in,
    likeness_to,
    miscopied_digits,
)
from carnot_guard.claims.ledgers.terms import Term, rate_of, sum_of, terms_of, worth
from carnot_guard.exchange import Exchange
from carnot_guard.judging.tolerance import is_hedged
from carnot_guard.lexicon import ledger as labels
from carnot_guard.lexicon.cues import HEDGES, MEAN
from carnot_guard.lexicon.ledger import LineKind, words_in
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.layouts.lines import Ledger, Line
from carnot_guard.reading.layouts.lists import NAMES_A_TOTAL

_NAMES_A_SUM = NAMES_A_TOTAL | words("all overall cash pay income")
MAY_HAVE_A_TOTAL = _NAMES_A_SUM - {"all"} | words("| { <")

_NOT_A_PART = words(
    "optional option or either alternative alternatively if while during included includes incl including inkl waived "
    "which overlap refundable cancelled canceled void pending tbd average avg mean median max min maximum minimum "
    "budget limit target goal original regular new old sale discounted final initial current after before left prep "
    "was now difference change increase decrease profit margin value number quantity qty unit times ratio tendered"
)
_PLAIN_TOTAL = (labels.AMOUNTS | labels.BALANCES | MEAN | HEDGES) - {"remaining"} | words(
    "grand sub sous overall final order invoice bill price the your all of to for in is you owe outstanding refund "
    "gross expenses spend spending spent charges sales income loss weight calories time hours units items quote cart "
    "project trip deductions points cents minor usd eur gbp excl excluding ex before ht ttc général general geral a à "
    "pagar payer zu zahlen complessivo distance combined q fy now"
)
_ADJUSTED = words("after with incl including inc inkl and %") | labels.CHARGES | labels.DISCOUNTS
_OTHER_TOTAL = words("budget buffer last previous prior package bundle both save would could spare have")
_QUALIFIES = (_NOT_A_PART | _OTHER_TOTAL | labels.PER | labels.CHARGES | labels.CREDITS) - words(
    "which final value new current number have"
) | words("with plus without saves than only not remaining but")
_WORKING = re.compile(r"\d[^=]{0,40}(?:[=+×*/÷]| - )[ $€£(]*\d")
_SECTIONS_TRIED, _LOOKBACK, _SHORT = 8, 60, 7


def totals(exchange: Exchange) -> Iterator[Claim]:
    for ledger in exchange.layouts.ledgers:
        if len(ledger.lines) > 2:
            yield from totals_in(exchange, ledger)


def totals_in(exchange: Exchange, ledger: Ledger) -> Iterator[Claim]:
    """Each total stands in for the lines that it adds up, so a later one builds on it."""
    pending: list[Line] = []
    for line in ledger.lines:
        stated = line.figure if line.kind is LineKind.TOTAL else None
        if stated and line.words & MEAN:
            yield from _mean(exchange, ledger, terms_of(pending[-_LOOKBACK:]), line, stated)
            continue
        if stated and (found := _lines_behind(exchange, pending, line, stated)):
            start, terms = found
            claim = _claim(exchange, ledger, terms, line, stated) if len(terms) > 1 else None
            if _is_close(worth(terms), stated, terms) or (claim and not claim.doubt):
                del pending[start:]
            if claim and not _WORKING.search(line.label):  # an equation says itself what it adds
                yield claim
        pending.append(line)


def _mean(exchange: Exchange, ledger: Ledger, terms: list[Term], mean: Line, stated: Figure) -> Iterator[Claim]:
    """A mean of rates or prices may be weighted by figures that are not shown, so only a miscopied one is a proof."""
    figures = [term.figure for term in terms]
    if (
        1 < len(terms) < _LOOKBACK
        and all(term.line.kind is LineKind.ITEM for term in terms)
        and not _WORKING.search(mean.label)
    ):
        exchange.budget.spend(300 + 30 * len(terms))
        true = Fraction(sum(figure.value for figure in figures), len(figures))
        is_plain = mean.words <= _PLAIN_TOTAL | words_in(ledger.heading) and not ledger.may_be_weighted
        is_sure = is_plain and miscopied_digits(stated, true) > 1 and not (stated.currency or stated.percent)
        doubt = doubt_about_lines(exchange.reply, ledger, figures, stated, true) if is_plain else "may_be_another_total"
        certainty = Certainty.IMPLIED if is_sure else Certainty.INFERRED
        yield Claim(stated, formulas.mean_of(figures), certainty, doubt=doubt, start=mean.start)


def _lines_behind(
    exchange: Exchange, pending: list[Line], total: Line, stated: Figure
) -> tuple[int, list[Term]] | None:
    """Where the lines that a total adds up most likely start, and how each of them counts."""
    sections = [
        at
        for at in range(max(len(pending) - _LOOKBACK, 1), len(pending))
        if pending[at].opens or LineKind.TOTAL in (pending[at].kind, pending[at - 1].kind)
    ]
    starts, is_subtotal = [0, *sections[-_SECTIONS_TRIED:]], total.label.startswith("sub")
    readings: list[tuple[int, list[Term]]] = []
    # A subtotal most likely closes the last section, and any other total closes them all.
    for start in starts[::-1] if is_subtotal and len(starts) > 3 else starts:
        exchange.budget.spend(25 * (len(pending) - start))
        terms = terms_of(pending[start:])
        for way, signed in enumerate(_ways_to_add(terms) if terms else ()):
            if _is_close(worth(signed), stated, signed):
                return start, signed
            if len(signed) == len(terms) > 1 and (way < 2 or miscopied_digits(stated, worth(signed)) > 2):
                readings.append((start, signed))
    if not any(start == 0 for start, _ in readings):
        return None
    likely = [r for r in readings if is_subtotal or r[0] == 0 or miscopied_digits(stated, worth(r[1]))]
    return min(likely, key=lambda r: (miscopied_digits(stated, worth(r[1])) < 3, magnitude(worth(r[1]) - stated.value)))


def _ways_to_add(terms: list[Term]) -> Iterator[list[Term]]:
    """As the labels say, as the signs say, the first less the rest, and with a tax that the prices include."""
    yield terms
    yield [Term(term.line, term.figure) for term in terms]
    yield [terms[0], *(term.taken_off() for term in terms[1:])]
    if untaxed := [term for term in terms if not term.line.words & labels.TAXES]:
        yield untaxed


def _is_close(true: Exact, stated: Figure, terms: list[Term]) -> bool:
    """Close enough to say which lines were meant. Whether it is right is for the judge to say."""
    return magnitude(true - stated.value) <= (stated.step * len(terms) if stated.places else 0)


def _claim(exchange: Exchange, ledger: Ledger, terms: list[Term], total: Line, stated: Figure) -> Claim:
    expression, true = sum_of(terms), worth(terms)
    if true == stated.value:
        return Claim(stated, expression, Certainty.IMPLIED, start=total.start)
    if total.words & {"cents", "minor"} and any(term.figure.places for term in terms):
        expression = formulas.PRODUCT(expression, Figure(100))
    elif (rate := rate_of(total)) and all(term.line.kind in (LineKind.ITEM, LineKind.TOTAL) for term in terms):
        # "Total with 8% tax", where the tax has no line of its own.
        expression = (formulas.LESS_RATE if total.words & labels.DISCOUNTS else formulas.PLUS_RATE)(expression, rate)
    true = middle(value_of(expression, exchange.budget) or 0)
    exchange.budget.spend(300 + 30 * len(terms))
    certainty = _certainty(lead_in(exchange.reply, ledger), ledger, terms, total, miscopied_digits(stated, true))
    doubt = doubt_about_sum(exchange.reply, ledger, terms, stated, true)
    # The givens of a problem are often listed with their total, and the part to be found left out.
    is_given = exchange.question.gives(stated) or any(term.value == stated.value for term in terms)
    is_unlike = not likeness_to(stated, true) and 2 * magnitude(stated.value - true) > magnitude(true)
    is_open = certainty is not Certainty.WRITTEN and (is_given or is_unlike or _holds_its_own_sum(terms))
    if not doubt and (certainty is None or is_open):
        doubt = "may_be_another_total"
    return Claim(
        stated,
        expression,
        certainty or Certainty.INFERRED,
        alternatives=() if ledger.is_itemised and terms[0].figure.currency else tuple(_other_meanings(terms)),
        doubt=doubt,
        hedged=bool(total.words & HEDGES) or any(is_hedged(term.figure) for term in terms),
        is_whole=certainty is Certainty.WRITTEN
        or any(t.line.kind is LineKind.CREDIT and "due" in total.words for t in terms),
        start=total.start,
    )


def _certainty(lead: str, ledger: Ledger, terms: list[Term], total: Line, miscopied: int) -> Certainty | None:
    """Labels can only cast doubt on whether the lines are to be added. Digits very like their sum settle that."""
    if _names_their_sum(lead, ledger, terms, total) and not any(_may_not_count(t.line, total, ledger) for t in terms):
        has_items = any(term.line.kind is LineKind.ITEM for term in terms)
        is_footing = terms[0].line.label.startswith("sub") and not has_items
        return Certainty.WRITTEN if (ledger.is_itemised or is_footing) and not total.in_prose else Certainty.IMPLIED
    if total.words & _OTHER_TOTAL or miscopied < 3:
        return None
    return Certainty.IMPLIED if total.words & _NAMES_A_SUM else Certainty.INFERRED


def _names_their_sum(lead: str, ledger: Ledger, terms: list[Term], total: Line) -> bool:
    """ "Total cost" is the sum of the lines above it. "Total interest" and "Total per person" are something else."""
    kinds = {term.line.kind for term in terms}
    if total.in_prose:
        has_unit = total.figure is not None and bool(total.figure.currency or total.figure.unit)
        is_allowance = "have" in total.words and total.start < terms[0].line.start
        return has_unit and bool(total.words & labels.SUMS_UP) and not total.words & _QUALIFIES and not is_allowance
    if kinds <= {LineKind.CHARGE, LineKind.CREDIT} or any(term.currency for term in total.terms):
        return False
    if not total.words & labels.TOTALS and kinds == {LineKind.ITEM} and all(term.value >= 0 for term in terms):
        return False  # a balance, with nothing to say which lines are taken off
    rest = total.words - _PLAIN_TOTAL - words_in(ledger.heading)
    rest -= _ADJUSTED if rate_of(total) or kinds & {LineKind.CHARGE, LineKind.CREDIT} else set()
    rest -= frozenset.intersection(*(term.line.words for term in terms))
    titled = words_in(lead) - _ADJUSTED - {"per", "each"} if len(lead) < 50 else frozenset()
    return rest <= titled and not any(rest & term.line.words for term in terms)


def _may_not_count(line: Line, total: Line, ledger: Ledger) -> bool:
    if ledger.is_itemised or line.kind is LineKind.TOTAL:
        return bool(line.words & {"optional", "option", "alternative", "waived"})
    is_a_rate = bool(line.words & labels.PER - total.words) and not any(term.currency for term in line.terms)
    return is_a_rate or (bool(line.words & _NOT_A_PART) and "charges" not in line.words)


def _holds_its_own_sum(terms: list[Term]) -> bool:
    """One line is a gross profit under its sales and costs, or a category over its items."""
    values = [term.value for term in terms]
    for at, value in enumerate(values if len(values) > 3 else ()):
        before, after = values[max(at - _SHORT, 0) : at][::-1], values[at + 1 : at + 1 + _SHORT]
        is_difference = len(before) > 1 and value == before[1] - before[0]
        if is_difference or any(value in list(accumulate(side))[1:] for side in (before, after)):
            return True
    return False


def _other_meanings(terms: list[Term]) -> Iterator[Node]:
    """A line may be the price of one, as in "Hotel (3 nights): $120", and a bare discount of 10 may be a rate."""
    if len(terms) > _SHORT:
        return
    counted = [
        term._replace(quantity=next((f for f in term.line.terms if not (f.currency or f.percent)), term.quantity))
        for term in terms
    ]
    yield sum_of(counted)
    yield from (sum_of([*terms[:at], term, *terms[at + 1 :]]) for at, term in enumerate(counted) if term.quantity)
    for a, b in combinations(terms, 2):
        if count := next((t.figure for t in (a, b) if not t.figure.currency and t.figure.places == 0), None):
            product = (b if count is a.figure else a)._replace(quantity=count)
            yield sum_of([product, *(term for term in terms if term is not a and term is not b)])
    if goods := [term for term in terms if term.line.kind in (LineKind.ITEM, LineKind.TOTAL)]:
        sums = [sum_of(goods)]
        for term in sorted((term for term in terms if term not in goods), key=lambda term: term.sign)[:3]:
            rate = term.figure if term.figure.face < 1 else term.figure._replace(percent=True)
            rated = (
                []
                if rate.currency
                else [(formulas.PLUS_RATE if term.sign > 0 else formulas.LESS_RATE)(s, rate) for s in sums]
            )
            sums = [*(Fold(s, [("+" if term.sign > 0 else "-", term.figure)]) for s in sums), *rated]
        yield from sums[1:]
