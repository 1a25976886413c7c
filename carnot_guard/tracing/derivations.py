"""Accounts for a figure that is stated with no working, by a search that starts narrow and widens.

The figures of its own sentence are tried first, then the rest of the reply, then the sources that its words name.
Each round uses up some of the chance that we allow for explaining a wrong figure by accident, so a short figure is
searched for only nearby, and a long one everywhere.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from carnot_guard.arithmetic.tree import Node, figures_in
from carnot_guard.arithmetic.values import size_of
from carnot_guard.claims.formulas import (
    DIFFERENCE,
    FORMULAS,
    GROWTH,
    PERCENT_OF,
    POINTS,
    PRODUCT,
    QUOTIENT,
    SHARE,
    SUM,
    Formula,
    compound_growth,
)
from carnot_guard.exchange import Exchange
from carnot_guard.judging.likeness import likeness
from carnot_guard.lazy import lazy
from carnot_guard.lexicon import cues
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.roles import looks_like_a_year
from carnot_guard.sources.document import Document, Mention
from carnot_guard.tracing.labels import Labels, labels_of
from carnot_guard.tracing.quotes import window_of
from carnot_guard.tracing.search import Candidates, Operand, combined, listed
from carnot_guard.tracing.series import Made, columns_of, counts_of, named_sums, operand_of, runs_of
from carnot_guard.tracing.traced import Misfit, Traced

_CHANCE, _CHANCE_IF_NAMED = 0.05, 0.15
_BASIC = (SUM, DIFFERENCE, PRODUCT, QUOTIENT, SHARE, GROWTH, POINTS, PERCENT_OF)
_NEAREST, _FEW, _NAMED, _WIDEST = 10, 6, 4, 40
_RECENT_DOCUMENTS = 8
_MOST_AMOUNTS, _SHORT = 5_000, 1_000
_POINTS = {"points": 100, "point": 100, "pp": 100, "pts": 100, "percentage": 100, "bps": 10_000, "basis": 10_000}


class Derivation(NamedTuple):
    expression: Node | None = None
    misfit: Misfit | None = None
    """None if the expression gives the figure. Otherwise it is the likeliest miss."""
    rivals: int = 0
    fits_by_chance: bool = False


class Derivations:
    def __init__(self, exchange: Exchange, labels: Labels, traced: list[Traced]) -> None:
        self.exchange, self.labels, self.traced, self.reply = exchange, labels, traced, exchange.reply
        self._series: dict[bool, Candidates] = {}

    def of(self, place: int, *, only_named: bool = False) -> Derivation:
        """How the figure at a place in the trace may have been made."""
        figure = self.traced[place].figure
        low, high = window_of(figure)
        factors, spent, fits, miss = _factors(figure, self.exchange), 0.0, False, Derivation()
        for candidates, is_named in self._rounds(place):
            if only_named and not is_named:
                break
            self.exchange.budget.spend(30 + len(candidates.values) // 20)
            for factor in factors if len(candidates.values) else ():
                hits, chance = candidates.match(low * factor, high * factor)
                for expression in map(candidates.build, hits):
                    if not self._only_garbles(figure, expression, is_named=is_named):
                        if chance <= _CHANCE_IF_NAMED if is_named else spent + chance <= _CHANCE:
                            return Derivation(expression)
                        fits = True
                spent += chance if spent + chance <= _CHANCE and not is_named else 0
            if is_named and miss.expression is None:
                miss = _nearest_miss(figure, candidates, factors)
        return miss._replace(fits_by_chance=fits)

    def _only_garbles(self, figure: Figure, expression: Node, *, is_named: bool) -> bool:
        """A slip in copying a figure is always one small step from it, so such a step explains nothing.

        It is another matter where the words call for the step, and the reply or a short question shows the figure.
        """
        face, places = size_of(figure.face), figure.places or 0
        for operand in figures_in(expression):
            is_shown = is_named and (operand.text is self.reply or len(self._recent) <= _FEW)
            is_like = likeness(face, places, size_of(operand.face)) not in (None, "near")
            if is_like and not is_shown and len(operand.significant) > 2:
                return True
        return False

    def _rounds(self, place: int) -> Iterator[tuple[Candidates, bool]]:
        """Each set of candidates, and whether the reply's words name both its operands and its formulas."""
        figure, documents = self.traced[place].figure, self.exchange.sources.documents
        first, stop = self.reply.sentence(self.reply.token_at(figure.span[0]))
        labels = self.labels.of(figure)
        said = frozenset(self.reply.words[first:stop]) | self.labels.asked | labels
        fitting = [f for f in self._formulas(said) if f.gives_percent == (figure.percent or _in_points(figure) > 0)]
        named = [formula for formula in fitting if not formula.cues.isdisjoint(said)]
        named_simple = [formula for formula in named if len(formula.takes) < 3]
        simple = [formula for formula in fitting if formula in _BASIC or formula in named_simple]
        start, end = self.reply.start(first), self.reply.start(stop)
        around = self._around(place)
        own = _operands([other for other in around if start <= other.figure.span[0] < end])[:_FEW]
        near = _distinct(own + _operands(around) + self._asked)
        means = not cues.MEAN.isdisjoint(said)
        is_summed = means or not cues.TOTAL.isdisjoint(said)

        yield combined(named, own, len(own)), True
        yield listed(list(self._runs(place, means=means))), is_summed
        if len(few := _distinct(own + self._few_given + near)) <= _FEW:
            yield combined(named, few, len(few)), True
        yield listed(list(named_sums(documents, labels))), True
        yield combined(named_simple, near[:_FEW], len(own) or 2), True
        yield self._source_series(means=means), is_summed
        yield combined(simple, near[:_NEAREST], len(own) or 2), False
        yield combined(simple, near[: 2 * _NEAREST], 2 * _NEAREST), False
        called, beside = self._called_for(labels | self.labels.asked)
        anchors = _distinct(own + called)
        yield combined(named_simple, _distinct(anchors + beside)[:_WIDEST], len(anchors)), False
        yield combined([f for f in named if len(f.takes) == 3], _distinct(near[:_FEW] + called), _FEW), False
        if not (figure.places or figure.currency or figure.percent):
            yield listed(self._counts), False
        anchors = _distinct(near[:_FEW] + called)
        yield combined(simple, _distinct(anchors + self._recent)[: 2 * _WIDEST], len(anchors) or _WIDEST), False

    def _formulas(self, said: frozenset[str]) -> list[Formula]:
        years = sorted(int(word) for word in said if looks_like_a_year(word))
        spans = {years[-1] - years[0]} if len(years) > 1 else {2, 3, 4, 5} if "cagr" in said else set()
        return [*FORMULAS, *(compound_growth(span) for span in spans if 1 < span < 60)]

    def _around(self, place: int) -> list[Traced]:
        """The reply's other figures, nearest first. One that comes later counts only if it is accounted for."""
        own, start = self.traced[place], max(place - 3 * _NEAREST, 0)
        others = [
            (abs(at - place) + (at > place) / 2, other)
            for at, other in enumerate(self.traced[start : place + 2 * _NEAREST], start)
            if other.size != own.size
            and (at < place or other.is_accounted_for or not self.exchange.sources.have_figures)
        ]
        return [other for _, other in sorted(others, key=lambda pair: pair[0])]

    def _runs(self, place: int, *, means: bool) -> Iterator[Made]:
        """A total follows its parts or heads them, and may pass over figures of another kind."""
        own = self.traced[place].figure
        for side in (self.traced[max(place - 40, 0) : place][::-1], self.traced[place + 1 : place + 40]):
            alike = [
                t for t in side if t.figure.percent == own.percent and bool(t.figure.currency) == bool(own.currency)
            ]
            lines = [t for t in alike if t.status != "computed"]
            for some in (alike, *[lines] * (len(lines) < len(alike)), *[side] * (len(alike) < len(side) <= 8)):
                yield from runs_of([Operand(t.size, t.figure.percent, t.figure) for t in some], means=means)
        if len(self._asked) > 2:
            yield from runs_of([operand for operand in self._asked if operand.percent == own.percent], means=means)

    @lazy
    def _asked(self) -> list[Operand]:
        """The figures of a short question."""
        question = self.exchange.sources.question
        return _in_order(question) if len(question.amounts) <= 2 * _NEAREST else []

    @lazy
    def _recent(self) -> list[Operand]:
        documents = self.exchange.sources.documents[:_RECENT_DOCUMENTS]
        return _distinct([operand for document in documents for operand in _in_order(document)[: 2 * _WIDEST]])

    @lazy
    def _few_given(self) -> list[Operand]:
        return self._recent if len(self._recent) <= _FEW else self._asked

    @lazy
    def _counts(self) -> list[Made]:
        return [
            made for document in self.exchange.sources.documents[:_RECENT_DOCUMENTS] for made in counts_of(document)
        ]

    def _source_series(self, *, means: bool) -> Candidates:
        if means not in self._series:
            documents = self.exchange.sources.documents[: 2 * _RECENT_DOCUMENTS]
            self._series[means] = listed([made for document in documents for made in columns_of(document, means=means)])
        return self._series[means]

    def _called_for(self, said: frozenset[str]) -> tuple[list[Operand], list[Operand]]:
        """The sources whose labels the words match best, and those in their rows and columns."""
        scored = sorted(
            ((len(said & labels), mention) for mention, labels in self._labelled), key=lambda pair: -pair[0]
        )
        best = [mention for score, mention in scored[:_NAMED] if score and score >= scored[0][0] - 1]
        entries = [entry for mention in best if (entry := mention.document.entries.get(mention.start))]
        beside = [other.mention for entry in entries for other in entry.row]
        beside += [other.mention for entry in entries[:2] for other in entry.column]
        beside += [mention for score, mention in scored[: 2 * _NEAREST] if score and not entries]
        return list(map(operand_of, best)), list(map(operand_of, beside))

    @lazy
    def _labelled(self) -> list[tuple[Mention, frozenset[str]]]:
        mentions = [
            m for document in self.exchange.sources.documents[:_RECENT_DOCUMENTS] for m in document.amounts[-300:]
        ]
        self.exchange.budget.allow(len(mentions))
        return [(mention, labels_of(mention)) for mention in mentions]


