"""The ways in which a ledger's lines may be meant to add up, and the signs that they are not meant to."""

import re
from collections.abc import Iterator
from itertools import accumulate, combinations
from math import prod
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Exact, magnitude, ratio
from carnot_guard.checks.leeway import Scene, could_be_slip, is_telling_slip
from carnot_guard.checks.rounding import shows
from carnot_guard.reading.ledgers import labels
from carnot_guard.reading.ledgers.labels import Role, words_in
from carnot_guard.reading.ledgers.lists import SUMS_UP
from carnot_guard.reading.ledgers.rows import Entry, Ledger
from carnot_guard.reading.numerals import read_digits
from carnot_guard.reading.units import UNITS
from carnot_guard.reading.vocabulary import words

_RATE = re.compile(r"(?<![\d.,])(\d{1,3}(?:[.,]\d{1,4})?) ?%")
_COUNT = re.compile(r"(?<![\d.,$€£])\d{1,4}(?![\d.,%])")
_PRICED = re.compile(r"[$€£¥₹] ?\d|\d ?[€£]|\d[.,]\d\d\b|\d ?[×x*@]|[×*@] ?\d")
# Said anywhere near a ledger, these mean that its lines are not all there, or do not simply add.
_PARTIAL = re.compile(
    r"""\b(?:(?:top|first|last|latest|recent)\ (?:\d+|two|three|four|five|ten|few)\b(?!\ (?:day|week|month|year))
        | most\ recent|showing|shown|partial|excerpt|omitted|truncated|page\ \d|\d+\ (?:more|others?|smaller)|the\ rest
        | remainder|of\ which|not\ (?:listed|itemi[sz]ed|add|sum|counted)|doesn't\ (?:add|match)|discrepan\w+
        | overlap\w*|more\ than\ one|parallel|concurrent\w*|simultaneous\w*|at\ the\ same\ time|double.count\w*
        | unique|capped|bundle|weighted|also\ includes?|(?:total|this|that|which)\ (?:includes|reflects|excludes))\b""",
    re.VERBOSE,
)
# These mean so in the words that introduce it.
_SELECTIVE = re.compile(
    r"""\b(?:top|largest|biggest|highest|main|major|key|notable|some|selected|sample|examples?|such\ as|among
        | highlights?|includ(?:ing|es?)|of\ (?:these|those|that)|multiple|options|either|choose|alternatives?|etc)\b""",
    re.VERBOSE,
)
_WORKING = re.compile(r"\d.*[=*×/+]|[=*×/+].*\d")
_NOT_A_PART = words(
    "optional option or either alternative alternatively if while during included includes incl including inkl waived "
    "which overlap refundable cancelled canceled void pending tbd average avg mean median max min maximum minimum "
    "budget limit target goal original regular new old sale discounted final initial current after before left "
    "was now difference change increase decrease profit margin value number quantity qty unit times ratio tendered"
)
_PER = words("per each every apiece rate hourly daily weekly monthly yearly annual annually quarterly nightly")
_PLAIN_TOTAL = (
    labels.TOTALS
    | labels.AMOUNTS
    | (labels.BALANCES - {"remaining"})
    | words(
        "grand sub sous overall final order invoice bill price estimated estimate approx the your all of to for in is "
        "you owe outstanding refund gross expenses spend spending spent budget charges sales income loss weight "
        "calories time hours units items quote "
        "cart project trip deductions points cents minor usd eur gbp excl excluding ex before ht ttc général general "
        "geral a à pagar payer zu zahlen complessivo distance combined q fy now"
    )
)
_ADJUSTED = words("after with incl including inc inkl and %") | labels.CHARGES | labels.DISCOUNTS
_QUALIFIES = (
    _NOT_A_PART | _PER | words("package bundle with plus without would could save saves than only not remaining but")
) - {*("which", "final", "budget", "value", "new", "current", "number")}
_NAMES_A_SUM = SUMS_UP | labels.BALANCES | labels.RESULTS | words("all overall company average income pay cash")
_ESTIMATES = words("budget buffer last previous prior package bundle save would could time spare")
_RATED = labels.TAXES | labels.DISCOUNTS | labels.SERVICE
_OVERLAPPING = words("users visitors customers people reach accounts members respondents duration stock inventory")
_TAKEN_OFF = [{word} for word in labels.CREDITS]
_NEAR = 250
_SEARCHED = 7


class Part(NamedTuple):
    entry: Entry
    number: Number
    value: Exact
    """What it adds to the total."""


