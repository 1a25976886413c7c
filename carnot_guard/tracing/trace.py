"""Builds the trace: first what the claims settle, then what is repeated or quoted, then what a search derives."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from operator import attrgetter

from carnot_guard.arithmetic.tree import Node, figures_in
from carnot_guard.arithmetic.values import middle, size_of
from carnot_guard.claims.claim import Claim
from carnot_guard.exchange import Exchange
from carnot_guard.judging.judgement import Judgement, Status
from carnot_guard.judging.likeness import likeness
from carnot_guard.lexicon.lists import words
from carnot_guard.limits import TRACED_NUMBERS, OutOfWork
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.results import FigureStatus, Span
from carnot_guard.sources.document import Mention
from carnot_guard.tracing.derivations import Derivations
from carnot_guard.tracing.labels import Labels
from carnot_guard.tracing.mix_ups import MixUps
from carnot_guard.tracing.quotes import Quotes
from carnot_guard.tracing.repeats import Results, made_elsewhere
from carnot_guard.tracing.resemblances import nearest_source
from carnot_guard.tracing.rounds import Ground
from carnot_guard.tracing.steps import parts_behind
from carnot_guard.tracing.traced import Misfit, Trace, Traced

CONSTANTS = frozenset({*range(8), 10, 12, 16, 24, 26, 30, 31, 52, 60, 100, 360, 365, 1000, 3600, 5280, 0.5, 0.25, 0.01})
"""What anyone may bring to a calculation: days in a week, cents in a dollar, a count of the things listed."""

_STATUS = attrgetter("status")
_LENGTHS = words("words word sentences")
_EMPHASISED = words("correct right sure certain accurate confident true free safe")
_EXPLAINED = ("some_of_the_terms", "one_more_step")
_APPLIES_A_FACTOR = k.TIMES + k.SLASH + k.CARET
_GRAMMAR = 12
"""Numbers in words up to this, as in "one of the two", seldom report anything."""
_MOST_SEARCHES = 24


def trace_figures(exchange: Exchange, judgements: list[Judgement]) -> Trace:
    trace = _figures_to_trace(exchange, judgements)
    if not trace:
        return trace
    tracer = _Tracer(exchange, trace)
    with suppress(OutOfWork):  # what is not reached stays untraced
        for judgement in judgements:
            tracer.settle(judgement)
        if "untraced" in map(_STATUS, tracer.traced):
            tracer.look_up()
            tracer.derive()
    for end, traced in list(trace.items()):
        if traced.repeats:
            traced.repeats = traced.repeats.origin
            traced.status = traced.repeats.status
        if traced.status == "untraced" and _asserts_nothing(traced):
            del trace[end]
    return trace


def _figures_to_trace(exchange: Exchange, judgements: list[Judgement]) -> Trace:
    """The reply's quantities, and whatever its claims state or work with, though it look like a year."""
    figures = {
        figure.ends_at: figure
        for figure in exchange.figures
        if not figure.digits[0].isalpha() or figure.percent or figure.size > _GRAMMAR
    }
    operands: dict[int, Figure] = {}
    for judgement in judgements[:TRACED_NUMBERS]:
        if not isinstance(claim := judgement.claim, Claim):
            continue
        for figure in figures_in(claim.stated) if judgement.is_settled else ():
            if figure.text:
                figures[figure.ends_at] = figure
        for figure in figures_in(claim.expression) if claim.equation else ():
            if figure.digits[:1].isdigit():
                operands[figure.ends_at] = figure
    figures |= operands
    return {end: Traced(figures[end], figures[end].size, end in operands) for end in sorted(figures)}


def _asserts_nothing(traced: Traced) -> bool:
    """The 100 of a formula says nothing about the world. Nor does "100% sure", or the length of the reply itself."""
    figure, text = traced.figure, traced.figure.text
    assert text
    is_factor = text.kinds[figure.first - 1] in _APPLIES_A_FACTOR or text.words[figure.first - 1] in ("by", "x")
    is_constant = (traced.is_operand or is_factor) and size_of(figure.face) in CONSTANTS and not figure.currency
    is_emphasis = figure.percent and figure.face == 100 and text.words[figure.stop] in _EMPHASISED
    return is_constant or is_emphasis or text.words[figure.stop] in _LENGTHS


