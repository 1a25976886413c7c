"""The column and the rows that a question about figures means. Where that is not clear, there is no series."""

import re
from typing import NamedTuple

from carnot_guard.arithmetic.values import ratio
from carnot_guard.claims.asked.questions.data import Column, Data
from carnot_guard.claims.asked.topics import CONDITIONS, NEUTRAL
from carnot_guard.lexicon.calendar import MONTHS
from carnot_guard.lexicon.ledger import PRICES, QUANTITIES, RATIOS, TOTALS, LineKind, kind_of_line, words_in
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import quantities_in
from carnot_guard.reading.lexer import Text

_KINDS_OF_ROW = words(
    "status state currency type kind direction paid refunded unit units active cancelled void deleted billing "
    "frequency interval"
)
_INCOMINGS = words("income salary budget earnings profit average")
_NOT_ADDED = RATIOS - words("score rating") | {"balance"}
_SPEEDS = words("mph kph speed")
_TIMES = words("year month week day today yesterday period date") | MONTHS.keys()
_DEALINGS = words("transaction invoice payment purchase expense order")
_DESCRIBING = words("each every per last by daily weekly monthly yearly annual over")
_DETERMINERS = words("the these those my our his her their all following past")
_IN_CENTS = words("cents pence minor")
_COUNTED = re.compile(r"how many|number of|count of")
_PER = re.compile(r"\b(?:per|each) (\w+)")
_OWN_FIGURES = re.compile(r"\b(?:these|those|following) (\w+)|\bof (?:my|our) (\w+(?: \w+)?):? ?\n")
_MOST_UNKNOWN = 2


class Series(NamedTuple):
    figures: list[Figure]
    labels: list[str]
    named: list[int]
    """The rows that the question names, in the order named."""
    is_certain: bool
    """Every word of the question is accounted for."""
    can_be_totalled: bool

    @property
    def chosen(self) -> list[Figure]:
        return [self.figures[at] for at in self.named] or self.figures


def stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") or word for word in words_in(text))


_NEUTRAL = stems(" ".join(NEUTRAL))
_CONDITIONS = stems(" ".join(CONDITIONS)) - _NEUTRAL


def series_in(data: Data, request: str, wording: str, *, adds_up: bool) -> Series | None:
    """`request` is the part of `wording` that asks. Neither holds the statistic's own name."""
    data = _narrowed(data, request)
    column = _column(data, request)
    figures = _figures(column) if column else []
    if not column or len(figures) < 2 or (adds_up and not _can_be_added(data, column, request)):
        return None
    labels = data.labels
    named = _named_rows(labels, wording)
    unknown = None if named is None else _unknown_words(data, [labels[at] for at in named], request, wording)
    if named is None or unknown is None:
        return None
    if column.heading in ("amount", "total"):
        unknown -= _DEALINGS
    # With a tool, an unknown noun may be what is asked for, unless the question names its column too.
    nouns = {word for word in unknown - _TIMES if not word.isdigit()}
    if (unknown and data.calls is None) or len(nouns) > _MOST_UNKNOWN * bool(stems(column.heading) & stems(request)):
        return None
    # Money adds up whatever it is for. Other figures may be in any relation that a longer description sets.
    is_plain = (
        figures[0].currency or data.calls is not None or any(labels) or len(stems(wording) - _NEUTRAL) <= _MOST_UNKNOWN
    )
    return Series(figures, labels, named, not unknown, bool(is_plain) and not figures[0].percent)


def _narrowed(data: Data, request: str) -> Data:
    """The rows of the one category that the question names: "the open invoices", "spent on travel"."""
    named = [
        (key, v)
        for key, values in data.categories.items()
        for v in set(values)
        if len(v) > 2 and _place(v, request) >= 0
    ]
    rows = [at for key, value in named[:1] for at, other in enumerate(data.categories[key]) if other == value]
    if len(named) != 1 or len(rows) < 2:
        return data
    key, value = named[0]
    categories = {name: [values[at] for at in rows] for name, values in data.categories.items() if name != key}
    columns = [Column(column.heading, [column.figures[at] for at in rows]) for column in data.columns]
    return data._replace(columns=columns, categories={**categories, value: [""] * len(rows)})


def _place(label: str, wording: str) -> int:
    found = re.search(rf"(?<![\w-]){re.escape(label)}(?:e?s)?(?![\w-])", wording) if label in wording else None
    return found.start() if found else -1


