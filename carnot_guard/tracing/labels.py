"""Compares what a reply calls a figure with what its source calls it."""

import re
from collections.abc import Iterator

from carnot_guard.exchange import Exchange
from carnot_guard.lazy import lazy
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.labels import labels_in
from carnot_guard.reading.layouts.tables import tables_in
from carnot_guard.reading.lexer import Text
from carnot_guard.sources.document import Mention

_AMOUNT = re.compile(r"[$€£¥₹]\d[\d,.]*")
_CLAUSE_END = re.compile(r"[,$€£¥₹]")
_REACH, _SHORT_QUESTION = 90, 300
_LINES_ABOVE = 8
_LONGEST_REPLY, _WIDEST = 20_000, 2_000
_CURRENCY_SIGNS = "$€£¥₹"


class Labels:
    """The labels of one reply's figures."""

    def __init__(self, exchange: Exchange) -> None:
        self.exchange, self.reply = exchange, exchange.reply
        self._known: dict[int, frozenset[str]] = {}

    @lazy
    def _headings(self) -> dict[int, str]:
        """The column heading over each offset where a cell's digits end."""
        tables = tables_in(self.reply.plain) if "|" in self.exchange.vocabulary else []
        cells = (pair for table in tables for row in table.rows for pair in zip(row, table.headings, strict=True))
        return {end: heading for cell, heading in cells for end in range(cell.start, cell.end + 1)}

    @lazy
    def _request(self) -> str:
        """The question itself, without the documents that come with it."""
        wording = self.exchange.question.wording
        end = wording.rfind("?") + 1 or len(wording)
        return (
            wording
            if len(wording) < _SHORT_QUESTION
            else wording[max(end - _SHORT_QUESTION // 2, 0) : end].rpartition("\n")[2]
        )

    @lazy
    def asked(self) -> frozenset[str]:
        return labels_in(self._request)

    @lazy
    def asked_words(self) -> list[str]:
        return Text(self._request).words

    @lazy
    def everywhere(self) -> frozenset[str]:
        """The words of the whole reply."""
        return labels_in(self.reply.lower[:_LONGEST_REPLY])

    def of(self, figure: Figure) -> frozenset[str]:
        """The words of its sentence and its column, and of the lines that lead up to it in a list."""
        start, end = figure.span
        if end not in self._known:
            first, stop = self.reply.sentence(self.reply.token_at(start))
            opening = self.reply.start(first)
            sentence = self.reply.lower[max(opening, start - _WIDEST) : min(self.reply.start(stop), end + _WIDEST)]
            heading = self._headings.get(end)
            self._known[end] = labels_in(f"{self._lead_in(opening) if heading is None else heading} {sentence}")
        return self._known[end]

    def contexts(self, figure: Figure) -> Iterator[frozenset[str]]:
        """Ever wider sets of the words that may say what a figure is: its clause, its sentence, the whole reply."""
        start, end = figure.span
        first, stop = self.reply.sentence(self.reply.token_at(start))
        before = _AMOUNT.split(self.reply.lower[self.reply.start(first) : start])
        if len(before) > 1 and end not in self._headings:
            after = _CLAUSE_END.split(self.reply.lower[end : self.reply.start(stop)], 1)[0]
            yield labels_in(f"{before[-1]} {after}")
        yield self.of(figure)
        if len(figure.significant) > 3:
            yield self.everywhere | self.asked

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
    if entry := mention.entry:
        return entry.labels
    text = mention.document.lower
    before = text[max(mention.start - _REACH, 0) : mention.start].rpartition("\n")[2]
    after = text[mention.end : mention.end + _REACH // 2].partition("\n")[0]
    return labels_in(f"{before} {after}")


def label_text(mention: Mention) -> str:
    """What a person would look for to find it."""
    document = mention.document
    if entry := mention.entry:
        return ", ".join(filter(None, (" ".join(entry.record.split()[-6:]), entry.field)))
    line = document.text[max(mention.start - 48, 0) : mention.start].rpartition("\n")[2]
    return " ".join(line.split()[-5:]).strip(" $:|=([{\"'")
