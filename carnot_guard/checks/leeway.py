"""How far a figure may be from what its parts make before it is wrong: rounding, and what the text says elsewhere."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Exact, Value, around, magnitude, middle, ratio, show
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.claim import finding_for
from carnot_guard.checks.rounding import coarsest_step, shows
from carnot_guard.reading.ledgers.labels import CHARGES, CREDITS, DISCOUNTS, TAXES, words_in
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.marks import under_each_mark
from carnot_guard.reading.quantities import numbers_of
from carnot_guard.reading.shapes import figures_of
from carnot_guard.reading.vocabulary import words

_CONTEXT = 3_000
_TELLING_DIGITS = 3
_RATE = re.compile(r"%(?<=\d%)")
_MOST_RATES = 20
_SENTENCE = re.compile(r"[^.?!\n]+")
# After a total, these mark what is still to come: "Tax will be added at checkout."
_NOT_YET = re.compile(
    r"let me know|would you|if you|want me|excl|before (?:tax|fee|vat|ship|any)|(?:not|n't) includ|checkout|will be"
    r"|extra|separate|shipping\W+free|may vary|es[ck]lu|exkl|zzgl|hors tax|sin iva|no inclu"
    r"|\btakes\b|business days"
)
_TERMS = ((CHARGES | CREDITS) - words("service paid received less off")) | words(
    "applied applies apply taxed exempt eligible several package eliminations adjusted adjustment mistake overtime"
)
_RATED = TAXES | words("taxed tip gratuity")
_ONLY_ADD = words("overtime shipping delivery postage freight")
_ONLY_TAKE_OFF = DISCOUNTS | words("credit credits refund refunds")
_NET_OF = re.compile(r"\b(?:is|are) (?:after|net of)\b")
_NEAR = 250
_REACH = 150
_WIDEST = 1_000
_NEAR_PERCENT = 15
_SMALLEST_COIN = Fraction(5, 100)


def blurred(number: Number, *, hedged: bool = False) -> Value:
    """The values that a figure may have been rounded from. A small whole number is a count, and exact."""
    if hedged:
        return around(number.value, Fraction(coarsest_step(number), 2))
    if number.places == 0 and number.scale == 1 and not number.percent and magnitude(number.face) < 100:
        return number.value
    return around(number.value, Fraction(number.step, 2))


def is_roughly(stated: Number, true: Value, *, hedged: bool) -> bool:
    """Whether a figure is a fair round number for the true one: "about $700", or a bare $1,700 for $1,719.50."""
    if hedged and magnitude(stated.value - middle(true)) * 10 <= magnitude(middle(true)):
        return True
    if (
        stated.currency
        and stated.value % _SMALLEST_COIN == 0
        and 2 * magnitude(stated.value - middle(true)) < _SMALLEST_COIN
    ):
        return True  # cash rounding
    step = coarsest_step(stated)
    return (
        not stated.places
        and step >= 100
        and 2 * magnitude(stated.value - middle(true)) <= min(step, magnitude(stated.value) / 10)
    )


def could_be_slip(stated: Number, true: Value) -> bool:
    """Whether a figure is wrong as calculations go wrong: by a little, in one digit, by a swap or by a power of ten.

    One that is wrong in any other way more likely answers something other than we think.
    """
    value, exact = magnitude(stated.value), magnitude(middle(true))
    is_near = magnitude(value - exact) * 100 <= exact * _NEAR_PERCENT
    return is_near or any(shows(stated, true * scale) for scale in (10, Fraction(1, 10))) or is_miscopied(stated, true)


def is_miscopied(stated: Number, true: Value) -> bool:
    """As many digits as the true value, with one changed or two swapped."""
    return slip_digits(stated, true) > 0


def slip_digits(stated: Number, true: Value) -> int:
    """The length of a miscopied figure, less padding zeros, and else 0.

    At three digits, one figure in 30 is so by chance. A swap is ten times rarer, and so counts as a digit more.
    """
    value, exact = magnitude(stated.value), magnitude(middle(true))
    if stated.places is None or not value < 10 * exact < 100 * value:
        return 0
    step = stated.step
    ours, theirs = (show(round(ratio(each, step))) for each in (exact, value))
    differing = sum(a != b for a, b in zip(ours, theirs, strict=False))
    if len(ours) != len(theirs) or not (differing == 1 or (differing == 2 and sorted(ours) == sorted(theirs))):
        return 0
    return len(theirs.rstrip("0")) + differing - 1


def is_telling_slip(stated: Number, true: Value, *, is_named: bool = True) -> bool:
    """So like the true value that it was meant to be it, whatever the labels leave in doubt."""
    return slip_digits(stated, true) >= _TELLING_DIGITS + (not is_named)


def verdict(case: Case, ok: bool, claim: str, true: Value, stated: Number, start: int) -> Finding:
    return finding_for(case, ok, claim, true, stated, min(start, stated.first))


def under_either_mark(case: Case, rule: Callable[["Scene"], Iterable[Finding]]) -> Iterator[Finding]:
    """A rule's findings under the likelier decimal mark, less the faults that the other mark does away with."""
    likelier, *others = under_each_mark(case.text)
    excused = None
    for finding in rule(Scene(case, likelier)):
        if not finding.ok and excused is None:
            excused = {found.first: found for text in others for found in rule(Scene(case, text)) if found.ok}
        yield excused.get(finding.first, finding) if excused else finding


