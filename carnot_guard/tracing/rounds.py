"""The rounds of the search for a figure's formula, from the narrowest to the widest."""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import partial

from carnot_guard.claims import formulas
from carnot_guard.claims.formulas import FORMULAS, Formula, compound_growth
from carnot_guard.lexicon import cues
from carnot_guard.lexicon.numbers import POINTS_PER_WHOLE
from carnot_guard.reading.direction import direction_of
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.roles import looks_like_a_year
from carnot_guard.sources.entries import Entry
from carnot_guard.tracing.labels import Labels
from carnot_guard.tracing.operands import FEW, MANY, SEVERAL, Operands, distinct, operands_of
from carnot_guard.tracing.ratios import changes_of, named_entries, shares_of
from carnot_guard.tracing.search import Candidates, Made, Operand, combined, listed
from carnot_guard.tracing.series import LONGEST_RUN, columns_of, counts_of, named_sums, runs_of

Round = Callable[[], Candidates]
"""It is worked out only if it could tell something."""

_BASIC = (formulas.SUM, formulas.DIFFERENCE, formulas.PRODUCT, formulas.QUOTIENT, formulas.SHARE, formulas.GROWTH)
_GIVE_SHARES = [formula for formula in FORMULAS if formula.gives_percent]
_GIVE_AMOUNTS = [formula for formula in FORMULAS if not formula.gives_percent]
_USUAL_SPANS = {2, 3, 4, 5}
_LONGEST_SPAN = 60


class Ground(IntEnum):
    """How far the reply's words bear a round's calculations out."""

    NONE = 0
    NAMED = 1
    """They name its formulas, and its operands are near at hand."""
    PLAIN = 2
    """They name its formulas, and there is next to no choice of operands."""


