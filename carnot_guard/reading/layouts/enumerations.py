"""Figures that are listed in a sentence: "$42.18, $17.60 and $8.99", or "rent $1,200, food $400 and gas $90"."""

import re
from typing import NamedTuple

from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import quantities_in
from carnot_guard.reading.lexer import Text

_UNIT = "[WORD LETTER CURRENCY]?"
_SEPARATOR = "(?:COMMA AND? | AND | LINE+) [MINUS TIMES SYMBOL]?"
_BARE = k.pattern(f"{_UNIT} {_SEPARATOR} CURRENCY? | CURRENCY?")
_LABELLED = k.pattern(
    f"""{_UNIT} (?:[WORD OF] WORD{{1,2}})? {_SEPARATOR}
        (?P<label>(?:[WORD LETTER PHRASE]{{1,3}} | LETTER NUMBER)?) [COLON EQUALS VERB MINUS]? CURRENCY?"""
)
_VERB = re.compile(r"(?:ed|ate|lost|gave|sold|spent|paid|took|threw|broke|got|won|bought|made|loses?|gives?|eats?)$")


class Enumeration(NamedTuple):
    labels: list[str]
    figures: list[Figure]
    start: int
    end: int


def enumeration_in(text: Text, first: int = 0, stop: int | None = None) -> Enumeration | None:
    """The longest run of figures between two tokens. A verb between two figures makes a story of them, not a list."""
    runs: list[list[tuple[str, Figure]]] = []
    for figure in quantities_in(text, first, stop):
        label = _label_between(text, runs[-1][-1][1], figure) if runs else None
        if label is None:
            runs.append([])
        runs[-1].append((label or "", figure))
    run = max(runs, key=len, default=[])
    if len(run) < 2 or (len(run) == 2 and run[1][0]):
        return None
    labels, figures = [label for label, _ in run], [_with_one_word(text, figure) for _, figure in run]
    if not figures[0].unit:  # the word after the last figure alone is the unit of them all, or starts the next clause
        figures[-1] = figures[-1]._replace(unit=())
    start = figures[0].first - (text.kinds[figures[0].first - 1] == k.CURRENCY)
    if labels[1]:  # the first figure has a label too
        start = max(start - 1 - (text.kinds[start - 1] in k.COLON + k.EQUALS + k.MINUS + k.VERB), 0)
        labels[0] = text.words[start]
    end = figures[-1].stop + bool(figures[-1].unit or text.kinds[figures[-1].stop] == k.CURRENCY)
    return Enumeration(labels, figures, *text.span(start, end))


def _label_between(text: Text, before: Figure, figure: Figure) -> str | None:
    """The label of a figure that carries a list on, which may be empty. None if it does not carry it on."""
    if _BARE.fullmatch(text.kinds, before.stop, figure.first):
        return ""
    between = _LABELLED.fullmatch(text.kinds, before.stop, figure.first)
    if not between or any(map(_VERB.search, text.words[slice(*between.span())])):
        return None
    return " ".join(text.words[slice(*between.span("label"))])


def _with_one_word(text: Text, figure: Figure) -> Figure:
    has_unit = text.kinds[figure.stop] in k.WORD + k.LETTER and not figure.currency
    return figure._replace(unit=(text.words[figure.stop].removesuffix("s"),)) if has_unit else figure
