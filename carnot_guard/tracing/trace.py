"""Builds the trace: first what the claims settle, then what is repeated or quoted, then what a search derives."""

from collections import Counter
from contextlib import suppress
from itertools import islice

from carnot_guard.arithmetic.tree import Node, figures_in
from carnot_guard.arithmetic.values import middle, size_of
from carnot_guard.claims.claim import Claim
from carnot_guard.exchange import Exchange
from carnot_guard.judging.judgement import Judgement, Status
from carnot_guard.judging.likeness import likeness
from carnot_guard.limits import OutOfWork
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.results import FigureStatus
from carnot_guard.sources.document import Mention
from carnot_guard.tracing.derivations import Derivations
from carnot_guard.tracing.labels import Labels, labels_of
from carnot_guard.tracing.mix_ups import MixUps
from carnot_guard.tracing.quotes import copies_of, resemblances_of, restatements_of, window_of
from carnot_guard.tracing.steps import parts_behind
from carnot_guard.tracing.traced import Misfit, Trace, Traced

CONSTANTS = frozenset({*range(8), 10, 12, 16, 24, 26, 30, 31, 52, 60, 100, 360, 365, 1000, 3600, 5280, 0.5, 0.25, 0.01})
"""What anyone may bring to a calculation: days in a week, cents in a dollar, a count of the things listed."""

_LENGTHS = frozenset({"words", "word", "sentences"})
_EXPLAINED = ("some_of_the_terms", "one_more_step")
_MOST_FIGURES, _MOST_SEARCHES, _MOST_COPIES = 5_000, 24, 12
_LOOKBACK = 60


def trace_figures(exchange: Exchange, judgements: list[Judgement]) -> Trace:
    tracer = _Tracer(exchange, judgements)
    with suppress(OutOfWork):  # what is not reached stays untraced
        tracer.run()
    return {end: traced for end, traced in tracer.trace.items() if not _is_a_constant(traced)}


def _is_asserted(figure: Figure) -> bool:
    """Small numbers in words, as in "one of the two", are mostly grammar."""
    return not figure.digits[0].isalpha() or figure.percent or size_of(figure.value) > 12


def _is_a_constant(traced: Traced) -> bool:
    """Whether it asserts nothing about the world: the 100 of a formula, or the length of the reply itself."""
    figure, text = traced.figure, traced.figure.text
    if traced.status != "untraced" or text is None:
        return False
    is_factor = text.kinds[figure.first - 1] in k.TIMES + k.SLASH + k.CARET or text.words[figure.first - 1] in (
        "by",
        "x",
    )
    is_constant = (traced.is_operand or is_factor) and size_of(figure.face) in CONSTANTS and not figure.currency
    return is_constant or text.words[figure.stop] in _LENGTHS


