"""Recomputes a reply like a spreadsheet: each false value is put right, and so is all that was made from it."""

import math
from typing import NamedTuple

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.evaluate import NO_NAMES, value_of
from carnot_guard.arithmetic.tree import Node, figures_in, with_figures
from carnot_guard.arithmetic.values import Exact, Value, divide, magnitude, middle, power_of_ten, size_of
from carnot_guard.claims.claim import Claim, Finding
from carnot_guard.exchange import Exchange
from carnot_guard.judging.judgement import Judgement, Status
from carnot_guard.judging.style import rounded_like, value_like, written_like
from carnot_guard.judging.tolerance import is_near
from carnot_guard.lexicon.cues import COMPARES
from carnot_guard.reading.figure import Figure
from carnot_guard.results import Fix
from carnot_guard.tracing.quotes import copies_of
from carnot_guard.tracing.traced import Trace, Traced


class Recomputed(NamedTuple):
    fixes: list[Fix]
    is_whole: bool
    """Every false claim has a fix."""
    is_near: bool


class _New(NamedTuple):
    face: Exact
    places: int
    true: Value
    """Before rounding."""
    claim: str | None


def recompute(exchange: Exchange, judgements: list[Judgement], trace: Trace) -> Recomputed:
    sheet = _Sheet(exchange, trace)
    changed = [(traced, new) for traced in trace.values() if (new := sheet.new(traced))]
    fixes = [
        Fix(
            stated=exchange.response[slice(*t.figure.span)],
            corrected=written_like(t.figure, new.face, new.places),
            span=t.figure.span,
            claim=new.claim,
        )
        for t, new in changed
    ]
    mended = {id(traced.judgement) for traced, _ in changed}
    unmended = [
        judgement for judgement in judgements if judgement.status is Status.FALSE and id(judgement) not in mended
    ]
    others = [fix for judgement in unmended if (fix := _whole_side(exchange, judgement))]
    fixes = [fix for fix in fixes if not any(other.span[0] <= fix.span[0] < other.span[1] for other in others)] + others
    is_small = not unmended and all(_is_small(traced, new, exchange) for traced, new in changed)
    near = is_small and not any(_overturns(traced, new, trace, exchange) for traced, new in changed)
    return Recomputed(sorted(fixes, key=lambda fix: fix.span), len(others) == len(unmended), near)


class _Sheet:
    def __init__(self, exchange: Exchange, trace: Trace) -> None:
        self.exchange, self.trace = exchange, trace
        self.known: dict[Traced, _New | None] = {}

    def new(self, traced: Traced) -> _New | None:
        """The figure's new value, or None if it stays."""
        if traced not in self.known:
            self.known[traced] = None  # a figure cannot depend on itself
            self.known[traced] = self._recomputed(traced)
        return self.known[traced]

    def _recomputed(self, traced: Traced) -> _New | None:
        figure, claim = traced.figure, None
        if traced.repeats:
            origin, before = self.new(traced.repeats), traced.repeats.figure.face
            true = origin and _in_proportion(
                figure, before, origin.face if figure.places == traced.repeats.figure.places else origin.true
            )
        elif traced.expression is not None and traced.status in ("computed", "false"):
            true, claim = self._calculated(traced, traced.expression)
        else:
            return None
        if true is None:
            return None
        face, places = rounded_like(figure, true)
        return None if face == figure.face else _New(face, places, true, claim)

    def _calculated(self, traced: Traced, expression: Node) -> tuple[Value | None, str | None]:
        judgement, budget = traced.judgement, self.exchange.budget
        claim = judgement.claim if judgement and isinstance(judgement.claim, Claim) else None
        names = claim.names if claim else NO_NAMES
        carried = with_figures(expression, self._carried)
        is_changed = figures_in(carried) != figures_in(expression)
        if not is_changed and traced.status != "false":
            return None, None
        before, after = (value_of(node, budget, names=names) for node in (expression, carried))
        if before is None or after is None:
            return None, None
        version = judgement.version if judgement else None
        is_whole_claim = claim is not None and version is not None and version.expression is expression
        wording = claim.text if claim and is_whole_claim and not is_changed else display(carried)
        if traced.status == "false":
            stated = version.stated if version and isinstance(version.stated, Figure) else traced.figure
            is_flipped = claim is not None and claim.unsigned and (middle(after) < 0) != (stated.face < 0)
            return _in_own_terms(traced.figure, stated, -after if is_flipped else after), wording
        return _in_proportion(traced.figure, middle(before), after), wording

    def _carried(self, operand: Figure) -> Node:
        traced = self.trace.get(operand.span[1]) if operand.text and operand.text.name == "response" else None
        new = traced and self.new(traced)
        if not traced or not new:
            return operand
        sign = -1 if (operand.face < 0) != (traced.figure.face < 0) else 1
        face = (
            middle(_in_proportion(operand, traced.figure.face, new.face) or 0)
            if magnitude(operand.face) != magnitude(traced.figure.face)
            else sign * new.face
        )
        return operand._replace(
            face=face,
            places=new.places,
            digits=written_like(traced.figure, magnitude(new.face), new.places).lstrip("-−$€£"),
        )


def _in_own_terms(figure: Figure, reading: Figure, true: Value) -> Value:
    """`reading` is the figure as the claim was read, perhaps with no percent sign or under another decimal mark."""
    face = divide(true, reading.scaled(1))
    return (
        face * divide(figure.face, reading.face)
        if reading.face and magnitude(reading.face) != magnitude(figure.face)
        else face
    )


def _in_proportion(figure: Figure, before: Exact, after: Value) -> Value | None:
    """A figure stood for `before`, but for its sign and a power of ten. This is what stands for `after`."""
    if not before or not figure.face:
        return after if before == figure.face else None
    shift = power_of_ten(round(math.log10(size_of(figure.face) / size_of(before))))
    return after * (shift if (figure.face < 0) == (before < 0) else -shift)


def _whole_side(exchange: Exchange, judgement: Judgement) -> Fix | None:
    """A false finding's own correction, or the true value in place of a stated expression such as a fraction."""
    claim, true = judgement.claim, judgement.expected
    stated = exchange.response[slice(*claim.span)]
    if isinstance(claim, Finding):
        return (
            None
            if claim.corrected is None
            else Fix(stated=stated, corrected=claim.corrected, span=claim.span, claim=claim.claim)
        )
    if true is None or not claim.span[1]:
        return None
    return Fix(stated=stated, corrected=value_like(stated, true), span=claim.span, claim=claim.text)


def _is_small(traced: Traced, new: _New, exchange: Exchange) -> bool:
    """A false value that a source also has may be that source's own, and is not ours to alter."""
    figure = traced.figure
    is_contested = traced.status == "false" and next(copies_of(figure, exchange.sources), None) is not None
    return not is_contested and (
        is_near(figure.face, new.true)
        or ((traced.status != "false" or traced.repeats is not None) and is_near(figure.face, new.face))
    )


def _overturns(traced: Traced, new: _New, trace: Trace, exchange: Exchange) -> bool:
    """Whether it passes a figure that its sentence compares it with."""
    reply, figure = exchange.reply, traced.figure
    first, stop = reply.sentence(reply.token_at(figure.span[0]))
    if COMPARES.isdisjoint(reply.words[first:stop]):
        return False
    low, high = sorted((traced.size, size_of(figure.scaled(new.face))))
    start, end = reply.start(first), reply.start(stop)
    return any(
        start < at <= end and other.origin is not traced.origin and low <= other.size <= high
        for at, other in trace.items()
    )