def parts_of(entries: list[Entry]) -> list[Part]:
    """The lines as they most likely count: credits taken off, prices times quantities. Empty if one is unreadable."""
    parts: list[Part] = []
    for entry in entries:
        number = entry.cell.number
        if number is None:
            return []
        value = number.value if entry.count is None else number.value * entry.count
        is_taken_off = entry.role is Role.CREDIT or (
            entry.role is Role.TOTAL and entry.words - labels.TOTALS in _TAKEN_OFF
        )
        parts.append(Part(entry, number, -magnitude(value) if is_taken_off and parts else value))
    return parts


def other_sums(parts: list[Part]) -> Iterator[list[Part]]:
    """Other ways in which bookkeepers add the same lines."""
    yield [part._replace(value=part.number.value) for part in parts]
    yield [parts[0], *(part._replace(value=-magnitude(part.value)) for part in parts[1:])]
    if untaxed := [part for part in parts if not part.entry.words & labels.TAXES]:
        yield untaxed


def rate_in(entry: Entry) -> Exact | None:
    """The 8.25% of "Sales tax (8.25%)"."""
    rates = _RATE.findall(entry.label) if "%" in entry.words and entry.words & _RATED else []
    digits = read_digits(rates[0].replace(",", "."), ".") if len(rates) == 1 else None
    return ratio(digits[0], 100) if digits else None


def is_doubtful(scene: Scene, ledger: Ledger, parts: list[Part], total: Entry, stated: Number, true: Exact) -> bool:
    """Whether a total that is not the sum of its lines may be right all the same."""
    text = scene.text
    start, end = text.start(ledger.first), text.start(ledger.stop)
    above = text.lower[max(start - _NEAR, 0) : start]
    lead = above.rstrip().rpartition("\n")[2]
    inside = "" if ledger.itemised else text.lower[start : min(end, start + 10 * _NEAR)]
    scene.case.budget.spend(3 * len(ledger.entries))
    # Labels can only cast doubt on whether the lines are to be added. Digits this like their sum settle that.
    is_telling = is_telling_slip(stated, true, is_named=bool(total.words & _NAMES_A_SUM))
    is_plain_sum = (
        (_is_invoice(ledger, parts) or could_be_slip(stated, true))
        and any(part.entry.role in (Role.ITEM, Role.TOTAL) for part in parts)
        and _names_their_sum(ledger, parts, total, lead)
        and not any(_may_not_count(part.entry, total, ledger) for part in parts)
    )
    forgets_a_credit = "due" in total.words and any(part.number.value == true - stated.value < 0 for part in parts)
    listed = (entry.label for entry in ledger.entries)
    return (
        not ledger.additive
        or not (is_plain_sum or (is_telling and not total.words & _ESTIMATES))
        or not _are_alike([part.number for part in parts], stated)
        or bool(
            _PARTIAL.search(f"{above} {inside} {text.lower[end : end + _NEAR]}")
            or _SELECTIVE.search(f"{lead} {inside}")
        )
        or (not ledger.itemised and not forgets_a_credit and _is_made_otherwise(parts, stated))
        or (total.in_prose and not (stated.currency or stated.unit or is_telling))
        or (stated.value > true and _may_have_room(parts, total))
        or scene.mentions_unlisted_terms(ledger.first, ledger.stop, listed, (stated.value - true) * is_telling, true)
        or scene.is_copied(stated)
        or scene.accounts_for(stated, true, ledger.first, max(part.number.stop for part in parts) + 1)
    )


def _may_have_room(parts: list[Part], total: Entry) -> bool:
    """A budget need not all be spent, and a recipe's total time takes in its waiting."""
    is_allowance = bool(total.words & {"budget", "have"}) and (total.in_prose or total.start < parts[0].entry.start)
    return is_allowance or any(part.entry.words & {"prep", "preparation"} for part in parts)


def _is_invoice(ledger: Ledger, parts: list[Part]) -> bool:
    """Whether the layout leaves no doubt that the lines are to be added."""
    return ledger.itemised or (
        parts[0].entry.label.startswith("sub") and all(p.entry.role is not Role.ITEM for p in parts)
    )


def _are_alike(numbers: list[Number], stated: Number) -> bool:
    """One currency or one unit throughout, which a total or a whole column may leave unsaid."""
    if stated.percent or any(number.percent for number in numbers):
        return False
    if len({number.currency for number in [*numbers, stated]} - {""}) > 1:
        return False
    if len({bool(number.currency) for number in numbers}) > 1 and any(n.places != 2 for n in numbers):
        return False
    if stated.scale > 1 and any(number.scale == 1 and number.face < 1000 for number in numbers):
        return False
    units = {tuple(word.removesuffix("s") for word in number.unit) for number in numbers}
    said = tuple(word.removesuffix("s") for word in stated.unit)
    if all(number.currency for number in numbers):
        units = {unit for unit in units | {said} if any(word in UNITS or word in _PER or word == "/" for word in unit)}
        return not units or (len(units) == 1 and all(number.unit for number in [*numbers, stated]))
    return (
        len(units) == 1
        and (not said or said in units or units == {()})
        and (not stated.currency or all(n.places == 2 for n in numbers))
    )


