"""The signs that a ledger's figures are not meant to give its total. Each is named for an abstention."""

import re

from carnot_guard.arithmetic.values import Exact, size_of
from carnot_guard.claims.ledgers.terms import Term
from carnot_guard.judging.likeness import Likeness, likeness
from carnot_guard.lexicon.ledger import AMOUNTS, CHARGES, CREDITS, DISCOUNTS, PER, TAXES, LineKind, words_in
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.lexicon.units import UNITS
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.layouts.lines import Ledger
from carnot_guard.reading.lexer import Text

_NEAR = 250
_PARTIAL = any_of(
    r"(?:top|first|last|latest|recent) (?:\d+|two|three|four|five|ten|few)\b(?! (?:day|week|month|year))",
    r"most recent|showing|shown|partial|excerpt|omitted|truncated|page \d|\d+ (?:more|others?|smaller)|the rest",
    r"remainder|of which|not (?:listed|itemi[sz]ed|counted)|also includes?|(?:total|this|that|which) (?:in|ex)cludes",
    r"overlap\w*|more than one|parallel|concurrent\w*|simultaneous\w*|at the same time|double.count\w*|unique",
    r"capped|bundle|weighted|reflects|(?:not|don't|doesn't) (?:add|sum|match)|discrepan\w+",
    then=r"\b",
)
_SELECTIVE = any_of(
    r"top|largest|biggest|highest|main|major|key|notable|some|selected|sample|examples?|such as|among|highlights?",
    r"includ(?:ing|es?)|of (?:these|those|that)|multiple|options|either|choose|alternatives?|etc",
    then=r"\b",
)
_SENTENCE = re.compile(r"[^.?!\n]+")
_STILL_TO_COME = any_of(
    r"let me know|would you|if you|want me|before (?:tax|fee|vat|ship|any)|(?:not|\w+n't) includ|checkout|will be",
    r"excl|extra|separate|shipping\W+free|may vary|es[ck]lu|exkl|zzgl|hors tax|sin iva|no inclu|takes\b|business days",
)
_NET_OF = any_of(r"(?:is|are) (?:after|net of)\b")
_ADJUSTMENTS = ((CHARGES | CREDITS) - words("service paid received less off")) | words(
    "waived applied applies apply taxed exempt eligible several package eliminations adjusted mistake overtime"
)
_AT_A_RATE = TAXES | words("taxed tip gratuity")
_ONLY_ADD = words("overtime shipping delivery postage freight")
_ONLY_TAKE_OFF = DISCOUNTS | words("credit credits refund refunds")
_OVERLAPPING = words("users visitors customers people reach accounts members respondents duration stock inventory")


def lead_in(text: Text, ledger: Ledger) -> str:
    """The line that introduces a ledger."""
    return text.lower[max(ledger.start - _NEAR, 0) : ledger.start].rstrip().rpartition("\n")[2]


def likeness_to(stated: Figure, true: Exact) -> Likeness | None:
    return likeness(size_of(stated.face), stated.places or 0, size_of(true) / size_of(stated.scaled(1)))


def miscopied_digits(stated: Figure, true: Exact) -> int:
    """The length of a figure that is the true one with a digit changed or two swapped, and else 0.

    At three digits, one figure in 30 is so by chance. A swap is ten times rarer, and counts as a digit more.
    """
    kind = likeness_to(stated, true)
    return len(stated.unpadded) + (kind == "swap") if kind in ("digit", "swap") else 0


def doubt_about_sum(text: Text, ledger: Ledger, terms: list[Term], stated: Figure, true: Exact) -> str:
    if not ledger.is_additive or _is_a_statistic(ledger, terms, stated, true):
        return "need_not_add_up"
    return doubt_about_lines(text, ledger, [term.figure for term in terms], stated, true)


def doubt_about_lines(text: Text, ledger: Ledger, figures: list[Figure], stated: Figure, true: Exact) -> str:
    if not are_alike(figures, stated):
        return "unlike_amounts"
    inside = "" if ledger.is_itemised else text.lower[ledger.start : min(ledger.end, ledger.start + 10 * _NEAR)]
    around = f"{text.lower[max(ledger.start - _NEAR, 0) : ledger.start]} {text.lower[ledger.end : ledger.end + _NEAR]}"
    if _PARTIAL.search(f"{around} {inside}") or _SELECTIVE.search(f"{lead_in(text, ledger)} {inside}"):
        return "partial_list"
    return "unlisted_term" if has_unlisted_term(text, ledger, stated, true) else ""


def _is_a_statistic(ledger: Ledger, terms: list[Term], stated: Figure, true: Exact) -> bool:
    """A total row may hold an average, the last month's figure, or a count of people who are in several rows."""
    heading, values = words_in(ledger.heading), [term.value for term in terms]
    if heading & _OVERLAPPING and stated.value < true:
        return True
    is_adjusted = min(values) < 0 or any(term.line.kind is not LineKind.ITEM for term in terms)
    if heading & AMOUNTS or ledger.is_itemised or is_adjusted:
        return False
    return bool(heading or not stated.currency) and min(values) <= stated.value <= max(values)


def are_alike(figures: list[Figure], stated: Figure) -> bool:
    """One currency or one unit throughout, which a total or a whole column may leave unsaid."""
    if any(figure.percent for figure in (*figures, stated)) or len({f.currency for f in (*figures, stated)} - {""}) > 1:
        return False
    if stated.scale > 1 and any(figure.scale == 1 and figure.face < 1000 for figure in figures):
        return False
    *units, said = (tuple(word.removesuffix("s") for word in figure.unit) for figure in (*figures, stated))
    if all(figure.currency for figure in figures):
        periods = {unit if any(w in UNITS or w in PER or w == "/" for w in unit) else () for unit in (*units, said)}
        return len(periods) == 1
    is_money_throughout = not stated.currency or all(figure.places == 2 for figure in figures)
    return len(set(units)) == 1 and (said in (units[0], ()) or not units[0]) and is_money_throughout


def has_unlisted_term(text: Text, ledger: Ledger, stated: Figure, true: Exact) -> bool:
    """Whether the words around a ledger speak of a tax, a discount or the like that has no line in it.

    If the figure looks miscopied, the term must be one that could make it: in that direction, and at a round rate.
    """
    below = _SENTENCE.findall(text.lower, max(ledger.end - _NEAR // 8, ledger.start), ledger.end + _NEAR)
    near = " ".join(
        [text.lower[max(ledger.start - _NEAR, 0) : ledger.start], *(s for s in below if not _STILL_TO_COME.search(s))]
    )
    terms = (words_in(near) & _ADJUSTMENTS).difference(
        words_in(ledger.heading), *(line.words for line in ledger.lines[-50:])
    )
    if terms and miscopied_digits(stated, true) > 2:
        excess = stated.value - true
        terms -= (_ONLY_ADD if excess < 0 else _ONLY_TAKE_OFF) | (
            _AT_A_RATE if excess < 0 or 400 * excess % true else set()
        )
    return bool(terms or _NET_OF.search(near))
