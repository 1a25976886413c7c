"""Finds the source that an untraced figure may be a slip for."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from carnot_guard.arithmetic.values import size_of
from carnot_guard.judging.likeness import Likeness, likeness
from carnot_guard.reading.figure import Figure
from carnot_guard.sources.document import Mention
from carnot_guard.sources.sources import Sources
from carnot_guard.tracing.labels import Labels, labels_of
from carnot_guard.tracing.traced import Misfit, Traced

_MOST_COMPARED, _MOST_LABELLED = 3_000, 40
_NEAR_HANDICAP = 3


class Resemblance(NamedTuple):
    mention: Mention
    likeness: Likeness
    shared_labels: int
    rivals: int

    def is_more_telling_than(self, miss: Misfit | None) -> bool:
        """Whether it says more than a formula that the figure misses in the given way."""
        return miss is None or (
            miss != "direction" and self.likeness != "near" and (self.shared_labels > 1 or miss == "near")
        )


def nearest_source(figure: Figure, sources: Sources, labels: Labels, reply: list[Traced]) -> Resemblance | None:
    """The likest in its digits and its labels. One that the reply quotes elsewhere is less likely to be meant."""
    said = labels.of(figure)
    found = sorted(_resembled(figure, sources, said), key=lambda pair: pair[1] == "near")[:_MOST_LABELLED]
    if not found:
        return None
    quoted = {traced.source.face for traced in reply if traced.source and traced.status == "quoted"}

    def merit(each: Resemblance) -> tuple[int, bool]:
        handicap = _NEAR_HANDICAP * (each.likeness == "near") + (each.mention.face in quoted)
        return each.shared_labels - handicap, each.likeness == "swap"

    best = max((Resemblance(mention, kind, len(said & labels_of(mention)), 0) for mention, kind in found), key=merit)
    return best._replace(rivals=len({mention.face for mention, kind in found if kind == best.likeness}) - 1)


def _resembled(figure: Figure, sources: Sources, said: frozenset[str]) -> Iterator[tuple[Mention, Likeness]]:
    face, places = size_of(figure.face), figure.places or 0
    digits = figure.unpadded
    mentions = (
        mention for document in sources.documents for mention in document.amounts_beside(said) or document.amounts
    )
    for mention in islice(mentions, _MOST_COMPARED):
        if mention.percent and not figure.percent:
            continue
        true = mention.face * mention.scale / figure.scale if mention.scale > 1 < figure.scale else mention.face
        if true != face and (kind := likeness(face, places, true)):
            if kind != "near" or mention.percent == figure.percent:  # 38% is not nearly 42 shares
                yield mention, kind
        elif figure.scale > 1 == mention.scale and len(digits) > 2 and f"{mention.face:.0f}".startswith(digits):
            yield mention, "scale"