def _names_their_sum(ledger: Ledger, parts: list[Part], total: Entry, lead: str) -> bool:
    """ "Total cost" is the sum of the lines above it. "Total interest" and "Total per person" are something else."""
    if total.in_prose:
        return bool(total.words & SUMS_UP) and not total.words & (_QUALIFIES | labels.CHARGES | labels.CREDITS)
    if _WORKING.search(total.label) or _PRICED.search(total.label):
        return False
    rest = total.words - _PLAIN_TOTAL - words_in(ledger.heading)
    if rate_in(total) or any(part.entry.role in (Role.CHARGE, Role.CREDIT) for part in parts):
        rest -= _ADJUSTED
    if not total.words & labels.TOTALS and not any(p.value < 0 or p.entry.role is not Role.ITEM for p in parts):
        return False  # a balance, with nothing to say which lines are taken off
    shared = frozenset.intersection(*(part.entry.words for part in parts))
    titled = words_in(lead) - _ADJUSTED - {"per", "each"} if len(lead) < 50 else frozenset()
    return rest <= shared | titled and not any(rest & part.entry.words - shared for part in parts)


def _may_not_count(entry: Entry, total: Entry, ledger: Ledger) -> bool:
    if ledger.itemised or entry.role is Role.TOTAL:
        return entry.role is not Role.TOTAL and bool(entry.words & {"optional", "option", "alternative", "waived"})
    if entry.words & _PER - total.words and not _PRICED.search(entry.label):
        return True
    return bool(entry.words & _NOT_A_PART) and entry.label != "new charges"


def is_no_sum(ledger: Ledger, parts: list[Part], stated: Number, true: Exact) -> bool:
    """A total row may hold an average, the last month's figure, or a count of people who are in several rows."""
    heading, values = words_in(ledger.heading), [part.value for part in parts]
    if heading & _OVERLAPPING and stated.value < true:
        return True
    if heading & labels.AMOUNTS or ledger.itemised or any(part.entry.role is not Role.ITEM for part in parts):
        return False
    return bool(heading or not stated.currency) and min(values) <= stated.value <= max(values)


def _is_made_otherwise(parts: list[Part], stated: Number) -> bool:
    """Whether the lines give the total with some left out, taken off or multiplied, or hold a total of their own."""
    values = [part.value for part in parts]
    whole, running = sum(values), [0, *accumulate(values)]
    counts = [int(found[0]) if (found := _COUNT.search(part.entry.label)) else 1 for part in parts]
    extras = [value * (count - 1) for value, count in zip(values, counts, strict=True)]
    made = {whole - times * value for value in values for times in (1, 2)} | {whole + sum(extras)}
    made |= {whole + extra for extra in extras} | set(running[2:]) | {whole - before for before in running[:-2]}
    made |= {2 * before - whole for before in running} | {-whole}
    if len(values) <= _SEARCHED:
        made |= {sum(some) for size in range(2, len(values)) for some in combinations(values, size)}
        made |= {prod(values), *(a * b + rest for a, b in combinations(values, 2) for rest in (0, whole - a - b))}
    if any(shows(stated, value) for value in _with_rates(parts)):
        return True
    if any(value == stated.value for value in made) or shows(stated, ratio(whole, len(values))):
        return True
    return len(values) > 3 and any(_sums_neighbours(values, at) for at in range(len(values)))


def _with_rates(parts: list[Part]) -> set[Exact]:
    """With no currency sign, a discount of 10 or a tax of 0.08 may be a rate."""
    adjustments = [part.value for part in parts if part.entry.role in (Role.CHARGE, Role.CREDIT)]
    if not 0 < len(adjustments) < 5 or any(part.number.currency for part in parts):
        return set()
    sums = {sum(part.value for part in parts) - sum(adjustments)}
    for value in sorted(adjustments):
        rate = value if magnitude(value) < 1 else ratio(value, 100) if magnitude(value) < 100 else 0
        sums = {made for base in sums for made in (base + value, base * (1 + rate) if rate else base + value)}
    return sums


def _sums_neighbours(values: list[Exact], at: int) -> bool:
    """A gross profit under its sales and costs, or a category over its items."""
    before, after = values[max(at - _SEARCHED, 0) : at][::-1], values[at + 1 : at + 1 + _SEARCHED]
    if len(before) > 1 and values[at] == before[1] - before[0]:
        return True
    return any(values[at] in list(accumulate(side))[1:] for side in (before, after))
