"""What a balanced flow leaves over, sorted by how surely it shows a mistake."""

from typing import Literal

from carnot_guard.energy.flow import Flow
from carnot_guard.energy.givens import OPTIONAL, Given
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure

Neglect = Literal["ignored", "quoted", "incidental", "twin"]

_MOST_LISTED = 5
_AFTER_OPERATOR = k.pattern("(?<!LINE) [OPERATOR] CURRENCY? $")
_BEFORE_OPERATOR = k.pattern("WORD{0,2} [OPERATOR]")


def unused_givens(flow: Flow) -> list[tuple[Given, Neglect]]:
    """Each given that nothing spends, and how it was neglected.

    ignored: the response never states it. quoted: it does, but calculates nothing with it.
    incidental: a right answer often does without such a number, like the three of "the three boxes".
    twin: it equals a number that was used, for something else. A number that the question merely repeats is left out.
    """
    unused = [given for given in flow.givens if not given.role and given.kind not in OPTIONAL]
    return [(given, neglect) for given in unused if (neglect := _neglect(flow, given))]


def _neglect(flow: Flow, given: Given) -> Neglect | None:
    words = flow.case.exchange.question.text.words
    twins = [
        other
        for other in flow.by_form[given.value]
        if other.value == given.value and other is not given and (other.role or other.first < given.first)
    ]
    if twins:
        is_repeat = any(words[twin.stop] == words[given.stop] for twin in twins) and given.kind in ("count", "spelled")
        return None if is_repeat else "twin"
    if not flow.feeds.isdisjoint(given.forms) or _is_incidental(flow, given):
        return "incidental"
    return "ignored" if flow.mentions.keys().isdisjoint(given.forms) else "quoted"


def _is_incidental(flow: Flow, given: Given) -> bool:
    if given.kind == "spelled" and given.value <= _MOST_LISTED:
        return True
    others = [other.value for other in flow.givens if other is not given]
    is_an_adjective = flow.case.exchange.question.text.kinds[given.stop] == k.MINUS  # a 100-metre race
    is_a_total = any(given.value - value in others for value in others if value != given.value - value)
    counts_terms = any(len(move.operands) == given.value and "+" in move.roles for move in flow.path)
    stated = (figure for figure, value in zip(flow.figures, flow.sequence, strict=True) if value in given.forms)
    return is_an_adjective or is_a_total or counts_terms or any(_is_calculated_with(flow, each) for each in stated)


def _is_calculated_with(flow: Flow, figure: Figure) -> bool:
    """It may stand in a calculation that has no result of its own, such as "(2 × 20)"."""
    kinds, first = flow.case.exchange.reply.kinds, figure.first
    return bool(_AFTER_OPERATOR.search(kinds, max(first - 2, 1), first) or _BEFORE_OPERATOR.match(kinds, figure.end))


def strays(flow: Flow) -> list[float]:
    """The numbers from nowhere, but for the answer, which has signs of its own."""
    return [value for value in flow.strays if value != flow.answer]


def dead_ends(flow: Flow) -> list[float]:
    """Results that are worked out, and then are neither used nor the answer."""
    return [
        value
        for value in flow.open
        if value != flow.answer
        and flow.makers[value].at >= 0
        and value not in flow.algebra
        and round(value * 100, 6) not in flow.feeds  # as a percentage, or in cents
        and round(value / 100, 9) not in flow.feeds
    ]