class _Tracer:
    def __init__(self, exchange: Exchange, judgements: list[Judgement]) -> None:
        self.exchange, self.sources, self.judgements = exchange, exchange.sources, judgements
        figures = {figure.span[1]: figure for figure in exchange.figures[:_MOST_FIGURES] if _is_asserted(figure)}
        operands: set[int] = set()
        for judgement in judgements:
            if isinstance(claim := judgement.claim, Claim) and judgement.version:
                figures.update((f.span[1], f) for f in figures_in(claim.stated) if f.text and judgement.is_settled)
                for figure in figures_in(claim.expression) if claim.equation else ():
                    if figure.text and figure.digits[:1].isdigit():
                        operands.add(end := figure.span[1])
                        figures[end] = figure
        self.trace = {
            end: Traced(figures[end], size_of(figures[end].value), is_operand=end in operands)
            for end in sorted(figures)
        }
        self.traced = list(self.trace.values())
        self.labels = Labels(exchange)
        self.mix_ups = MixUps(self.sources, self.labels, {size_of(traced.figure.face) for traced in self.traced})
        self.results: dict[float, Traced] = {}
        """The latest figure of each size that the reply made itself."""
        self.quotes: dict[tuple[float, str], Traced] = {}
        self.uses = Counter[float]()

    def run(self) -> None:
        for judgement in self.judgements:
            self._settle(judgement)
        for traced in self.traced:
            if traced.status == "untraced":
                self._look_up(traced)
            if traced.status != "quoted" and not traced.repeats:
                self.results[traced.size] = traced
        derivations = Derivations(self.exchange, self.labels, self.traced)
        unsettled = (
            at for at, t in enumerate(self.traced) if t.status == "untraced" and not (t.repeats or _is_a_constant(t))
        )
        for place in islice(unsettled, _MOST_SEARCHES):
            self._derive(place, derivations)
        for traced in self.traced:
            if traced.repeats:
                traced.repeats = traced.repeats.origin
                traced.status = traced.repeats.status

    def _settle(self, judgement: Judgement) -> None:
        claim, version = judgement.claim, judgement.version
        is_true = judgement.status is Status.HOLDS or judgement.because in _EXPLAINED
        if version is None or isinstance(version.stated, Figure):
            if traced := self.trace.get(
                (version.stated.span if version and isinstance(version.stated, Figure) else claim.span)[1]
            ):
                traced.judgement, traced.expression = judgement, version and version.expression
                traced.status = "computed" if is_true else "false" if judgement.status is Status.FALSE else "untraced"
        elif judgement.is_settled:
            links, wrong = parts_behind(judgement, self.exchange.budget)
            for figure, part in links:
                self._link(figure, part, "computed")
            if wrong and (traced := self._link(*wrong, "false")):
                traced.judgement = judgement

    def _link(self, figure: Figure, part: Node, status: FigureStatus) -> Traced | None:
        traced = self.trace.get(figure.span[1])
        if traced and isinstance(part, Figure) and status == "computed":
            traced.repeats = self.trace.get(part.span[1]) if part.text is figure.text else None
        elif traced:
            traced.status, traced.expression = status, part
        return traced

    def _look_up(self, traced: Traced) -> None:
        if traced.repeats:
            return
        figure, result = traced.figure, self.results.get(traced.size)
        key = (traced.size, figure.digits)
        known = self.quotes.get(key)
        source = known.source if known else next(copies_of(figure, self.sources), None)
        if result and (source is None or self._means_the_result(traced, result)):
            traced.repeats = result
        elif source := source or self._restated(traced):
            traced.status, traced.source = "quoted", source
            self.quotes[key] = traced
            self.uses[traced.size] += traced.is_operand
            self._check_labels(traced)

    def _restated(self, traced: Traced) -> Mention | None:
        """A figure that rounds one of the reply's own results is that result, whatever source it also resembles."""
        if self.results:
            low, high = window_of(traced.figure)
            for result in islice(reversed(self.results.values()), _LOOKBACK):
                if result.status != "untraced" and _restates(traced.figure, low, high, result):
                    traced.repeats = result
                    return None
        return next(restatements_of(traced.figure, self.sources), None)

    def _means_the_result(self, traced: Traced, result: Traced) -> bool:
        """Of a source and an equal result, its unit tells which is meant, or else whether the source is spent."""
        own, made = traced.figure, result.figure
        if (
            result.status == "untraced"
            or own.percent != made.percent
            or (made.currency and not own.currency and not traced.is_operand)
        ):
            return False
        if own.currency and not made.currency and made.unit:
            return False
        return not traced.is_operand or self.uses[traced.size] > 0 or bool(own.unit and own.unit[:1] == made.unit[:1])

    def _check_labels(self, traced: Traced) -> None:
        figure = traced.figure
        if traced.is_operand or len(figure.significant) < 3 or not self.sources.are_structured:
            return
        copies = list(islice(copies_of(figure, self.sources), _MOST_COPIES + 1))
        if 0 < len(copies) <= _MOST_COPIES and (found := self.mix_ups.of(figure, copies)):
            traced.status, traced.source, traced.misfit = "untraced", found.entry.mention, "other_record"
            traced.shared_labels = len(found.labels)
            del self.quotes[traced.size, figure.digits]

    def _derive(self, place: int, derivations: Derivations) -> None:
        traced = self.traced[place]
        low, high = window_of(traced.figure)
        others = self.traced[place + 1 : place + 4 * _LOOKBACK] + self.traced[max(place - _LOOKBACK, 0) : place]
        made = (other for other in others if other.status in ("computed", "false") and not other.repeats)
        if result := next((other for other in made if _restates(traced.figure, low, high, other)), None):
            traced.repeats = result  # as in a headline, whose working follows
            return
        derivation = derivations.of(place, only_named=traced.misfit is not None) if traced.size else None
        is_missed = traced.judgement is not None and traced.judgement.status is Status.MISSED
        if derivation and derivation.expression and not derivation.misfit:
            traced.status, traced.expression, traced.judgement = "computed", derivation.expression, None
            traced.is_derived, traced.misfit, traced.source = True, None, None
        elif traced.misfit:
            return
        elif is_missed:
            traced.misfit = _misfit_of(traced)
        elif derivation:
            traced.expression, traced.misfit, traced.rivals, traced.fits_by_chance = derivation
            self._find_nearest_source(traced)

    def _find_nearest_source(self, traced: Traced) -> None:
        said, quoted = (
            self.labels.of(traced.figure),
            {other.source.face for other in self.quotes.values() if other.source},
        )
        found = resemblances_of(traced.figure, self.sources)[:_LOOKBACK]
        scored = [(len(said & labels_of(mention)), kind, mention) for kind, mention in found]
        if not scored:
            return
        shared, kind, mention = max(
            scored, key=lambda each: (each[0] - 3 * (each[1] == "near") - (each[2].face in quoted), each[1] == "swap")
        )
        if traced.misfit is None or (kind != "near" and (shared > 1 or traced.misfit == "near")):
            traced.source, traced.expression, traced.misfit, traced.shared_labels = mention, None, kind, shared
            traced.rivals = len({other.face for _, like, other in scored if like == kind}) - 1


def _restates(figure: Figure, low: float, high: float, result: Traced) -> bool:
    """Whether a figure is a result again: rounded, with its scale word added or dropped, or as a percentage."""
    other, size = result.figure, result.size
    if figure.percent != other.percent:
        size, share = (size_of(other.face), 100) if figure.percent else (result.size, 0.01)
        return low <= result.size <= high or low <= size / share <= high
    if figure.scale != other.scale and 1 in (figure.scale, other.scale):
        return any(
            low <= each <= high
            for each in (size, size_of(other.face) * figure.scale, size_of(other.face) * figure.scale / 1000)
        )
    return low <= size <= high and (
        len(figure.significant) > 1 or size == size_of(figure.value) or figure.places != 0 or size % 1 > 0
    )


def _misfit_of(traced: Traced) -> Misfit:
    judgement, figure = traced.judgement, traced.figure
    assert judgement and judgement.expected is not None
    true = size_of(middle(judgement.expected)) / size_of(figure.scaled(1))
    return likeness(size_of(figure.face), figure.places or 0, true) or "far"
