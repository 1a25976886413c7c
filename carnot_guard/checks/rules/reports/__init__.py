"""Figures that a reply reports with no working: the statistic asked for, or a calculator's result."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from carnot_guard.arithmetic.tree import Number, numbers_in
from carnot_guard.arithmetic.values import Value, magnitude, middle
from carnot_guard.asking.question import Ask
from carnot_guard.asking.topics import MEAN, TOTAL
from carnot_guard.asking.wording import precision_asked, sets_other_task
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.leeway import Scene, could_be_slip, is_miscopied, is_roughly, under_either_mark, verdict
from carnot_guard.checks.rounding import rounds_to, shows
from carnot_guard.checks.rules.reports.derived import derived_figures
from carnot_guard.reading.answers import Commitment
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.numerals import read_digits
from carnot_guard.reading.shapes import figures_of, has_operator_beside
from carnot_guard.reading.units import UNITS
from carnot_guard.reading.vocabulary import words

_READS_OTHERWISE = re.compile(
    r"\b(?:exclu|except|without|only|not count|ignor|assum|after|net of|convert|weighted|duplicate|outlier|incomplete"
    r"|so far|at least|missing|unable|cannot|can't|couldn't|including|rounded up|round up)"
)
_BOUNDS = words("over under than nearly almost least most to")
_STATISTICS = TOTAL | MEAN | words("median range count maximum minimum max min highest lowest largest smallest")
_CALCULATOR = re.compile(r"calc|math|arith|multiply|divide|subtract|^add\b|^sum\b|eval")
_RESULT = re.compile(r"""\s*(?:\{\s*["']\w+["']:\s*["']?|answer: |result: )?-?([\d.]{1,40})["']?\s*\}?\s*""", re.I)
_LONGEST = 4_000


def reported_values(case: Case) -> Iterator[Finding]:
    if case.asks and (not case.asks[0].topic or case.text.count > _LONGEST):
        return
    asked = list(under_either_mark(case, _reported)) if case.asks else []
    yield from asked or derived_figures(case)


def _reported(scene: Scene) -> Iterator[Finding]:
    text = scene.text
    figures = [number for number in figures_of(text) if not _is_working(text, number)]
    for ask in scene.case.asks:
        scene.case.budget.spend(40 * len(figures) + 10 * len(ask.rivals))
        if finding := _judge(scene, ask, figures):
            finding.answers = True
            yield finding


def _is_working(text: Text, number: Number) -> bool:
    """An operand, or the number of a list item."""
    if has_operator_beside(text, number.first, number.stop):
        return True
    return (
        text.kinds[number.first - 1] == "L" and text.kinds[number.stop] in ".)" and text.kinds[number.stop + 1] != "L"
    )


def _judge(scene: Scene, ask: Ask, figures: list[Number]) -> Finding | None:
    case, text = scene.case, scene.text
    parts = numbers_in(ask.node)
    given = {magnitude(number.value) for number in parts}
    new = [
        n
        for n in figures
        if magnitude(n.value) not in given and n.value != len(parts) and (n.percent == ask.percent or text.count < 6)
    ]
    named = _named(scene, ask, figures, new)
    right = [number for number in ([named] if named else []) + new[::-1] if _gives(scene, ask, number, ask.value)]
    if right and (named is None or right[0] is named):
        return verdict(case, True, ask.claim, _as_stated(ask, right[0], ask.value), right[0], right[0].first)
    stated = named or (new[0] if len(new) == len(case.asks) == 1 else None)
    if stated is None or any(
        _gives(scene, ask, number, ask.value) for number in figures if number.value not in given or number is stated
    ):
        return None
    true = _as_stated(ask, stated, ask.value)
    # A figure that the reply does not name as the answer may be a step or an aside, unless it is close to the answer.
    if not (named or stated.percent or could_be_slip(stated, true)) or _is_doubtful(scene, ask, stated, true, parts):
        return None
    return verdict(case, False, ask.claim, true, stated, stated.first)


def _named(scene: Scene, ask: Ask, figures: list[Number], new: list[Number]) -> Number | None:
    """The figure that the reply calls the answer, or else the last that it calls by the statistic's name."""
    text, answer = scene.text, scene.case.answer
    if answer and answer.commitment == Commitment.MARKED and len(scene.case.asks) == 1:
        return next(
            (n for n in figures if isinstance(answer.side.node, Number) and n.stop == answer.side.node.stop), None
        )
    for number in reversed(figures[-40:]):
        first = text.sentence(number.first)[0]
        lead = text.words[max(first, number.first - 9) : number.first]
        name = next((at for at in reversed(range(len(lead))) if lead[at] in _STATISTICS or lead[at] in ask.topic), None)
        if name is None or lead[name] not in ask.topic:
            continue
        link = text.kinds[number.first - len(lead) + name + 1 : number.first]
        is_linked = re.fullmatch(r'(?:[^,&(]*[e:=~][Tw"r~]{0,2}|o?r?)c?', link) is not None
        if (
            is_linked
            and number.percent == ask.percent
            and (any(number is n for n in new) or (len(link) < 3 and "o" not in link))
        ):
            return number
    return None


def _as_stated(ask: Ask, stated: Number, true: Value) -> Value:
    value = middle(true)
    if ask.unsigned:
        value = -magnitude(value) if stated.face < 0 else magnitude(value)
    return value * 100 if ask.percent and not stated.percent and magnitude(stated.face) > 1 else value


def _gives(scene: Scene, ask: Ask, stated: Number, value: Value) -> bool:
    text, true = scene.text, _as_stated(ask, stated, value)
    if text.words[stated.stop] in ("cents", "¢"):
        stated = replace(stated, percent=True)
    before = stated.first - 1 - (text.kinds[stated.first - 1] == "c")
    # A share of a bill is rounded up to the cent, and a whole number is rounded and not cut off.
    if not shows(stated, true, approximate=text.kinds[before] in "r~", upward=bool(stated.currency and stated.places)):
        return False
    return (
        bool(stated.places) or text.kinds[before] in "r~" or 2 * magnitude(stated.value - middle(true)) <= stated.step
    )


def _is_doubtful(scene: Scene, ask: Ask, stated: Number, true: Value, parts: list[Number]) -> bool:
    case, text = scene.case, scene.text
    before = stated.first - 1 - (text.kinds[stated.first - 1] == "c")
    precision, exact = precision_asked(case.question.instructions), middle(true)
    unit, currencies = (
        UNITS.get(text.words[stated.stop]),
        {n.currency for n in [*parts, stated] if len(n.currency) == 1},
    )
    return (
        text.words[text.sentence(stated.first)[1]] == "?"
        or (
            text.words[before] in _BOUNDS
            and text.kinds[before - 1] != "e"
            and text.words[before - 1] not in ("up", "come", "out")
        )
        or (not stated.currency and text.kinds[stated.stop] in "-T" and text.kinds[stated.stop + 1] == "n")
        or text.kinds[stated.first] == "N"
        or len(currencies) > 1
        or (bool(parts[0].currency) and not stated.currency and unit is None and text.kinds[stated.stop] in "w/")
        or (
            unit is not None
            and text.words[stated.stop].removesuffix("s") not in case.question.context[:20_000].lower()
            and _is_rescaled(stated, exact)
        )
        or (
            unit is not None
            and text.kinds[stated.stop + 1] in "n&"
            and text.kinds[stated.stop + 1 : stated.stop + 3].count("n") > 0
        )
        or (unit is not None and text.words[before] in UNITS)
        or bool(_READS_OTHERWISE.search(text.lower))
        or is_roughly(stated, true, hedged=text.kinds[before] in "r~" or precision.estimate)
        or (precision.places is not None and rounds_to(stated.value, Fraction(10) ** -precision.places, true))
        or shows(stated, true, upward=True)
        or (stated.scale > 1 and any(shows(stated, exact * scale) for scale in (10**3, 10**6)))
        or stated.value in (-exact, exact * 1000, exact * 10**6)
        or any(_gives(scene, ask, stated, rival) for rival in ask.rivals)
        or sets_other_task(case.question.system, case.question.wording)
        or (stated.value not in {n.value for n in parts} and scene.is_copied(stated))
        or scene.accounts_for(stated, exact, stated.first, stated.stop, parts)
    )


def _is_rescaled(stated: Number, true: Value) -> bool:
    """Whether the figure is the true one in another unit of the same kind."""
    sizes = {
        unit.size / other.size
        for unit in set(UNITS.values())
        for other in set(UNITS.values())
        if unit.dimension == other.dimension
    }
    return any(shows(stated, true * size) for size in sizes)


def copied_results(case: Case) -> Iterator[Finding]:
    """A calculator's result, copied with a slip in its digits. A true copy verifies nothing: the call may be wrong."""
    after = case.question.conversation.after
    if not after or after[-1].role != "tool" or case.text.count > _LONGEST:
        return
    result = (
        _RESULT.fullmatch(after[-1].text[:200])
        if _CALCULATOR.search(after[-1].call.partition(" ")[0].lower())
        else None
    )
    if result and (digits := read_digits(result[1], ".")):
        yield from under_either_mark(case, lambda scene: _copy(scene, digits[0]))


def _copy(scene: Scene, result: Value) -> Iterator[Finding]:
    case, claim = scene.case, "the calculator's result"
    figures = [replace(number, face=magnitude(number.face)) for number in figures_of(scene.text)]
    case.budget.spend(40 * len(figures))
    for number in figures:
        if shows(number, result, upward=True) or (number.percent and shows(replace(number, percent=False), result)):
            yield verdict(case, True, claim, result, number, number.first)
            return
    new = [number for number in figures if not scene.is_copied(number)]
    if (
        len(new) == 1
        and new[0].face >= 100
        and is_miscopied(new[0], result)
        and not is_roughly(new[0], result, hedged="r" in scene.text.kinds)
    ):
        stated = new[0]
        if not scene.accounts_for(stated, middle(result), stated.first, stated.stop):
            yield verdict(case, False, claim, result, stated, stated.first)