def _column(data: Data, request: str) -> Column | None:
    """The column that the question names, or the only one that it can mean."""
    said = stems(request) - {"total", "of", "in", "per"}
    named = [column for column in data.columns if stems(column.heading) & said]
    if any("frequency" in column.heading for column in data.columns):
        return None
    if named:
        # The "order" of "average order value" does not name a column of orders.
        heading = named[0].heading
        is_attribute = heading.endswith("s") and re.search(
            rf"{re.escape(heading[:-1])} (?:value|size|price|cost|amount)", request
        )
        return named[0] if len(named) == 1 and not is_attribute else None
    counts_rows = _COUNTED.search(request) and any(column.heading for column in data.columns)
    return None if counts_rows or data.amount is None else data.columns[data.amount]


def _figures(column: Column) -> list[Figure]:
    """A column's figures, if it has no gap and they are all of one kind."""
    figures = [figure for figure in column.figures if figure]
    if len(figures) < len(column.figures) or len({(f.currency, f.percent, f.unit, f.scale > 1) for f in figures}) > 1:
        return []
    if words_in(column.heading) & _IN_CENTS:
        return [Figure(ratio(figure.face, 100), 2, currency="$") for figure in figures]
    return figures


def _can_be_added(data: Data, column: Column, request: str) -> bool:
    """Rates, prices with quantities, rows of different kinds and rows that hold a total are not simply added up."""
    name = words_in(column.heading)
    others = frozenset().union(*(words_in(other.heading) for other in data.columns if other is not column))
    is_named = bool(stems(column.heading) & stems(request))
    is_weighted = others & QUANTITIES and not name & TOTALS and (name & PRICES or not is_named)
    if name & _NOT_ADDED or is_weighted:
        return False
    rows = map(words_in, data.labels)
    if any(kind_of_line(row) in (LineKind.TOTAL, LineKind.CREDIT) or row & _INCOMINGS for row in rows):
        return False
    return not any(words_in(key) & _KINDS_OF_ROW and len(set(values)) > 1 for key, values in data.categories.items())


def _named_rows(labels: list[str], wording: str) -> list[int] | None:
    """The rows that the question names, in the order named. None, if it names them only in part."""
    places = {at: place for at, label in enumerate(labels) if len(label) > 1 and (place := _place(label, wording)) >= 0}
    each = [stems(label) for label in labels]
    telling = frozenset().union(*each) - frozenset.intersection(*each)
    covered = frozenset().union(*(each[at] for at in places))
    if telling & stems(wording) - covered - _NEUTRAL or len(set(places.values())) < len(places):
        return None
    return sorted(places, key=places.__getitem__)


def _unknown_words(data: Data, named: list[str], request: str, wording: str) -> set[str] | None:
    """Words of the request that may narrow it. None, if any word or figure plainly sets a condition."""
    headings = [*data.categories, *(column.heading for column in data.columns)]
    known, count = stems(" ".join([*headings, *named])), len(data.columns[0].figures)
    rows = {heading.removesuffix("s") for heading, values in data.categories.items() if len(set(values)) == count}
    if (per := _PER.findall(wording)) and rows.issuperset(per):
        known |= {"per", "each"}
    is_table = len(headings) > 1 and all(map(str.strip, headings))
    if is_table:  # "She noted her sales each day" only says what a table holds
        known |= _DESCRIBING - stems(request)
    if stems(wording) & _CONDITIONS - known or (_SPEEDS & words_in(wording) and not is_table):
        return None
    if not all(_counts_the_rows(figure, count, is_table=is_table) for figure in quantities_in(Text(wording))):
        return None
    described = stems(data.calls) if data.calls is not None else _described(request, wording)
    numbers = set(re.findall(r"\d+", request)) - set(re.findall(r"\d+", f"{data.calls} {' '.join(named)} {count}"))
    return set(stems(request) - _NEUTRAL - known - described) | numbers


def _counts_the_rows(figure: Figure, count: int, *, is_table: bool) -> bool:
    """Whether it is the 4 of "these 4 invoices", or of "for 4 days" under a table with four rows."""
    is_determined = figure.text is not None and figure.text.words[figure.first - 1] in _DETERMINERS
    return (is_determined or is_table) and figure.value == count and not figure.currency and not figure.percent


def _described(request: str, wording: str) -> frozenset[str]:
    """The words that say what the figures are: those outside the request, and the "invoices" of "these invoices"."""
    outside = " ".join(part for part in re.split(r"[.?!:\n]", wording) if part.strip() not in request)
    return stems(f"{outside} {' '.join(map(''.join, _OWN_FIGURES.findall(wording)))}")
