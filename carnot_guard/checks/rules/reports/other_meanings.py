"""Why a figure that looks like a slip may be meant as it stands."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Exact, Undefined, bounds, magnitude
from carnot_guard.asking.wording import sets_other_task
from carnot_guard.checks.leeway import Scene, blurred, is_roughly
from carnot_guard.checks.rounding import shows
from carnot_guard.checks.rules.reports.formulas import SUM, Made, formulas_for, made_by
from carnot_guard.reading.ledgers.labels import words_in
from carnot_guard.reading.vocabulary import words

_HEDGES = words("about approximately approx roughly around nearly almost near ~ ≈ estimated estimate ballpark")
_BOUNDS = words("over under than least most above below within near")
# The figure is advice or a forecast, or rests on terms that no everyday formula has.
_OTHER_TERMS = re.compile(
    r"""\b(?:adjust|inflation|compound|cagr|prorat|pro-rat|minimum|cap(?:s|ped)?\b
        | weighted|overtime|median|organic|amorti|qualif|speed|tier|overlap|unique|duplicate|assum|maybe|perhaps|might
        | round(?:ed)?\ (?:it\ )?(?:up|down)|rang(?:e|es|ing)\ from|typically|usually|benchmark|expected|forecast
        | project(?:ed|ion)|recommend|suggest|buffer|cushion|contingency|aim\b|i'd|try\b|plan\ on
        | (?:target|goal)\ is)""",
    re.VERBOSE,
)
# These hide a figure or a step in the question's words.
_HIDDEN = words("half twice triple thrice dozen times third pair couple consecutive")
_RELATIVE = re.compile(r"\d \w* ?(?:more|less|fewer) \w* ?than")
_RANGE = re.compile(r"n%?[-T]c?n")
# "With the volume break" brings in a term, unless the conversation has spoken of it or a figure follows.
_CONDITION = re.compile(
    r"(?:(?<!, )\bwith(?! no )|\b(?:after|once|(?<!not )including|thanks to|net of|because of)) ((?:[a-z'-]++ ?){1,3}+)"
    r"(?!\d(?<=[a-z] .)|(?<=the )[$€£])"
)
_PLAIN = words("the a an your our my of and is are it s that you to")
# "One month is free, so": the reason given holds no figure.
_PREMISE = re.compile(r"\D{12,}, so\b")
_DEAL = re.compile(r"bulk|bundle|package|together for|volume|lower rate")
_CHANGE = re.compile(r"\bfrom \W?\d\S* (?:\w+ )?to \W?\d")
_PRICES = words("at @ each apiece per / a rate hourly cost costs")
_PLAN = re.compile(r"pric|plan|billing|billed|subscr|annually|upfront|membership")
_SEARCHED = 6
_READ = 4_000


def is_qualified(scene: Scene, stated: Number, true: Exact) -> bool:
    """Whether the words make it an estimate, a bound, or the result of terms that are not in the figures."""
    text, question = scene.text, scene.case.question
    first, stop = text.sentence(stated.first)
    before = text.words[max(stated.first - 3, first) : stated.first]
    context = question.context[:_READ].lower()
    conditions = _CONDITION.findall(text.lower, text.start(first), text.start(stop))
    ranges = (found.start() for found in _RANGE.finditer(text.kinds, 0, stop))
    return (
        text.words[stop] == "?"
        or not _BOUNDS.isdisjoint(before[-1 - bool(stated.currency) :])
        or any("from" not in text.words[max(at - 2, 0) : at] for at in ranges)
        or bool(_OTHER_TERMS.search(f"{text.lower[: text.start(stop)]} {question.wording}"))
        or any(not any(word[:5] in context for word in words_in(part) - _PLAIN) for part in conditions)
        or bool(_HIDDEN & scene.case.given or _RELATIVE.search(question.wording))
        or bool(_PREMISE.match(text.lower, text.start(first), text.start(stated.first)))
        or is_roughly(stated, true, hedged=not _HEDGES.isdisjoint(before) and not stated.places)
        or sets_other_task(question.system, question.wording)
        or scene.is_copied(stated)
        or scene.mentions_unlisted_terms(
            first,
            stop,
            [question.wording, *(turn.text[:_READ] for turn in question.conversation.after)],
            stated.value - true,
            true,
        )
    )


def is_other_kind(scene: Scene, stated: Number, made: Made) -> bool:
    """Money does not come of two counts, nor a count of a price times a count."""
    if "×" not in made.formula.claim or len(made.operands) < 2 or stated.percent:
        return False
    if not stated.currency:
        return not stated.places and any(n.currency for n in made.operands) and scene.text.kinds[stated.stop] != "c"
    is_priced = any(number.currency or number.places or number.percent for number in made.operands)
    return not (is_priced or scene.case.question.conversation.after or _PRICES & scene.case.given)


def is_other_price(scene: Scene, stated: Number, made: Made) -> bool:
    """A deal costs less than its parts, a year less than twelve months, and a changed order is priced afresh."""
    wording = scene.case.question.wording
    if stated.value < made.value and _DEAL.search(f"{scene.text.lower} {wording}"):
        return True
    if len(made.operands) == 2 and "-" not in made.formula.claim and not stated.percent and _CHANGE.search(wording):
        return True
    if "12" not in made.formula.claim or (stated.value < made.value) == ("÷" in made.formula.claim):
        return False
    is_whole_months = any(12 * stated.value == made.value * months for months in (9, 10, 11))
    return is_whole_months or bool(_PLAN.search(f"{scene.text.lower} {scene.case.question.context[:_READ].lower()}"))


def is_made_otherwise(
    scene: Scene, stated: Number, true: Exact, others: list[Number], groups: list[list[Number]]
) -> bool:
    """Whether any formula gives the figure, from any few of the reply's `others` or of the conversation's `groups`."""
    unsigned = replace(stated, face=magnitude(stated.face))
    gap = magnitude(unsigned.value - magnitude(true))
    # A charge that only the reply speaks of may be made several times over.
    charges = [1, *(n.value for n in others if n.currency and n.digits not in scene.case.given)]
    for group in [others, *groups, *(others + group for group in groups[:1])]:
        few = list({(number.value, number.percent): number for number in group}.values())[:_SEARCHED]
        scene.case.budget.spend(8 * 2 ** len(few))
        if any(gap == magnitude(number.value * charge) for number in group for charge in charges) or any(
            shows(unsigned, magnitude(made.value))
            for count in range(len(few))
            for some in map(list, combinations(few, count + 1))
            for formula in formulas_for(some, percent=stated.percent)
            for made in made_by(formula, some)
        ):
            return True
    return not stated.percent and scene.accounts_for(stated, magnitude(true), stated.first, stated.stop)


def is_rounding(stated: Number, made: Made) -> bool:
    """The last digit of an inexact result goes either way, and $4.8M may have been rounded after it was used."""
    if made.formula is SUM and all(number.scale == 1 for number in made.operands):
        return False
    operands = [blurred(n) if n.scale > 1 and n.places else magnitude(n.value) for n in made.operands]
    try:
        low, high = sorted(map(magnitude, bounds(made.formula.compute(*operands))))
    except Undefined:
        return True
    slack = max(stated.step, min(4 * stated.step, high / Fraction(500))) if made.value % stated.step else 0
    return low - slack <= magnitude(stated.value) <= high + slack
