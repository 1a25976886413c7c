"""Finds the source that a figure is quoted from, or failing that the one that it resembles."""

from collections.abc import Iterator
from typing import NamedTuple

from carnot_guard.arithmetic.values import size_of
from carnot_guard.judging.likeness import Likeness, likeness
from carnot_guard.judging.tolerance import Rounding, is_hedged, is_round, tolerance_of
from carnot_guard.reading.figure import Figure
from carnot_guard.sources.document import Document, Mention
from carnot_guard.sources.sources import Sources

_THOUSANDS = (10**3, 10**6, 10**9)
_MINOR_UNITS = (("cent", 100), ("minor", 100), ("pence", 100), ("amount", 100), ("milli", 1000), ("micros", 10**6))
_RARITY: dict[Likeness, int] = {"swap": 0, "digit": 1, "scale": 1, "near": 3}
_MOST_COMPARED = 3_000


class Resemblance(NamedTuple):
    likeness: Likeness
    mention: Mention


def window_of(figure: Figure) -> tuple[float, float]:
    """The sizes that a figure may have been rounded from."""
    is_rough = is_hedged(figure)
    tolerance = tolerance_of(
        figure,
        Rounding.NEAREST_OR_CUT,
        hedged=is_rough or is_round(figure) or (figure.scale > 1 and not figure.places and len(figure.significant) > 2),
    )
    return (tolerance if is_rough else tolerance._replace(rounding=Rounding.NEAREST_OR_CUT)).window(
        size_of(figure.value)
    )


def copies_of(figure: Figure, sources: Sources) -> Iterator[Mention]:
    """The sources that have the very same digits, and mean the same by them."""
    for mention in sources.exactly(figure.digits, size_of(figure.face)) if figure.places is not None else ():
        if mention.scale == figure.scale or figure.scale == 1 or _may_share_scale(figure, mention):
            yield mention


def _may_share_scale(figure: Figure, mention: Mention) -> bool:
    """A bare figure may be in millions, unless its document says that it is in something else."""
    declared = mention.document.declared_scales
    return mention.scale == 1 and (
        not declared or figure.scale in declared or _is_scaled_with_next(mention, figure.scale)
    )


def _is_scaled_with_next(mention: Mention, scale: int) -> bool:
    """The 3 of "3 to 4 million"."""
    return any(other.scale == scale for other in mention.document.mentions_in(mention.end, mention.end + 28))


def restatements_of(figure: Figure, sources: Sources) -> Iterator[Mention]:
    """The sources that a figure rounds, or gives in other terms: in millions, in dollars for cents, as a percentage."""
    low, high = window_of(figure)
    for document in sources.documents:
        for factor, scale in _terms(figure, document):
            for mention in document.between(low * factor, high * factor):
                if mention.scale == scale and _is_same_kind(figure, mention, factor):
                    yield mention
    for document in sources.documents if not figure.places or figure.percent else ():
        yield from (m for m in document.spelled if low <= m.face * m.scale / (100 if figure.percent else 1) <= high)


def _terms(figure: Figure, document: Document) -> Iterator[tuple[float, int]]:
    """What a figure's value is multiplied by to give a source's digits, and the scale word that the source then has."""
    if figure.percent:
        yield from ((100, 1), (1, 1))
        return
    yield 1, 1
    yield from ((1 / scale, scale) for scale in document.scales if scale > 1)
    declared = document.declared_scales
    yield from ((1 / scale, 1) for scale in declared or (_THOUSANDS if figure.scale > 1 else ()))
    if figure.currency or figure.places == 2:
        yield from (
            (size, 1)
            for size in {size for word, size in _MINOR_UNITS if word in document.lower and document.role == "tool"}
        )
    if figure.places and size_of(figure.face) < 10:
        yield 100, 1


def _is_same_kind(figure: Figure, mention: Mention, factor: float) -> bool:
    if figure.percent:
        return factor == 100 or (not mention.percent and mention.face % 1 > 0)
    if factor == 100 and not figure.currency:
        return mention.percent or mention.document.role == "tool"
    return not mention.percent and (factor <= 1 or mention.face % 1 == 0)


def resemblances_of(figure: Figure, sources: Sources) -> list[Resemblance]:
    """The sources that the figure may be a slip for, the most telling first."""
    face, places, found = size_of(figure.face), figure.places or 0, []
    for document in sources.documents:
        for mention in document.mentions[:_MOST_COMPARED]:
            if (mention.percent and not figure.percent) or mention.face < 1e-9:
                continue
            scale = mention.scale if mention.scale > 1 and figure.scale > 1 else figure.scale
            true = mention.face * scale / figure.scale
            kind = likeness(face, places, true) if true != face else None
            if kind is None and figure.scale > 1 and mention.scale == 1 and len(figure.significant) > 2:
                kind = "scale" if f"{mention.face:.0f}".startswith(figure.significant.rstrip("0")) else None
            if kind:
                found.append(Resemblance(kind, mention))
    return sorted(found, key=lambda resemblance: _RARITY[resemblance.likeness])