def _in_order(document: Document) -> list[Operand]:
    amounts = document.amounts if len(document.amounts) < _MOST_AMOUNTS else []
    spelled = [mention for mention in document.spelled if mention.face > 1] if len(document.text) < _SHORT else []
    return [operand_of(mention) for mention in sorted([*amounts, *spelled], key=attrgetter("start"))]


def _operands(traced: list[Traced]) -> list[Operand]:
    """Each figure as the reply gives it, and as its source does where that is more exact."""
    stated = [Operand(other.size, other.figure.percent, other.figure) for other in traced if other.size]
    exact = [operand_of(other.source) for other in traced if other.status == "quoted" and other.source]
    return (
        stated[:_FEW]
        + [operand for operand in exact[:_FEW] if operand.size not in {each.size for each in stated}]
        + stated[_FEW:]
    )


def _distinct(operands: list[Operand]) -> list[Operand]:
    firsts: dict[float, Operand] = {}
    for operand in operands:
        firsts.setdefault(operand.size, operand)
    return list(firsts.values())


def _in_points(figure: Figure) -> int:
    """How many of the figure's unit make a whole, if it counts percentage or basis points."""
    return _POINTS.get(figure.text.words[figure.stop], 0) if figure.text else 0


def _factors(figure: Figure, exchange: Exchange) -> list[float]:
    """What its value is multiplied by in the terms of its operands, which may be in thousands or in cents."""
    if not figure.percent and (points := _in_points(figure)):
        return [1 / points]
    if figure.scale > 1:
        return [1, 1 / figure.scale, 1000 / figure.scale]
    is_in_cents = figure.currency and any(
        word in result.lower for result in exchange.sources.results for word in ("cent", "amount")
    )
    return [1, 100] if is_in_cents else [1]


def _nearest_miss(figure: Figure, candidates: Candidates, factors: list[float]) -> Derivation:
    face, per_unit = size_of(figure.face), size_of(figure.scaled(1))
    misses = [
        (kind == "near", abs(true - face), at, kind)
        for factor in factors
        for at in np.flatnonzero(
            (candidates.values > face * per_unit * factor / 11) & (candidates.values < face * per_unit * factor * 11)
        )[:60].tolist()
        if (kind := likeness(face, figure.places or 0, true := float(candidates.values[at]) / per_unit / factor))
    ]
    if not misses:
        return Derivation()
    *_, at, kind = min(misses)
    return Derivation(candidates.build(at), kind, len({round(miss[1], 6) for miss in misses if miss[3] == kind}) - 1)
