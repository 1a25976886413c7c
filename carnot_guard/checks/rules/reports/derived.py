"""A figure in a short reply that its own words tie to a formula, such as a total or a rise, and that misses it.

It takes three things: a word that names the formula, a group of figures that it uses whole, and a stated value that is
the true one with a digit changed or two swapped. The shorter the figure, the plainer the wording has to be.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import magnitude
from carnot_guard.asking.sources import groups_of_figures
from carnot_guard.asking.topics import MEAN, TOTAL
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.leeway import Scene, slip_digits, under_either_mark, verdict
from carnot_guard.checks.rounding import shows
from carnot_guard.checks.rules.prose import prose
from carnot_guard.checks.rules.reports.formulas import COSTS, MONTHLY, PRODUCT, SUM, YEARLY, Made, formulas_for, made_by
from carnot_guard.checks.rules.reports.other_meanings import (
    is_made_otherwise,
    is_other_kind,
    is_other_price,
    is_qualified,
    is_rounding,
)
from carnot_guard.checks.rules.totals import totals
from carnot_guard.reading.ledgers.labels import words_in
from carnot_guard.reading.shapes import figures_of, has_operator_beside
from carnot_guard.reading.vocabulary import words

_LONGEST = 160
_MOST_FIGURES = 14
_MOST_JUDGED = 4
_SHORT_QUESTION = 40
_SURE_DIGITS = 4
_READ = 4_000
# Between the operands and a figure, these mark it as their result.
_CONCLUDES = re.compile(r"\b(?:so|which|leaves|an average of)\b|, [a-z]+ing\b(?! (?:from|to|at|was|is)\b)")
_LINKS = re.compile(r"\b(?:total|averag|sum|come|work|save|(?:by|for|would|will|up|down|or|an?|that)\b)|[(:]")
# These mark it as only the next figure in a row of them.
_MOVES_ON = re.compile(r"\b(?:while|whereas|but)\b|^(?:\S+ ){0,3}and\b(?!.*\b(?:total|comes?|left)\b)")
# These follow a result.
_SUMS_UP = re.compile(r"\b(?:in (?:all|total)|altogether)\b")
_COMPARES = re.compile(r"(?:more|less|fewer|higher|lower)\b")
_TABLE_ROW = re.compile(r"\|[^L]*")
_VAGUE = words("cost costs price pay paid spend spent charge bill new across")


def derived_figures(case: Case) -> Iterator[Finding]:
    text = case.text
    if text.count > _LONGEST or case.chains or not 0 < _TABLE_ROW.sub("", text.kinds).count("n") <= _MOST_FIGURES:
        return
    if found := list(under_either_mark(case, lambda scene: _Reply(scene).findings())):
        # A rule that reads the wording or the layout knows better which figures are meant.
        read = {text.sentence(finding.first) for rule in (totals, prose) for finding in rule(case)}
        yield from (finding for finding in found if text.sentence(finding.first) not in read)


class _Reply:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.text, self.case = scene, scene.text, scene.case
        self.figures = [number for number in figures_of(self.text) if number.value and not self._is_aside(number)]

    def _is_aside(self, number: Number) -> bool:
        """The number of a list item, a cell of a table, what may be a year, or a "one" that counts nothing."""
        kinds = self.text.kinds
        is_marker = kinds[number.first - 1] == "L" and kinds[number.stop] in ".)" and kinds[number.stop + 1] != "L"
        is_year = number.digits.isdigit() and 1500 <= number.face <= 2100 and not number.currency
        return is_marker or is_year or number.digits == "one" or kinds[kinds.rfind("L", 0, number.first) + 1] == "|"

    @cached_property
    def groups(self) -> list[list[Number]]:
        return groups_of_figures(self.case.question, self.case.budget)

    @cached_property
    def asked(self) -> frozenset[str]:
        """The question's words, and those of the last result or reply that say what its figures are."""
        conversation = self.case.question.conversation
        last = "".join(turn.text[:_READ].lower() for turn in (conversation.after or conversation.before)[-1:])
        return self.case.given | words_in(last) & (MONTHLY | YEARLY | COSTS - {"price"})

    def findings(self) -> Iterator[Finding]:
        text = self.text
        new = [n for n in self.figures if text.kinds[n.first] == "n" and n.digits not in self.case.given]
        judged: set[int] = set()
        # A result is stressed, or else comes last.
        for stated in sorted(new, key=lambda n: (not self._is_stressed(n), -n.first))[:_MOST_JUDGED]:
            first, stop = text.sentence(stated.first)
            if first not in judged and (finding := self._judge(stated, first, stop, is_sole=len(new) == 1)):
                judged.update(() if finding.ok else (first,))
                yield finding

    def _judge(self, stated: Number, first: int, stop: int, *, is_sole: bool) -> Finding | None:
        text = self.text
        if has_operator_beside(text, stated.first, stated.stop) or text.kinds[stated.first - 1] == "n":
            return None
        sign, slips = -1 if stated.face < 0 else 1, []
        candidates = [
            *self._from_the_reply(stated, first, stop),
            *self._from_the_conversation(stated, first, stop, is_sole=is_sole),
        ]
        for made, digits in sorted(candidates, key=itemgetter(1)):
            if shows(stated, true := sign * magnitude(made.value)):
                is_meant = digits <= max(made.formula.digits, 3)
                return verdict(self.case, True, made.claim, true, stated, stated.first) if is_meant else None
            if slip_digits(stated, true) >= digits:
                slips.append(made)
        if not slips:
            return None
        slip = min(slips, key=lambda made: (magnitude(magnitude(made.value) - sign * stated.value), made.value < 0))
        true = sign * magnitude(slip.value)
        # If the reply has the true value too, this figure is something else.
        answers = [magnitude(made.value) for made, _ in candidates if made.formula is slip.formula]
        if (
            any(shows(number, value) for number in self.figures if number not in slip.operands for value in answers)
            or is_rounding(stated, slip)
            or is_qualified(self.scene, stated, true)
            or is_other_price(self.scene, stated, slip)
            or is_other_kind(self.scene, stated, slip)
            or is_made_otherwise(self.scene, stated, true, [n for n in self.figures if n is not stated], self.groups)
        ):
            return None
        return verdict(self.case, False, slip.claim, true, stated, stated.first)

    def _from_the_reply(self, stated: Number, first: int, stop: int) -> Iterator[tuple[Made, int]]:
        """What the figure may be meant for, each with the number of digits in which it has to be like that."""
        text, others = self.text, [number for number in self.figures if number is not stated]
        said, earlier = frozenset(text.words[first:stop]), [number for number in others if number.first < stop]
        near = [number for number in earlier if number.first >= first]
        start = max([first, *(number.stop for number in near if number.first < stated.first)])
        link, tail = " ".join(text.words[start : stated.first]), " ".join(text.words[stated.stop : stated.stop + 3])
        concludes = start > first and bool(_CONCLUDES.search(link))
        if start > first and not concludes and _MOVES_ON.search(link):
            return
        is_sure = concludes or bool(near and _SUMS_UP.search(tail)) or (stated.percent and (start > first or not near))
        is_result = is_sure or not near or self._is_stressed(stated) or _LINKS.search(link) or _COMPARES.match(tail)
        for group in [near, *[earlier] * (len(earlier) > len(near))]:
            for made in self._made(group, said if concludes else said - _VAGUE, stated):
                yield made, max(made.formula.digits, 3) + (not is_result) - is_sure
        if not earlier:  # it may head its own breakdown
            yield from ((made, _SURE_DIGITS) for made in self._made(others, said, stated))

    def _from_the_conversation(
        self, stated: Number, first: int, stop: int, *, is_sole: bool
    ) -> Iterator[tuple[Made, int]]:
        # The question's words count only for the figure that answers it.
        said, is_stressed = frozenset(self.text.words[first:stop]), self._is_stressed(stated)
        answers = is_sole or is_stressed or stated is self.figures[0]
        said |= self.asked if answers else frozenset()
        # A story may hide steps in its words. A short question with one plain answer hardly does.
        is_story = self.case.question.text.count > _SHORT_QUESTION
        is_plain = is_sole and not is_story and bool(stated.currency or stated.percent or is_stressed)
        for group in self.groups:
            for made in self._made(group, said, stated):
                is_sure = is_plain and (len(group) < 3 or (made.formula is SUM and bool(said & TOTAL)))
                yield made, made.formula.digits + (is_story or not answers) - is_sure
        if is_plain and len(counts := figures_of(self.case.question.text)) == 1 and not counts[0].currency:
            prices = {n.value: n for group in self.groups for n in group if n.currency or n.places}
            if len(prices) == 1:  # so many, at the one price given earlier
                (price,) = prices.values()
                yield Made(PRODUCT, [counts[0], price], counts[0].value * price.value), 3

    def _made(self, group: list[Number], said: frozenset[str], stated: Number) -> Iterator[Made]:
        """What the formulas that the words call for make of all the figures, or of all the sums of money."""
        if len({number.currency for number in group if len(number.currency) == 1}) > 1:
            return
        money = [number for number in group if number.currency]
        choices = [group, *[money] * (1 < len(money) < len(group) and bool(stated.currency))]
        if len(group) > 3:  # "these 3 bills"
            choices += [[n for n in group if n is not count] for count in group if count.value == len(group) - 1][:1]
        for operands in choices:
            self.case.budget.spend(20 + 2 * len(operands))
            for formula in formulas_for(operands, percent=stated.percent):
                # Counts beside prices may be the weights of their mean.
                if all(said & cues for cues in formula.cues) and not (operands is money and formula.cues == (MEAN,)):
                    yield from made_by(formula, operands)

    def _is_stressed(self, number: Number) -> bool:
        start, end = self.text.span(number.first, number.stop)
        return "*" in self.text.raw[max(start - 4, 0) : end + 1]
