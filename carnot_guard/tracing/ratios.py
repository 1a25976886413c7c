"""The shares and changes that a table gives for the rows that a sentence names."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from carnot_guard.arithmetic.tree import Node
from carnot_guard.claims.formulas import DIFFERENCE, GROWTH, SHARE, SHARE_OF_CHANGE, Formula, total_of
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.labels import labels_in
from carnot_guard.reading.roles import looks_like_a_year
from carnot_guard.sources.document import Document
from carnot_guard.sources.entries import Entry
from carnot_guard.tracing.search import Made, operand_of

_SYNONYMS = (words("revenue sale turnover"), words("profit income earning"))
_BASES = words("revenue sale total turnover")
_MOST_NAMED = 12


def named_entries(documents: list[Document], said: frozenset[str]) -> list[Entry]:
    """Those whose labels the words match best, in the year that they give or else in any."""
    said = said.union(*(synonyms for synonyms in _SYNONYMS if synonyms & said))
    years = set(filter(looks_like_a_year, said))
    fits = {entry: len(said & entry.labels - years) for document in documents for entry in document.entries.values()}
    most = max(fits.values(), default=0)
    named = [entry for entry, fit in fits.items() if fit and fit >= most - (most > 1)]
    named.sort(key=lambda entry: (-fits[entry], -(_year_of(entry) or 0)))
    return ([entry for entry in named if years & entry.labels] or named)[:_MOST_NAMED]


def shares_of(entry: Entry) -> Iterator[Made]:
    """Of its column's sales or total, or of the sum of a column that has none."""
    bases = [other for other in entry.column[:100] if other is not entry and labels_in(other.record) & _BASES]
    for base in bases:
        yield from _made(SHARE, entry, base)
        if (before := _before(entry)) and (base_before := _before(base)):
            yield from _made(SHARE_OF_CHANGE, entry, before, base, base_before)
    if not bases and len(entry.column) > 1 and (whole := sum(other.mention.face for other in entry.column)):
        yield entry.mention.face / whole, partial(_share_of_column, entry)


def changes_of(entry: Entry, *, as_percent: bool) -> Iterator[Made]:
    """Since the year before, with their signs."""
    if before := _before(entry):
        yield from _made(GROWTH, before, entry) if as_percent else _made(DIFFERENCE, entry, before)


def _before(entry: Entry) -> Entry | None:
    """The same figure a year earlier, whether the years run across the table or down it."""
    if (year := _year_of(entry)) is None:
        return None
    return next((other for other in (*entry.row, *entry.column[:100]) if _year_of(other) == year - 1), None)


def _year_of(entry: Entry) -> int | None:
    years = [label for label in entry.labels if looks_like_a_year(label)]
    return int(years[0]) if len(years) == 1 else None


def _made(formula: Formula, *entries: Entry) -> Iterator[Made]:
    operands = [operand_of(entry.mention) for entry in entries]
    with suppress(ZeroDivisionError):
        yield (
            formula.compute(*(operand.size for operand in operands)),
            lambda: formula(*(operand.figure for operand in operands)),
        )


def _share_of_column(entry: Entry) -> Node:
    return SHARE(
        operand_of(entry.mention).figure, total_of([operand_of(other.mention).figure for other in entry.column])
    )
