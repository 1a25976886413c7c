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
from carnot_guard.lexicon.cues import COMPARES, HEDGES
from carnot_guard.reading.figure import Figure
from carnot_guard.results import Fix
from carnot_guard.tracing.quotes import Quotes
from carnot_guard.tracing.traced import Trace, Traced

_ROUGHLY = HEDGES | {"close", "closely", "rounding"}


class Recomputed(NamedTuple):
    fixes: list[Fix]
    is_whole: bool
    """Every false claim is dealt with."""
    is_near: bool


class _Change(NamedTuple):
    face: Exact
    places: int
    true: Value
    """The face before it was rounded."""
    claim: str | None


def recompute(exchange: Exchange, judgements: list[Judgement], trace: Trace) -> Recomputed:
    sheet = _Sheet(exchange, trace)
    changes = {traced: change for traced in trace.values() if (change := sheet.change_of(traced))}
    in_sheet = {id(traced.judgement) for traced in trace.values() if traced.expression is not None}
    others = [each for each in judgements if each.status is Status.FALSE and id(each) not in in_sheet]
    replaced = [fix for judgement in others if (fix := _replaced_whole(exchange, judgement))]
    fixes = [
        fix
        for fix in (_fix(traced.figure, change) for traced, change in changes.items())
        if not any(other.span[0] < fix.span[1] and fix.span[0] < other.span[1] for other in replaced)
    ]
    is_near = not others and all(_is_safe(traced, change, trace, exchange) for traced, change in changes.items())
    return Recomputed(sorted(fixes + replaced, key=lambda fix: fix.span), len(replaced) == len(others), is_near)


def _fix(figure: Figure, change: _Change) -> Fix:
    corrected = written_like(figure, change.face, change.places)
    return Fix(stated=figure.written, corrected=corrected, span=figure.span, claim=change.claim)


class _Sheet:
    def __init__(self, exchange: Exchange, trace: Trace) -> None:
        self.budget, self.trace = exchange.budget, trace
        self._known: dict[Traced, _Change | None] = {}

    def change_of(self, traced: Traced) -> _Change | None:
        """The figure's new value, or None if it stays."""
        if traced not in self._known:
            self._known[traced] = None  # a figure cannot depend on itself
            true, claim = self._repeated(traced, traced.repeats) if traced.repeats else self._calculated(traced)
            if true is not None and (rounded := rounded_like(traced.figure, true))[0] != traced.figure.face:
                self._known[traced] = _Change(*rounded, true, claim)
        return self._known[traced]

    def _repeated(self, traced: Traced, origin: Traced) -> tuple[Value | None, None]:
        if (change := self.change_of(origin)) is None:
            return None, None
        after = change.face if traced.figure.places == origin.figure.places else change.true
        return _in_proportion(traced.figure, origin.figure.face, after), None

    def _calculated(self, traced: Traced) -> tuple[Value | None, str | None]:
        """Its new face, and the calculation that gives it."""
        expression, judgement = traced.expression, traced.judgement
        if expression is None or traced.status not in ("computed", "false"):
            return None, None
        carried = with_figures(expression, self._carried)
        is_changed = figures_in(carried) != figures_in(expression)
        if not is_changed and traced.status != "false":
            return None, None
        claim = judgement.claim if judgement and isinstance(judgement.claim, Claim) else None
        before, after = (
            value_of(n, self.budget, names=claim.names if claim else NO_NAMES) for n in (expression, carried)
        )
        if before is None or after is None:
            return None, None
        reading = judgement.version.stated if judgement and judgement.version else None
        if traced.status == "computed":
            return _in_proportion(traced.figure, middle(before), after), display(carried)
        if claim is None or not isinstance(reading, Figure):
            return divide(after, traced.figure.scaled(1)), display(carried)
        is_flipped = claim.unsigned and (middle(after) < 0) != (reading.face < 0)
        face = _in_own_terms(traced.figure, reading, -after if is_flipped else after)
        return face, display(carried) if is_changed else claim.text

    def _carried(self, operand: Figure) -> Node:
        traced = self.trace.get(operand.span[1]) if operand.text and operand.text.name == "response" else None
        change = traced and self.change_of(traced)
        if not traced or not change:
            return operand
        face = middle(_in_proportion(operand, traced.figure.face, change.face) or 0)
        digits = written_like(traced.figure, magnitude(change.face), change.places).lstrip("-−$€£")
        return operand._replace(face=face, places=change.places, digits=digits)


def _in_own_terms(figure: Figure, reading: Figure, true: Value) -> Value:
    """`reading` is the figure as its claim was read: perhaps with no percent sign, or under another decimal mark."""
    face = divide(true, reading.scaled(1))
    return face * divide(figure.face, reading.face) if reading.face else face


def _in_proportion(figure: Figure, before: Exact, after: Value) -> Value | None:
    """A figure stood for `before`, but for its sign and a power of ten. This is what stands for `after`."""
    if not size_of(before) or not size_of(figure.face):
        return after if before == figure.face else None
    shift = power_of_ten(round(math.log10(size_of(figure.face) / size_of(before))))
    return after * (shift if (figure.face < 0) == (before < 0) else -shift)


def _replaced_whole(exchange: Exchange, judgement: Judgement) -> Fix | None:
    """A false finding's own correction, or the true value in place of a stated expression such as a fraction."""
    claim = judgement.claim
    stated = exchange.response[slice(*claim.span)]
    if isinstance(claim, Finding):
        corrected, wording = claim.corrected, claim.claim
    else:
        corrected, wording = None if judgement.expected is None else value_like(stated, judgement.expected), claim.text
    return None if corrected is None else Fix(stated=stated, corrected=corrected, span=claim.span, claim=wording)


def _is_safe(traced: Traced, change: _Change, trace: Trace, exchange: Exchange) -> bool:
    """Whether the change is a near slip's, and leaves true whatever its sentence compares the figure with."""
    reply, figure = exchange.reply, traced.figure
    if not (is_near(figure.face, change.true) or is_near(figure.face, change.face)):
        return False
    first, stop = reply.sentence(reply.token_at(figure.span[0]))
    said = frozenset(reply.words[first:stop])
    if said.isdisjoint(COMPARES) or not said.isdisjoint(_ROUGHLY):
        return True
    low, high = sorted((traced.size, size_of(figure.scaled(change.face))))
    start, end = reply.start(first), reply.start(stop)
    beside = (other for at, other in trace.items() if start < at <= end and other.origin is not traced.origin)
    is_compared_with_a_source = bool(Quotes(exchange.sources).copies_of(figure))
    return not is_compared_with_a_source and not any(low <= other.size <= high for other in beside)
