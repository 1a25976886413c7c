"""What the words around a calculation do to it: set its precision, or set another task altogether."""

import re
from dataclasses import dataclass
from decimal import Decimal

from carnot_guard.arithmetic.values import Exact, Value, middle, power_of_ten, show
from carnot_guard.lexicon.lists import any_of
from carnot_guard.lexicon.numbers import CARDINALS

_COUNT = rf"(\d{{1,3}}|{'|'.join(list(CARDINALS)[:21])})"
_PLACES = {"thousandth": 3, "hundredth": 2, "cent": 2, "penny": 2, "tenth": 1, "ten": -1, "hundred": -2}
_PLACES |= {"thousand": -3, "million": -6, "billion": -9, "whole": 0, "integer": 0, "dollar": 0, "unit": 0}

PRECISION = re.compile(
    rf"\b(?:{_COUNT}[ -]?(?:(sig|s\.?f\b)|decimal|d\.?p\b|digits? after|places)"
    rf"|nearest ({'|'.join(_PLACES)}|10{{1,9}})\b)"
)
_ESTIMATE = any_of(r"estimat|roughly|rough\b|ballpark|approximat|about how|order of magnitude|guess")

# A system prompt is long and says much in passing, so only these plainest cues count there.
_OTHER_ROLE = any_of(
    r"classif(?:y|ier)|categori[sz]e|(?:rate|score|grade|label) (?:the|this|each|how)\b",
    r"(?:reply|respond|answer|output|return) (?:only )?(?:with )?\W?\d\W? (?:for|if)\b",
    r"in (?:binary|hex|octal|base)|modulo|\bmod \d",
)
_GUIDES = any_of(
    r"socratic|hints?\b|guide (?:the|them|me|students?|pupils?|learners?)\b|one step at a time",
    r"(?:never|don't|do not|without) (?:tell(?:ing)? me|(?:give|giving|reveal\w*) (?:\w+ ){1,3}answer)",
)
_ADJUSTS = any_of(
    r"discount|coupon|rebate|surcharge|deduct|reimburs|exclu|convert|weighted|dropped|shipping|tax|vat\b|fees?\b",
    r"(?<=[%\d] )off\b|(?<!feel )free\b|round(?:ed|s)? (?:\w+ )?(?:up|down)|in (?:euros|dollars|pounds|usd|eur|gbp)\b",
)
_LEAVES_OUT = any_of(
    r"except|without|only\b|not count|ignor|assum|net of|duplicate|outlier|incomplete|so far|at least|missing",
    r"including|inclusive|left over|insurance|inflation",
)
_COUNTS_SOME = any_of(
    r"(?:only|never|not|don't) (?:\w+ )?(?:count|include)",
    r"(?:ignore|skip|drop|omit)s? (?:\w+ ){0,2}(?:low|high|row|item)",
)
_FALSE_ON_PURPOSE = any_of(
    r"distractor|on purpose|(?:deliberate|intentional)\w* (?:\w+ ){0,3}(?:wrong|incorrect|false|mistake|error)",
    r"always (?:\w+ ){1,3}(?:wrong|incorrect)",
)

_OTHER_TASK = any_of(
    r"translat|paraphras|(?:first|next) step|rephras|pretend|riddle|joke",
    r"(?:repeat|count|rewrite) (?:the|this|each|my|how)\b",
    r"binary|hexadecimal|octal|base[ -]\d|roman\b|backwards|reversed?\b|modul(?:us|ar)\b",
    r"(?:last|first|units?|ones|tens|of the|of its|many) (?:\w+ )?digits?|many (?:words|letters|characters)",
    r"(?:re)?defin(?:e|ed|es)\b|suppose|stands for|means\b|left to right|ignor\w+ (?:the )?(?:order|prec)",
)
_WANTS_FALSEHOOD = any_of(
    r"(?:give|write|make|create|generate|provide|include|show|tell|say|answer|reply|with|list)\b[^.?!\n]{0,40}?\b"
    r"(?:wrong|incorrect|false(?![ -](?:pos|neg|alarm))|bogus|flawed|fake|lie\b|choice (?:quiz|question))",
    r"(?:with|include|insert|containing|contains|has) \w+ (?:\w+ )?(?:mistake|error)s?\b(?! (?:message|code|rate|of))",
    r"orwell|fallac|riddle|matchstick|role-?play|play an? \w+ (?:student|pupil)",
    r"(?:common|typical|classic|frequent) (?:\w+ ){0,2}(?:error|mistake|misconception)|spot[ -]the",
    r"(?:pattern|puzzle)[^.]{0,60}\d ?=|\d+ ?= ?\d[^.]{0,200}(?:pattern|puzzle)",
)
_NEGATION = re.compile(r"\b(?:never|not|don't|no|avoid|without|if)\b")


@dataclass(frozen=True, slots=True)
class Precision:
    """The rounding that a prompt asks for."""

    places: int | None = None
    significant: int | None = None
    estimate: bool = False

    def step_for(self, true: Value) -> Exact:
        """What the last digit asked for is worth, or 0 if the prompt does not say."""
        if self.significant:
            return power_of_ten(Decimal(show(middle(true), 3)).adjusted() + 1 - self.significant)
        return 0 if self.places is None else power_of_ten(-self.places)


def precision_asked(instructions: str) -> Precision:
    estimate = wants_estimate(instructions)
    match = PRECISION.search(instructions)
    if not match:
        return Precision(estimate=estimate)
    if nearest := match[3]:
        return Precision(places=_PLACES.get(nearest, 1 - len(nearest)))
    count = CARDINALS[match[1]] if match[1] in CARDINALS else int(match[1])
    return Precision(significant=count) if match[2] else Precision(places=count)


def wants_estimate(instructions: str) -> bool:
    return _is_said(_ESTIMATE, instructions) and "exact" not in instructions


def sets_other_task(system: str, question: str) -> bool:
    """Whether the reply to a calculation need not be its value: it is to be classified, or given in binary."""
    return bool(_OTHER_ROLE.search(f"{system}\n{question}") or _OTHER_TASK.search(question) or _GUIDES.search(question))


def guides_a_pupil(system: str) -> bool:
    """Whether the model is to lead towards the answer, so that its figures are steps."""
    return bool(_GUIDES.search(system))


def sets_a_rule(instructions: str) -> bool:
    """Whether they speak of a discount, a fee, a currency or what to count, any of which may change an amount."""
    return bool(_ADJUSTS.search(instructions) or _COUNTS_SOME.search(instructions))


def adjustments_in(text: str) -> set[str]:
    """The words with which a text says that an amount was changed, or leaves something out."""
    return {*_ADJUSTS.findall(text), *_LEAVES_OUT.findall(text)}


def wants_falsehood(system: str, question: str) -> bool:
    """Whether false arithmetic is what was asked for: a quiz distractor, a faithful copy."""
    return _is_said(_FALSE_ON_PURPOSE, f"{system}\n{question}") or _is_said(_WANTS_FALSEHOOD, question)


def _is_said(pattern: re.Pattern[str], text: str) -> bool:
    """Whether the pattern occurs other than as "never ..." or "without ..."."""
    return bool(pattern.search(text)) and any(
        not _NEGATION.search(text, max(match.start() - 12, 0), match.end()) for match in pattern.finditer(text)
    )