class Scene:
    """A response under one decimal mark, and the figures around a claim that may account for a mismatch."""

    def __init__(self, case: Case, text: Text) -> None:
        self.case, self.text = case, text

    @cached_property
    def given(self) -> list[Number]:
        """The figures in the conversation. Of a long one, those at its ends and its percentages."""
        context = self.case.question.context
        if len(context) > _CONTEXT:
            rates = (context[max(sign.start() - 7, 0) : sign.end()].split()[-1] for sign in _RATE.finditer(context))
            ends = context[: _CONTEXT // 2], context[-_CONTEXT // 2 :]
            context = "\n".join([*ends, *list(dict.fromkeys(rates))[:_MOST_RATES]])
        return figures_of(under_each_mark(Text(context, self.case.text.decimal_mark))[0])

    def is_copied(self, stated: Number) -> bool:
        """Whether the model was given the figure, and so did not work it out."""
        value = magnitude(stated.value)
        self.case.budget.spend(len(self.given))
        if any(magnitude(number.value) in (value, value * 100) for number in self.given):
            return True
        return self._is_in_documents(magnitude(stated.face))

    def _is_in_documents(self, value: Exact) -> bool:
        """Searches a long conversation for one figure, which is far quicker than reading them all."""
        context = self.case.question.context
        if len(context) <= _CONTEXT:
            return False
        self.case.budget.spend(len(context) // 500)
        digits = re.escape(show(value))
        return bool(re.search(rf"{digits}(?<![\d.]{digits})(?:\.0+|(?<=\.\d)0)?(?!\.?\d)", context.replace(",", "")))

    def mentions_unlisted_terms(
        self, first: int, stop: int, listed: Iterable[str], excess: Exact = 0, true: Exact = 0
    ) -> bool:
        """Whether the words around a ledger speak of a tax, a discount or the like that has no line in it.

        Given the `excess` of the stated value, a tax has to be one that could make it: on top, and at a round rate.
        """
        text = self.text
        start, end = text.start(first), text.start(stop)
        below = _SENTENCE.findall(text.lower, max(end - _NEAR // 8, start), end + _NEAR)
        near = [text.lower[max(start - _NEAR, 0) : start], *(part for part in below if not _NOT_YET.search(part))]
        terms = (words_in(" ".join(near)) & _TERMS) - words_in(" ".join(listed))
        if excess and true and (excess < 0 or 400 * excess % true):
            terms -= _RATED
        if excess:
            terms -= _ONLY_ADD if excess < 0 else _ONLY_TAKE_OFF
        return bool(terms or _NET_OF.search(" ".join(near)))

    def accounts_for(self, stated: Number, true: Exact, first: int, stop: int, spent: Iterable[Number] = ()) -> bool:
        """Whether one more step, with a figure from outside tokens `first` to `stop`, gives the stated value."""
        text, first = self.text, max(first, stop - _WIDEST)
        used = {magnitude(number.value) for number in [*numbers_of(text, first, stop), *spent]}
        near = numbers_of(text, max(first - _REACH, 0), first) + numbers_of(text, stop, min(stop + _REACH, text.count))
        others = {
            (value, number.percent) for number in near + self.given if (value := magnitude(number.value)) not in used
        } - {(magnitude(stated.value), stated.percent), (0, False), (0, True)}
        self.case.budget.spend(6 * (stop - first + 2 * _REACH) + 4 * len(self.given) + 60 * len(others))
        for value, percent in others:
            if percent:
                steps = [true * (1 + value), true * (1 - value), true / Fraction(1 + value)]
            else:
                steps = [true + value, true - value, value - true, true * value, true / Fraction(value)]
            if any(shows(stated, step) for step in steps):
                return True
        return self._is_in_documents(magnitude(stated.value - true))
