"""Finds the source that a figure is quoted from."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from carnot_guard.arithmetic.values import size_of
from carnot_guard.judging.tolerance import Tolerance, is_hedged, is_round, round_step, tolerance_of
from carnot_guard.lexicon.cues import CHANGE
from carnot_guard.reading.direction import direction_of
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text
from carnot_guard.sources.document import Document, Mention
from carnot_guard.sources.sources import Sources

_THOUSANDS = (10**3, 10**6, 10**9)
_MINOR_UNITS = {"cents": 100, "minor": 100, "pence": 100, "amount": 100, "milli": 1000, "micros": 10**6}
_INDIVISIBLE = ("¥", "₩", "jpy", "krw", "yen")
_MOST_COPIES = 13


def window_of(figure: Figure) -> tuple[float, float]:
    """The sizes that a figure may have been rounded from."""
    if is_hedged(figure):
        return tolerance_of(figure, hedged=True).window(figure.size)
    return (Tolerance(round_step(figure)) if is_round(figure) else tolerance_of(figure)).window(figure.size)


class Quotes:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._copies: dict[tuple[str, int, bool], list[Mention]] = {}

    def copies_of(self, figure: Figure) -> list[Mention]:
        """The first few sources that have the very same digits, and mean the same by them."""
        if figure.places is None:
            return list(islice(self.sources.verbatim(figure.written, size_of(figure.face)), 1))
        if (copies := self._copies.get(key := (figure.digits, figure.scale, figure.percent))) is None:
            alike = self.sources.exactly(figure.digits, size_of(figure.face))
            if figure.scale > 1:
                alike = (m for m in alike if m.scale == figure.scale or _may_share_scale(figure, m))
            # A short figure is found all over, and only a rate or a long one is held against each of its copies.
            most = _MOST_COPIES if figure.percent or len(figure.digits) > 2 else 1
            copies = self._copies[key] = list(dict.fromkeys(islice(alike, most)))
        return copies

    def contradicts(self, figure: Figure, copies: list[Mention]) -> bool:
        """Whether a rate is called a rise where each of its sources calls it a fall, or the other way round."""
        direction = direction_of(figure) if figure.face > 0 else 0
        return bool(direction and copies) and all(_direction_in_source(copy) == -direction for copy in copies)

    def restated_by(self, figure: Figure) -> Mention | None:
        """The source that a figure rounds, or gives in millions, in dollars for cents, or as a percentage."""
        return next(_restatements(figure, self.sources), None)


def _direction_in_source(mention: Mention) -> int:
    """A sign counts only in a field that holds a change, since a cost that rose may well be booked as negative."""
    document = mention.document
    if entry := mention.entry:
        is_negative = document.text[max(mention.start - 1, 0)] in "-("
        return -1 if is_negative and not CHANGE.isdisjoint(entry.field.split()) else 0
    start = max(mention.start - 40, 0)
    text = Text(document.text[start : mention.end + 24], document.decimal_mark)
    figures = read_figures(text, at := text.token_at(mention.start - start), at + 1)
    return direction_of(figures[0]) if figures and figures[0].face > 0 else 0


def _may_share_scale(figure: Figure, mention: Mention) -> bool:
    """A bare figure may be in millions, unless its document says that it is in something else."""
    is_undeclared = mention.document.declared_scale(mention) in (None, figure.scale)
    return mention.scale == 1 and (is_undeclared or _is_scaled_with_next(mention, figure.scale))


def _is_scaled_with_next(mention: Mention, scale: int) -> bool:
    """The 3 of "3 to 4 million"."""
    return any(other.scale == scale for other in mention.document.mentions_in(mention.end, mention.end + 28))


def _restatements(figure: Figure, sources: Sources) -> Iterator[Mention]:
    low, high = window_of(figure)
    for document in sources.documents:
        for worth, fits in _terms(figure, document):
            yield from filter(fits, document.between(low / worth, high / worth))
    for document in sources.documents if not figure.places or figure.percent else ():
        yield from (m for m in document.spelled if low <= m.face * m.scale / (100 if figure.percent else 1) <= high)


def _terms(figure: Figure, document: Document) -> Iterator[tuple[float, Callable[[Mention], bool]]]:
    """What one of a source's digits may be worth, and a test of whether a given source can be read so."""
    if figure.percent:
        yield 0.01, lambda mention: mention.scale == 1
        yield 1, lambda mention: not mention.percent and mention.face % 1 > 0
        return
    yield 1, lambda mention: mention.scale == 1 and not mention.percent
    for scale in document.scales - {1}:
        yield scale, partial(_has_scale, scale)
    if figure.scale > 1 or figure.significant.endswith("000"):
        for scale in _THOUSANDS:
            yield scale, partial(_may_be_in, scale, figure)
    for parts in minor_units_of(document) if has_minor_units(figure) else ():
        yield 1 / parts, lambda mention: mention.face % 1 == 0 and not mention.percent
    if _is_in_cents(figure):
        yield 100, lambda mention: not mention.percent
    if figure.places and size_of(figure.face) < 10 and not figure.currency:
        yield 0.01, lambda mention: mention.percent


def _is_in_cents(figure: Figure) -> bool:
    around = figure.text.words[max(figure.first - 4, 0) : figure.stop + 1] if figure.text else [""]
    return around[-1] in ("¢", "cents") or ("cents" in around and not figure.places)


def has_minor_units(figure: Figure) -> bool:
    return figure.currency not in _INDIVISIBLE if figure.currency else figure.places == 2


def minor_units_of(document: Document) -> set[int]:
    """How many of a tool's whole numbers may make one dollar, going by its keys."""
    keys = document.lower if document.role == "tool" else ""
    return {parts for word, parts in _MINOR_UNITS.items() if word in keys}


def _has_scale(scale: int, mention: Mention) -> bool:
    return mention.scale == scale


def _may_be_in(scale: int, figure: Figure, mention: Mention) -> bool:
    """Tables leave their scale to a heading that we may not find, so enough matching digits will do in its place."""
    if mention.scale > 1 or mention.percent:
        return False
    declared = mention.document.declared_scale(mention)
    return declared == scale if declared else figure.scale > 1 or len(figure.unpadded) > 2
