"""Tells a figure that says one of the reply's own results again from an equal number that means something else."""

from itertools import islice

from carnot_guard.arithmetic.values import size_of
from carnot_guard.lexicon.cues import FUNCTION_WORDS
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.units import NAMES
from carnot_guard.reading.figure import Figure
from carnot_guard.sources.document import Mention
from carnot_guard.tracing.labels import Labels, labels_of
from carnot_guard.tracing.quotes import window_of
from carnot_guard.tracing.traced import Traced

_ATTRIBUTES = words("stated states statement statement's claim claims claimed given reported document according says")
_OWN_WORK = words("calculated computed our my actual")
_LOOKBACK, _LOOKAHEAD = 60, 240
_ATTRIBUTION_REACH = 8


class Results:
    """The figures that the reply has made itself, as far as it has been read."""

    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self._latest: dict[float, Traced] = {}
        self._spent: set[Traced] = set()
        self._quoted_operands = set[float]()

    def add(self, traced: Traced) -> None:
        if traced.repeats:
            if traced.is_operand:
                self._spent.add(traced.repeats.origin)
        elif traced.status != "quoted":
            self._latest[traced.size] = traced
        elif traced.is_operand:
            self._quoted_operands.add(traced.size)

    def repeated_by(self, traced: Traced, copies: list[Mention]) -> Traced | None:
        result = self._latest.get(traced.size)
        if result and _count_unlike_things(traced.figure, result.figure):
            return None
        if copies:
            is_meant = result and self._means_the_result(traced, result)
            return result if result and is_meant and not self._names_the_source(traced, result, copies[0]) else None
        if result or not self._latest:
            return result
        recent = islice(reversed(self._latest.values()), _LOOKBACK)
        return _first_restated(traced.figure, [other for other in recent if other.status != "untraced"])

    def _names_the_source(self, traced: Traced, result: Traced, source: Mention) -> bool:
        """Whether words that the result does not have tie the figure to the source. It matters only to a fix."""
        if result.status != "false" or traced.is_operand:
            return False
        return not (self._labels.of(traced.figure) - self._labels.of(result.figure)).isdisjoint(labels_of(source))

    def _means_the_result(self, traced: Traced, result: Traced) -> bool:
        """A source and a result are equal. Its form and its words tell which is meant, or else which is yet unused."""
        own, made = traced.figure, result.figure
        if result.status == "untraced" or own.percent != made.percent or _is_attributed(own):
            return False
        if own.unit and own.unit[:1] == made.unit[:1]:
            return True
        if (made.currency and not own.currency and not traced.is_operand) or (
            own.currency and made.unit and not made.currency
        ):
            return False
        return not traced.is_operand or result not in self._spent or traced.size in self._quoted_operands


def _count_unlike_things(one: Figure, other: Figure) -> bool:
    """One is a measure and the other is money or a count of things, as 13 years and 13 boxes are."""
    assert one.text and other.text
    nouns = one.text.words[one.stop], other.text.words[other.stop]
    if (nouns[0] in NAMES) == (nouns[1] in NAMES):
        return False
    measure, noun, figure = (*nouns, other) if nouns[0] in NAMES else (nouns[1], nouns[0], one)
    is_counted = len(noun) > 3 and noun.endswith("s") and noun not in FUNCTION_WORDS
    return len(measure) > 2 and (bool(figure.currency) or is_counted)


def _is_attributed(figure: Figure) -> bool:
    """Whether the words before it give it to a source, as in "the stated margin of 28.14%"."""
    assert figure.text
    first = figure.text.sentence(figure.first, _ATTRIBUTION_REACH)[0]
    cues = [word for word in figure.text.words[first : figure.first] if word in _ATTRIBUTES or word in _OWN_WORK]
    return bool(cues) and cues[-1] in _ATTRIBUTES


def made_elsewhere(traced: list[Traced], place: int) -> Traced | None:
    """The result that a figure gives ahead of its working, as a headline does, or after a search has derived it."""
    later = [] if traced[place].is_operand else traced[place + 1 : place + _LOOKAHEAD]
    others = later + traced[max(place - _LOOKBACK, 0) : place]
    return _first_restated(
        traced[place].figure, [t for t in others if t.status in ("computed", "false") and not t.repeats]
    )


def _first_restated(figure: Figure, results: list[Traced]) -> Traced | None:
    low, high = window_of(figure) if results else (0, 0)
    for result in results:
        for size in _sizes(figure, result):
            if low <= size <= high and not _count_unlike_things(figure, result.figure):
                return result
    return None


def _sizes(figure: Figure, result: Traced) -> tuple[float, ...]:
    """What a result is worth in a figure's terms, which may add or drop a percent sign or a scale word."""
    made = result.figure
    if figure.percent != made.percent:
        return result.size, size_of(made.face) / 100 if figure.percent else size_of(made.face)
    if figure.scale != made.scale and 1 in (figure.scale, made.scale):
        face = size_of(made.face) * figure.scale
        return result.size, face, face / 1000
    return (result.size,)
