"""Compares what a reply calls a figure with what its source calls it."""

from collections.abc import Container
from functools import cached_property

from carnot_guard.exchange import Exchange
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.labels import labels_in
from carnot_guard.reading.layouts.tables import tables_in
from carnot_guard.reading.roles import looks_like_a_year
from carnot_guard.sources.document import Mention
from carnot_guard.sources.entries import Entry

_REACH = 90
_LINES_ABOVE = 8
_MOST_PEERS = 200
_STATES = frozenset({"true", "false", "null", "none"})
_CURRENCY_SIGNS = "$€£¥₹"


class Labels:
    """The labels of one reply's figures."""

    def __init__(self, exchange: Exchange) -> None:
        self.exchange, self.reply = exchange, exchange.reply
        self._known: dict[int, frozenset[str]] = {}

    @cached_property
    def _headings(self) -> dict[int, str]:
        """The column heading over each offset where a cell's digits end."""
        tables = tables_in(self.reply.plain) if "|" in self.exchange.vocabulary else []
        cells = (pair for table in tables for row in table.rows for pair in zip(row, table.headings, strict=True))
        return {end: heading for cell, heading in cells for end in range(cell.start, cell.end + 1)}

    @cached_property
    def asked(self) -> frozenset[str]:
        """The words of the question itself, without the documents that come with it."""
        wording = self.exchange.question.wording
        mark = wording.rfind("?")
        return labels_in(wording if len(wording) < 300 else wording[max(mark - 150, 0) : mark + 1].rpartition("\n")[2])

    def of(self, figure: Figure) -> frozenset[str]:
        """The words of its sentence and its column, and of the lines that lead up to it in a list."""
        start, end = figure.span
        if end not in self._known:
            first, stop = self.reply.sentence(self.reply.token_at(start))
            opening = self.reply.start(first)
            sentence = self.reply.lower[opening : self.reply.start(stop)]
            heading = self._headings.get(end)
            self._known[end] = labels_in(f"{self._lead_in(opening) if heading is None else heading} {sentence}")
        return self._known[end]

    def _lead_in(self, start: int) -> str:
        """The lines above, back to a blank one or to one that has an amount of its own."""
        *above, begun = self.reply.lower[max(start - 600, 0) : start].split("\n")
        lines = [begun] if len(begun) < _REACH else []
        for line in reversed(above[-_LINES_ABOVE:] if lines else []):
            if not line.strip() or len(line) > 2 * _REACH or any(sign in line for sign in _CURRENCY_SIGNS):
                break
            lines.append(line)
            if line.lstrip()[:1] not in "-*•":
                break
        return " ".join(lines)


def labels_of(mention: Mention) -> frozenset[str]:
    """Its row and column or its keys, and in prose the words around it."""
    if entry := mention.document.entries.get(mention.start):
        return entry.labels
    text = mention.document.lower
    before = text[max(mention.start - _REACH, 0) : mention.start]
    return labels_in(f"{before} {text[mention.end : mention.end + _REACH // 2]}")


def label_text(mention: Mention) -> str:
    """What a person would look for to find it."""
    document = mention.document
    if entry := document.__dict__.get("entries", {}).get(mention.start):
        return ", ".join(filter(None, (" ".join(entry.record.split()[-6:]), entry.field)))
    line = document.text[max(mention.start - 48, 0) : mention.start].rpartition("\n")[2]
    return " ".join(line.split()[-5:]).strip(" $:|=([{\"'")


def rightful_entry(said: frozenset[str], copies: list[Mention], stated: Container[float]) -> Entry | None:
    """The entry that the reply's words name, if the figure is only that of another row or year.

    `stated` holds the sizes in the reply: where it gives the named entry as well, this figure is something else.
    """
    entries = [entry for mention in copies if (entry := mention.document.entries.get(mention.start))]
    peers = [peer for entry in entries for peer in _peers(entry) if _is_named_over(said, peer, entry)]
    if not peers:
        return None
    named = max(peers, key=lambda peer: len(said & peer.labels))
    fit = len(said & named.labels)
    if any(len(said & labels_of(mention)) >= fit for mention in copies):
        return None
    rivals = {peer.mention.face for entry in entries for peer in _peers(entry) if len(said & peer.labels) >= fit}
    return named if len(rivals) == 1 and named.mention.face not in stated else None


def _peers(entry: Entry) -> list[Entry]:
    """The same field of other records, and the same record in other years."""
    years = [other for other in entry.row if any(map(looks_like_a_year, other.field.split()))]
    return entry.column[:_MOST_PEERS] + (years if entry in years else [])


def _is_named_over(said: frozenset[str], peer: Entry, entry: Entry) -> bool:
    """Whether the words have an id of the peer's or most of what sets it apart, and next to nothing of the entry's."""
    theirs, own = peer.labels - entry.labels, entry.labels - peer.labels
    hits = said & theirs
    is_identified = any(not label.isalpha() for label in hits) and all(label.isalpha() for label in said & own)
    names = [label for label in theirs if label.isalpha() and label not in _STATES]
    return is_identified or (2 * len(hits) > len(names) > 0 and len(hits) > 2 * len(said & own))