class _Tracer:
    def __init__(self, exchange: Exchange, trace: Trace) -> None:
        self.exchange, self.trace, self.traced = exchange, trace, list(trace.values())
        self.labels, self.quotes = Labels(exchange), Quotes(exchange.sources)

    def settle(self, judgement: Judgement) -> None:
        version = judgement.version
        if version and not isinstance(version.stated, Figure):
            links, wrong = parts_behind(judgement, self.exchange.budget) if judgement.is_settled else ([], None)
            for figure, part in links:
                self._link(figure, part, "computed")
            if wrong and (traced := self._link(*wrong, "false")):
                traced.judgement = judgement
            return
        end = version.stated.ends_at if version and isinstance(version.stated, Figure) else judgement.claim.span[1]
        if traced := self.trace.get(end):
            traced.judgement, traced.expression = judgement, version and version.expression
            is_true = judgement.status is Status.HOLDS or judgement.because in _EXPLAINED
            traced.status = "computed" if is_true else "false" if judgement.status is Status.FALSE else "untraced"

    def _link(self, figure: Figure, part: Node, status: FigureStatus) -> Traced | None:
        traced = self.trace.get(figure.ends_at)
        if traced and isinstance(part, Figure) and status == "computed":
            traced.repeats = self.trace.get(part.ends_at) if part.text is figure.text else None
        elif traced:
            traced.status, traced.expression = status, part
        return traced

    def look_up(self) -> None:
        results = Results(self.labels)
        mix_ups = MixUps(self.exchange.sources, self.labels, self.traced)
        for traced in self.traced:
            if traced.status == "untraced" and not traced.repeats:
                copies = self.quotes.copies_of(traced.figure)
                traced.repeats = results.repeated_by(traced, copies)
                if not traced.repeats:
                    self._quote(traced, copies, mix_ups)
            results.add(traced)

    def _quote(self, traced: Traced, copies: list[Mention], mix_ups: MixUps) -> None:
        source = copies[0] if copies else self.quotes.restated_by(traced.figure)
        if source is None:
            return
        if not copies and source.face == size_of(traced.figure.face):
            copies = [source]  # written with other separators
        if found := mix_ups.of(traced, copies):
            traced.source, traced.misfit, traced.shared_labels = found.entry.mention, "other_record", len(found.labels)
        elif traced.figure.percent and self.quotes.contradicts(traced.figure, copies):
            traced.source, traced.misfit = source, "direction"
        else:
            traced.status, traced.source, traced.expression = "quoted", source, None

    def derive(self) -> None:
        places = [
            at
            for at, traced in enumerate(self.traced)
            if traced.status == "untraced" and traced.size and not traced.repeats and not _asserts_nothing(traced)
        ]
        if not places:
            return
        derivations = Derivations(self.exchange, self.labels, self.traced)
        # With no sources, the lines of a total are the reply's own premises, and are not made from each other.
        premises = set() if self.exchange.sources.have_figures else _leaves(t for t in self.traced if t.judgement)
        for place in islice((at for at in places if self.traced[at].figure.span not in premises), _MOST_SEARCHES):
            traced = self.traced[place]
            traced.repeats = made_elsewhere(self.traced, place)
            if not traced.repeats:
                self._search(traced, place, derivations)

    def _is_rescaled(self, figure: Figure) -> bool:
        """A source has its very digits, in millions where it says billions. No chance formula should clear that."""
        is_telling = figure.scale > 1 and len(figure.unpadded) > 2
        return is_telling and any(self.exchange.sources.exactly(figure.digits, size_of(figure.face)))

    def _search(self, traced: Traced, place: int, derivations: Derivations) -> None:
        status = traced.judgement and traced.judgement.status
        is_contested = traced.misfit is not None or status is Status.MISSED
        needs_ground = is_contested or not self.exchange.sources.have_figures or self._is_rescaled(traced.figure)
        derivation = derivations.of(place, Ground.NAMED if needs_ground else Ground.NONE)
        if derivation.expression and not derivation.misfit:
            traced.status, traced.expression, traced.is_derived = "computed", derivation.expression, True
            traced.judgement = traced.misfit = traced.source = None
        elif traced.judgement and status is Status.MISSED:
            traced.misfit = _misfit_of(traced.figure, traced.judgement)
        elif not is_contested and status is not Status.LEFT_ALONE:
            traced.expression, traced.misfit, traced.rivals, traced.fits_by_chance, traced.misses_plainly = derivation
            nearest = nearest_source(traced.figure, self.exchange.sources, self.labels, self.traced)
            if nearest and not traced.misses_plainly and nearest.is_more_telling_than(traced.misfit):
                traced.source, traced.misfit, traced.shared_labels, traced.rivals = nearest
                traced.expression = None


def _leaves(results: Iterable[Traced]) -> set[Span]:
    return {figure.span for traced in results if traced.expression for figure in figures_in(traced.expression)}


def _misfit_of(figure: Figure, judgement: Judgement) -> Misfit:
    true = size_of(middle(judgement.expected or 0)) / size_of(figure.scaled(1))
    return likeness(size_of(figure.face), figure.places or 0, true) or "far"
