"""Arithmetic told in a sentence: "18 licences at $32 each come to $576", "437 of 12,480, a rate of 3.5%"."""

import re
from collections.abc import Iterator

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Undefined, divide, show
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.leeway import Scene, blurred, under_either_mark
from carnot_guard.checks.rules.prose.changes import CHANGES, changes
from carnot_guard.checks.rules.prose.relations import RELATIONS, SUMS_TO, Relation
from carnot_guard.checks.rules.prose.sentences import Sentence, judged, read_sentence
from carnot_guard.reading.shapes import figures_in, wording_pattern
from carnot_guard.reading.units import UNITS
from carnot_guard.reading.vocabulary import words

# A sentence with three numbers or more, or with two and a sequel such as "That's a 15% increase."
_SENTENCE = re.compile(
    r"[.L]((?:[^.Ln]*+n){2}(?:[^.Ln]*+\.[gw][ewar]{0,4}c?n[^.L]{0,12}|(?:[^.Ln]*+n){1,8}[^.Ln]*+))(?=[.L])"
)
_LONGEST = 70

_CHANGES_THE_SUM = words(
    "each per every times twice half off less minus from to but or not left change if between than x"
)
_SETS_TERMS = words(
    "coupon code discount discounted credit tax vat tip shipping delivery fee fees after over year years month months "
    "week weeks days annual annually yearly quarter both round-trip return twice"
)
# The result is qualified by what follows it, or its operands by what comes before them.
_GOES_ON = re.compile(
    r" (?:[a-z]+ )?(?:over|under|more|less|left|off|in savings|after|with|including|incl|plus|once|[-+*x×=] [$#(])\b"
)
_QUALIFIED = re.compile(r"(?<!before )\b(?:included|discount|coupon|members?|fees?|taxes)\b")
_FOLLOWS_ON = re.compile(r"(?:[$#%]\d+(?: \w+){0,3} (?:or|to|,)|\b(?:and|plus|an?other|additional|extra|more)) $")
_COMPARES = words("from compared versus vs")
_ADDS = words("totaling totalling adds add together total")
_Span = tuple[int, int, list[Relation]]
_SUMS_UP = re.compile(r"adds? up to|total of|totall?ing|together come")
_WORKED = re.compile(r"n[^=n]{0,8}(?:[-+*/v]|b[gw]?)[c(]?n[^=e]*[=e]c?n")


def prose(case: Case) -> Iterator[Finding]:
    text = case.text
    if text.count < 5 or text.kinds.count("n") < 3:
        return
    spans: list[_Span] = []
    for sentence in _SENTENCE.finditer(f"L{text.kinds}"):
        first, stop = sentence.start(), sentence.end() - 1
        if stop - first > _LONGEST or _WORKED.search(sentence[0]):
            continue
        said = frozenset(text.words[first:stop])
        said = frozenset(text.words[first:stop])
        relations = [relation for relation in RELATIONS if not any(map(said.isdisjoint, relation.cues))]
        adds = said & _ADDS and _SUMS_UP.search(text.lower, *text.span(first, stop))
        if relations or adds or (said & _COMPARES and said & CHANGES):
            spans.append((first, stop, relations))
    if spans:
        yield from under_either_mark(case, lambda scene: _told(scene, spans))


def _told(scene: Scene, spans: list[_Span]) -> Iterator[Finding]:
    for first, stop, relations in spans:
        sentence = read_sentence(scene, first, stop)
        if sentence.words & _COMPARES:
            yield from changes(sentence)
        if sentence.words & _ADDS and (finding := _sum(sentence)):
            yield finding
        for relation in relations:
            for wording in relation.wordings:
                for match in wording_pattern(wording).finditer(sentence.shape.wording):
                    if finding := _related(sentence, relation, match):
                        yield finding


