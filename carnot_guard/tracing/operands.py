"""The figures that a figure with no working may have been made from."""

from collections.abc import Iterable
from operator import attrgetter, itemgetter

from carnot_guard.arithmetic.values import size_of
from carnot_guard.lazy import lazy
from carnot_guard.lexicon.cues import FUNCTION_WORDS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.sources.document import Document, Mention
from carnot_guard.sources.sources import Sources
from carnot_guard.tracing.labels import labels_of
from carnot_guard.tracing.search import Operand, operand_of
from carnot_guard.tracing.traced import Traced

FEW, SEVERAL, MANY = 6, 10, 40
_RECENT_DOCUMENTS = 8
_MOST_AMOUNTS, _MOST_LABELLED, _SHORT = 5_000, 300, 1_000
_MOST_CALLED = 4


class Operands:
    def __init__(self, sources: Sources, reply: list[Traced]) -> None:
        self.sources, self.reply = sources, reply
        self.documents = sources.documents[:_RECENT_DOCUMENTS]

    def around(self, place: int) -> list[Traced]:
        """The reply's other figures, nearest first. A later one counts only if it cannot rest on this one."""
        own, start = self.reply[place], max(place - 3 * SEVERAL, 0)
        independent = "quoted" if self.sources.have_figures else "untraced"
        others = [
            (abs(at - place) + (at > place) / 2, other)
            for at, other in enumerate(self.reply[start : place + 2 * SEVERAL], start)
            if other.size
            and other.size != own.size
            and (at < place or (other.status == independent and not other.repeats))
        ]
        return [other for _, other in sorted(others, key=itemgetter(0))]

    @lazy
    def asked(self) -> list[Operand]:
        """The figures of a short question."""
        question = self.sources.question
        return _in_order(question) if not question.is_long and len(question.amounts) <= 2 * SEVERAL else []

    @lazy
    def given(self) -> list[Operand]:
        """Those of the recent documents."""
        return distinct(operand for document in self.documents for operand in _in_order(document)[: 2 * MANY])

    def called(self, said: frozenset[str]) -> tuple[list[Operand], list[Operand]]:
        """The sources whose labels the words match best, and those in their rows and columns."""
        found = [(m, labels_of(m)) for document in self.documents for m in document.amounts_beside(said)]
        fits = [(len(said & labels), mention) for mention, labels in found + self._labelled]
        fits.sort(key=itemgetter(0), reverse=True)
        best = [mention for fit, mention in fits[:_MOST_CALLED] if fit and fit >= fits[0][0] - 1]
        entries = [entry for mention in best if (entry := mention.entry)]
        beside = [other.mention for entry in entries for other in entry.row]
        beside += [other.mention for entry in entries[:2] for other in entry.column]
        beside += [mention for fit, mention in fits[: 2 * SEVERAL] if fit and not entries]
        return list(map(operand_of, best)), list(map(operand_of, beside[: 2 * MANY]))

    @lazy
    def _labelled(self) -> list[tuple[Mention, frozenset[str]]]:
        amounts = (mention for document in self.documents for mention in document.amounts[-_MOST_LABELLED:])
        return [(mention, labels_of(mention)) for mention in amounts]


def operands_of(reply: list[Traced]) -> list[Operand]:
    """Each figure as the reply gives it. The first few also as their sources do, where those are more exact."""
    stated = [Operand(traced.size, traced.figure.percent, traced.figure) for traced in reply]
    quoted = [(traced.figure, traced.source) for traced in reply[:FEW] if traced.status == "quoted"]
    exact = [operand_of(source) for figure, source in quoted if source and source.face != size_of(figure.face)]
    return stated[:FEW] + exact + stated[FEW:]


def is_a_count(figure: Figure) -> bool:
    """A whole number of something that is not money: 12 seats, 5 months."""
    text, stop = figure.text, figure.stop
    opens_a_range = text is not None and text.kinds.startswith(k.TO + k.NUMBER, stop)  # from 10 to 15 seats
    noun = text.words[stop + 2 * opens_a_range] if text else ""
    is_named = noun.isalpha() and noun not in FUNCTION_WORDS and not noun.startswith(("dollar", "euro", "pound"))
    return is_named and not (figure.currency or figure.places or figure.scale > 1)


def distinct(operands: Iterable[Operand]) -> list[Operand]:
    firsts: dict[float, Operand] = {}
    for operand in operands:
        firsts.setdefault(operand.size, operand)
    return list(firsts.values())


def _in_order(document: Document) -> list[Operand]:
    amounts = document.amounts if len(document.amounts) < _MOST_AMOUNTS else []
    spelled = [mention for mention in document.spelled if mention.face != 1] if len(document.text) < _SHORT else []
    return [operand_of(mention) for mention in sorted([*amounts, *spelled], key=attrgetter("start"))]