class Rounds:
    """For the figure at one place in the trace."""

    def __init__(self, place: int, operands: Operands, labels: Labels) -> None:
        self.place, self.operands = place, operands
        self.figure = figure = operands.reply[place].figure
        reply = labels.reply
        first, stop = reply.sentence(reply.token_at(figure.span[0]))
        self.own_labels = labels.of(figure)
        self.labels = self.own_labels | labels.asked
        self.said = self.labels.union(reply.words[first:stop], labels.asked_words)
        self.is_share = figure.percent or is_in_points(figure)
        self.direction = direction_of(figure)
        around = operands.around(place)
        self.sentence = [other for other in around if reply.start(first) <= other.figure.span[0] < reply.start(stop)]
        self.own = operands_of(self.sentence)[:FEW]
        self.near = distinct(self.own + operands_of(around) + operands.asked)

    def __iter__(self) -> Iterator[tuple[Round, Ground]]:
        operands, own, near = self.operands, self.own, self.near
        fitting = self._formulas()
        named = [formula for formula in fitting if not formula.cues.isdisjoint(self.said)]
        short, long = [f for f in named if len(f.takes) < 3], [f for f in named if len(f.takes) == 3]
        means = not cues.MEAN.isdisjoint(self.said)
        summed = Ground.NAMED if means or not cues.TOTAL.isdisjoint(self.said) else Ground.NONE

        yield self._combined(short, own), Ground.PLAIN if len(own) < 4 else Ground.NAMED
        yield _listed(self._runs(means)), summed
        few = distinct(own + (operands.given if len(operands.given) <= FEW else operands.asked) + near)
        if len(few) > FEW:
            few = own
        else:
            yield self._combined(short, few), Ground.PLAIN if len(few) < 4 else Ground.NAMED
        yield self._combined(long, few), Ground.NAMED
        if operands.sources.are_structured:
            yield _listed(self._ratios()), Ground.NAMED
            yield _listed(named_sums(operands.sources.documents, self.own_labels)), Ground.NAMED
            yield _listed(self._columns(means)), summed
        yield self._combined(short, near[:FEW], len(own) or 2), Ground.NAMED
        usual = [formula for formula in fitting if formula in _BASIC or formula in short]
        yield self._combined(usual, near[:SEVERAL], len(own) or 2), Ground.NONE
        yield self._combined(usual, near[: 2 * SEVERAL]), Ground.NONE
        if len(operands.given) <= FEW:
            yield self._combined([f for f in fitting if f.takes == "aaa"], operands.given), Ground.NONE
        called, beside = operands.called(self.labels)
        if not operands.sources.are_structured:
            yield self._combined(short, distinct(called + beside)[:FEW]), Ground.NAMED
        anchors = distinct(own + called)
        yield self._combined(short, distinct(anchors + beside)[:MANY], len(anchors)), Ground.NONE
        anchors = distinct(near[:FEW] + called)
        yield self._combined(long, anchors, FEW), Ground.NONE
        if not (self.figure.places or self.figure.currency or self.is_share):
            yield _listed(made for document in operands.documents for made in counts_of(document)), Ground.NONE
        yield self._combined(usual, distinct(anchors + operands.given)[: 2 * MANY], len(anchors) or MANY), Ground.NONE

    def changes(self) -> Iterator[Made]:
        """What the named rows changed by, with their signs."""
        for entry in self._entries() if self.direction or not cues.CHANGE.isdisjoint(self.said) else ():
            yield from changes_of(entry, as_percent=self.figure.percent)

    def _combined(self, some: list[Formula], operands: list[Operand], anchors: int | None = None) -> Round:
        return partial(combined, some, operands, len(operands) if anchors is None else anchors, self.direction)

    def _formulas(self) -> list[Formula]:
        if not self.is_share:
            return _GIVE_AMOUNTS
        years = sorted(int(word) for word in self.said if looks_like_a_year(word))
        spans = {years[-1] - years[0]} if len(years) > 1 else _USUAL_SPANS if "cagr" in self.said else set()
        return [*_GIVE_SHARES, *(compound_growth(span) for span in spans if 1 < span < _LONGEST_SPAN)]

    def _entries(self) -> list[Entry]:
        """The entries that its sentence quotes, and those that the words name."""
        sources = [traced.source for traced in self.sentence if traced.status == "quoted" and traced.source]
        quoted = [entry for source in sources if (entry := source.entry)]
        return quoted or named_entries(self.operands.documents, self.labels)

    def _ratios(self) -> Iterator[Made]:
        yield from (made for made in self.changes() if made[0] * self.direction >= 0)
        for entry in self._entries() if self.figure.percent and not self.direction else ():
            yield from shares_of(entry)

    def _columns(self, means: bool) -> Iterator[Made]:
        for document in self.operands.sources.documents[: 2 * SEVERAL]:
            yield from columns_of(document, means=means, money=bool(self.figure.currency))

    def _runs(self, means: bool) -> Iterator[Made]:
        """A total follows its parts or heads them, and may pass over figures of another kind."""
        reply, place, own = self.operands.reply, self.place, self.figure
        for side in (reply[max(place - MANY, 0) : place][::-1], reply[place + 1 : place + MANY]):
            alike = [
                t for t in side if (t.figure.percent, bool(t.figure.currency)) == (own.percent, bool(own.currency))
            ]
            lines = [traced for traced in alike if traced.status != "computed"]
            runs = [alike, *[lines] * (len(lines) < len(alike)), *[side] * (len(alike) < len(side) <= SEVERAL)]
            for run in runs:
                terms = [Operand(traced.size, traced.figure.percent, traced.figure) for traced in run[:LONGEST_RUN]]
                yield from runs_of(terms, means=means)
        given = self.operands.asked or (self.operands.given if len(self.operands.given) <= SEVERAL else [])
        if len(given := [operand for operand in given if operand.percent == own.percent]) > 2:
            yield from runs_of(given, means=means)


def _listed(made: Iterable[Made]) -> Round:
    return partial(listed, made)


def is_in_points(figure: Figure) -> bool:
    return figure.text is not None and figure.text.words[figure.stop] in POINTS_PER_WHOLE