def _related(sentence: Sentence, relation: Relation, match: re.Match[str]) -> Finding | None:
    figures = figures_in(match, sentence.shape)
    a, b, stated = figures["a"], figures["b"], figures["c"]
    rounded = [number.value if not number.places and number.scale == 1 else blurred(number) for number in (a, b)]
    try:
        true, loosely = relation.compute(a.value, b.value), relation.compute(*rounded)
        rivals = [
            relation.rival(a.value, b.value),
            a.value + b.value,
            *((a.value * (1 + b.value), a.value * (1 - b.value)) * b.percent),
        ]
    except Undefined:
        return None
    wording = sentence.shape.wording
    doubtful = (
        bool(_GOES_ON.match(wording, match.end()))
        or bool(_FOLLOWS_ON.search(wording, 0, match.start()))
        or (not stated.percent and not _SETS_TERMS.isdisjoint(wording[: match.start()].split()))
        or bool(_QUALIFIED.search(wording, match.end()))
        or (stated.percent and wording.startswith(" of ", match.end()))
        or not _units_agree(sentence, relation, match, a, b, stated)
    )
    claim = relation.claim.format(a=sentence.quote(a), b=sentence.quote(b))
    return judged(sentence, claim, stated, true, loosely, [a, b], rivals=rivals, doubtful=doubtful)


def _units_agree(sentence: Sentence, relation: Relation, match: re.Match[str], a: Number, b: Number, c: Number) -> bool:
    of_a, of_b, of_c = (sentence.unit(number) for number in (a, b, c))
    if c.percent:
        return (
            a.value <= b.value
            and a.currency == b.currency
            and (a.scale > 1) == (b.scale > 1)
            and not (of_a in UNITS and of_a != of_b)
        )
    groups = match.groupdict()
    if per := groups.get("per"):
        counted = {word.removesuffix("s") for word in sentence.scene.text.words[a.stop : a.stop + 4]}
        if per.removesuffix("s") not in counted:
            return False
    if relation.compute is divide:
        return (
            a.currency == c.currency
            and groups.get("one") in (None, of_b)
            and (of_b not in UNITS or bool(groups.get("one")))
        )
    if b.percent:
        return a.currency == c.currency
    is_each = bool(per) or not {"each", "apiece", "ea", "@", "per", "×", "x", "(", "and"}.isdisjoint(match[0].split())
    return (
        b.currency == c.currency
        and (bool(b.currency) or of_c in ("", of_b))
        and (is_each or (c.value > b.value and of_a not in UNITS))
    )


def _sum(sentence: Sentence) -> Finding | None:
    """ "The brakes are $385 and the tires are $640, which adds up to $1,025"."""
    shape = sentence.shape
    match = wording_pattern(SUMS_TO).search(shape.wording)
    if match is None:
        return None
    stated, told = figures_in(match, shape)["c"], shape.wording[: match.start()].split()
    parts = [number for number in shape.numbers if number.first < stated.first]
    if len(parts) < 2 or any(number.percent or number.currency != stated.currency for number in parts):
        return None
    units = {sentence.unit(number) for number in [*parts, stated]}
    true = sum(number.value for number in parts)
    doubtful = (
        "and" not in told
        or "." in told
        or not _CHANGES_THE_SUM.isdisjoint(told)
        or (not stated.currency and (len(units) > 1 or units == {""}))
        or len({number.scale > 1 for number in [*parts, stated]}) > 1
        or bool(_GOES_ON.match(shape.wording, match.end()))
    )
    rivals = [true - times * number.value for number in parts for times in (1, 2, -1)]
    if len(parts) == 2:  # they may be the prices of one adult and one child
        rivals += [i * parts[0].value + j * parts[1].value for i in range(1, 7) for j in range(1, 7)]
    loosely = sum(number.value if number.scale == 1 and not number.places else blurred(number) for number in parts)
    claim = " + ".join(show(number.value) for number in parts)
    return judged(sentence, claim, stated, true, loosely, parts, rivals=rivals, doubtful=doubtful)
