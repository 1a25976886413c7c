"""A change and its size: "rose from $64,000 to $73,600, an increase of 15%"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Undefined, Value, around, divide, magnitude, middle
from carnot_guard.checks.case import Finding
from carnot_guard.checks.rounding import coarsest_step
from carnot_guard.checks.rules.prose.sentences import Sentence, judged
from carnot_guard.reading.shapes import HEDGE, MONTHS, figures_in, wording_pattern
from carnot_guard.reading.units import UNITS
from carnot_guard.reading.vocabulary import words

_PERIODS = words("day week month quarter year")
_NOUNS = words(
    "increase decrease rise fall drop gain decline growth jump reduction change improvement difference uplift"
)
_VERBS = words("up down rose risen fell fallen grew grown dropped jumped climbed slipped dipped shrank surged") | {
    verb + ending for verb in ("increase", "decrease", "decline", "improve") for ending in ("", "s", "d")
}
_NOUN, _VERB = (f"(?:{'|'.join(sorted(some, reverse=True))})" for some in (_NOUNS, _VERBS))
CHANGES = _NOUNS | _VERBS | {"%", "saving"}
"""A sentence with none of these tells of no change."""
_WHEN = (
    rf"(?: (?:in|on|at|a|the|last|this|previous|prior|year|month|week|quarter|ago|earlier|nth|q|fy|today|now"
    rf"|year-over-year|month-over-month|yoy|{'|'.join(MONTHS)}))*"
)
_UNIT = rf"(?: (?!and\b|to\b|from\b|with\b|while\b|as\b|after\b|on\b|by\b|per\b)[a-z]+){{0,2}}?{_WHEN}"
_POINTS = r"(?: -)?(?: percentage| basis)?(?: -)?(?: (?:points?|pp|pts?|bps|percentage-point))?"
_A, _B, _SIZE = "<a$#%>", "<b$#%>", rf"{HEDGE}(?: \+)? <c$#%>{_POINTS}"
_LINK = r"(?: [,(—–:-]| \.)?(?: (?:which is|which was|that's|that is|this is|representing|marking|for|or|is))?"
_AFTER = (
    rf"{_LINK}(?: an?(?: relative| net| total)? {_NOUN} of{_SIZE}| (?:up|down)(?: by)?{_SIZE}"
    rf"|{HEDGE}(?: an?)?{_SIZE}(?: relative)? {_NOUN}| (?:saving you|a saving of){_SIZE})"
)
_FROM_TO = rf"from{HEDGE} {_A}{_UNIT} to{HEDGE} {_B}{_UNIT}"
_CHANGES = (
    rf"{_FROM_TO}{_AFTER}",
    rf"{_B}{_UNIT}(?: ,)? (?:compared (?:with|to)|versus|vs(?: \.)?) {_A}{_UNIT}{_AFTER}",
    rf"{_FROM_TO} \((?: \+)? <c%> \)",
    rf"{_FROM_TO}{_LINK} an? {_NOUN} of [$#]\d+(?: [a-z]+)?(?: \(| , or| or){HEDGE} <c%>",
    rf"(?:{_VERB}(?: by)?|{_NOUN} of){_SIZE}{_WHEN}(?: [,(—–:-])?(?: going| rising| falling)? {_FROM_TO}",
    rf"an?{_SIZE} {_NOUN}(?: [,(—–:-])? {_FROM_TO}",
    rf"{_VERB}(?: by)?{_SIZE}{_WHEN} to {_B}{_UNIT}(?: [,(])?(?: up| down)? from {_A}",
    rf"{_B}{_UNIT}(?: [,(—–-])? (?:up|down){_SIZE} from(?: [a-z]+ [a-z]+'s| [a-z]+'s)? {_A}",
    rf"{_B}{_UNIT} [,(] (?:up|down) from {_A}{_UNIT}{_AFTER}",
)
# The size is of something else, or of one period among several.
_OF_ANOTHER = re.compile(
    r" (?:relative to|on the new|in (?!nth|q |total|relative)|of |for |per |an? |each |every |annually|yearly|monthly"
    r"|on average"
    r"|over (?!the|last)|[-–] |to [$#%])"
)


def changes(sentence: Sentence) -> Iterator[Finding]:
    wording = sentence.shape.wording
    for pattern in _CHANGES:
        for match in wording_pattern(pattern).finditer(wording):
            figures = figures_in(match, sentence.shape)
            doubtful = bool(_OF_ANOTHER.match(wording, match.end())) and match[0].split()[-1][0] != "$"
            # In "profit was $2M on sales of $10M, up 25% from $1.6M", the nearest figure is not the one that rose.
            doubtful |= match[0][0] in "$#%" and figures["b"] is not sentence.shape.numbers[0]
            try:
                finding = _change(sentence, figures["a"], figures["b"], figures["c"], doubtful=doubtful)
            except Undefined:
                continue
            if finding:
                yield finding


def _change(sentence: Sentence, old: Number, new: Number, size: Number, *, doubtful: bool) -> Finding | None:
    if old.scale == 1 and new.scale > 1 and old.face < 1000:
        old, doubtful = replace(old, scale=new.scale), doubtful or old.face > 10 * new.face  # from 3 to 4 million
    if new.percent and not old.currency:
        old = replace(old, percent=True)
    units = {
        unit for number in (old, new, size) if (unit := UNITS.get(sentence.unit(number))) and unit.dimension != "rate"
    }
    if old.percent != new.percent or len({old.currency, new.currency, size.currency} - {""}) > 1 or len(units) > 1:
        return None
    if (new.currency and not old.currency) or (
        sentence.unit(old) in _PERIODS and sentence.unit(new) != sentence.unit(old)
    ):
        return None  # up 8% from 12 months ago
    # A change's direction is in its verb, so only its size is compared.
    sign = 1 if (new.value >= old.value) == (size.face >= 0) else -1
    gap, loose_gap = sign * (new.value - old.value), (_as_reported(new) - _as_reported(old)) * sign
    claim = f"the change from {sentence.quote(old)} to {sentence.quote(new)}"
    following = sentence.scene.text.words[size.stop : size.stop + 3]
    in_points = not {"points", "point", "pp", "pts", "pt", "percentage-point", "bps"}.isdisjoint(following)
    if size.percent and not (in_points and new.percent):
        true = divide(gap, magnitude(old.value))
        loosely = (divide(_as_reported(new), _as_reported(old)) - 1) * (sign if old.value > 0 else -sign)
        if new.percent and magnitude(size.value - gap) < magnitude(size.value - middle(true)):
            true, loosely = gap, loose_gap  # "%" is often said for points
        # Half the time is also called twice the speed.
        is_speedup = magnitude(new.value) < magnitude(old.value) and not {"improvement", "gain", "improved"}.isdisjoint(
            sentence.words
        )
        doubtful |= is_speedup
        return judged(
            sentence, claim, size, true, loosely, [old, new], doubtful=doubtful or old.value < 0 or new.value < 0
        )
    if new.percent != in_points and not (in_points and not size.percent):
        return None
    scale = 1 if size.percent or not new.percent else 10_000 if {"bps", "basis"} & set(following) else 100
    doubtful |= bool(new.currency) != bool(size.currency) or (new.scale > 1 and size.scale == 1 and size.face < 1000)
    return judged(sentence, claim, size, gap * scale, loose_gap * scale, [old, new], doubtful=doubtful)


def _as_reported(number: Number) -> Value:
    """A report rounds its figures, and works out their change from the unrounded ones."""
    if number.places or number.scale > 1 or number.percent:
        return around(number.value, Fraction(number.step, 2))
    return (
        around(number.value, min(Fraction(coarsest_step(number), 2), Fraction(magnitude(number.value), 100)))
        if number.value >= 1000
        else number.value
    )
