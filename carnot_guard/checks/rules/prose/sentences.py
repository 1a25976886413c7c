"""A sentence that relates figures, and the judgement that every such relation ends in."""

from collections.abc import Iterable
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Value, middle
from carnot_guard.checks.case import Finding
from carnot_guard.checks.leeway import Scene, could_be_slip, is_roughly, verdict
from carnot_guard.checks.rounding import shows
from carnot_guard.reading.shapes import Shape, has_operator_beside, shape_of
from carnot_guard.reading.vocabulary import words

_HEDGES = words("about approximately approx roughly around nearly almost ~ ≈ estimated")
_OTHER_TERMS = words(
    "adjusted adjusting inflation real constant organic annualized annualised compound compounded cagr excluding "
    "including prorated bulk bundle free minimum capped rebate weighted like-for-like range ranges ranging run runs "
    "vary varies varying anywhere"
)


class Sentence(NamedTuple):
    scene: Scene
    shape: Shape
    words: frozenset[str]

    def quote(self, number: Number) -> str:
        return self.scene.text.quote(number.first, number.stop)

    def unit(self, number: Number) -> str:
        """The word after a figure, in the singular."""
        text = self.scene.text
        word = text.words[number.stop]
        return word.removesuffix("s") if text.kinds[number.stop] in "wv" and word not in ("in", "each", "total") else ""


def read_sentence(scene: Scene, first: int, stop: int) -> Sentence:
    scene.case.budget.spend(100 + 20 * (stop - first))
    return Sentence(scene, shape_of(scene.text, first, stop), frozenset(scene.text.words[first:stop]))


def judged(
    sentence: Sentence,
    claim: str,
    stated: Number,
    true: Value,
    loosely: Value,
    operands: list[Number],
    *,
    rivals: Iterable[Value] = (),
    doubtful: bool = False,
) -> Finding | None:
    """`loosely` is the true value if the operands were rounded, and `rivals` are what else the words may mean."""
    scene, hedged = sentence.scene, not _HEDGES.isdisjoint(sentence.words)
    first = min(number.first for number in [*operands, stated])
    stop = max(number.stop for number in [*operands, stated])
    if shows(stated, true) or shows(stated, loosely, upward=bool(stated.currency and stated.places)):
        return verdict(scene.case, True, claim, true, stated, first)
    if (
        doubtful
        or has_operator_beside(scene.text, first, stop)
        or not (any(number.percent for number in [stated, operands[0]]) or could_be_slip(stated, true))
        or sentence.words & _OTHER_TERMS
        or scene.text.kinds[stated.first] == "N"
        or is_roughly(stated, true, hedged=hedged)
        or shows(stated, loosely, approximate=hedged)
        or any(shows(stated, rival) for rival in [*rivals, -true])
        or (not stated.percent and scene.is_copied(stated))
        or (not stated.percent and scene.accounts_for(stated, middle(true), first, stop))
    ):
        return None
    return verdict(scene.case, False, claim, true, stated, first)
