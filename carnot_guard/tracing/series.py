"""Totals, means and counts of many figures: a column, a kind of row, a run of the reply's own amounts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice

from carnot_guard.arithmetic.terms import joined
from carnot_guard.arithmetic.tree import Node
from carnot_guard.claims.formulas import DIFFERENCE, PRODUCT, QUOTIENT, mean_of, total_of
from carnot_guard.lexicon.ledger import AMOUNTS
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.labels import labels_in
from carnot_guard.reading.layouts.records import nested
from carnot_guard.sources.document import Document
from carnot_guard.sources.entries import Entry
from carnot_guard.tracing.search import Made, Operand, operand_of

LONGEST_RUN = 16
_MOST_KINDS = 8
_MOST_COLUMNS = 24
_LONGEST_COLUMN = 300


def _total(operands: Sequence[Operand]) -> Node:
    return total_of([operand.figure for operand in operands])


def _rest(operands: Sequence[Operand]) -> Node:
    return joined("-", [operand.figure for operand in reversed(operands)])


def _mean(operands: Sequence[Operand]) -> Node:
    return mean_of([operand.figure for operand in operands])


def _priced(pairs: Sequence[tuple[Operand, Operand]], *, per: int | None = None) -> Node:
    total = total_of([PRODUCT(a.figure, b.figure) for a, b in pairs])
    return total if per is None else QUOTIENT(total, _total([pair[per] for pair in pairs]))


def _priced_in_turn(operands: Sequence[Operand]) -> Node:
    return _priced(list(zip(operands[::2], operands[1::2], strict=True)))


def statistics_of(operands: Sequence[Operand], *, means: bool) -> Iterator[Made]:
    total = sum(operand.size for operand in operands)
    yield total, partial(_total, operands)
    if means:
        yield total / len(operands), partial(_mean, operands)


def runs_of(operands: Sequence[Operand], *, means: bool) -> Iterator[Made]:
    """The operands from the first on, as far as each: added, taken off the last, or as quantities and prices."""
    total = priced = 0.0
    for count, last in enumerate(operands[:LONGEST_RUN], 1):
        run, before, total = operands[:count], total, total + last.size
        if count > 1:
            yield total, partial(_total, run)
        if count > 1 and means:
            yield total / count, partial(_mean, run)
        if 2 < count < 6:
            yield last.size - before, partial(_rest, run)
        if count % 2 == 0:
            priced += run[-2].size * last.size
        if count % 2 == 0 and count > 2:
            yield priced, partial(_priced_in_turn, run)


def columns_of(document: Document, *, means: bool, money: bool) -> Iterator[Made]:
    """Each column whole, without its last rows, by each kind of row, and weighted by another; and each row."""
    entries = document.entries.values()
    columns = _columns(document)
    priced = [column for column in columns if any(entry.mention.face % 1 for entry in column)]
    # Beside a column with cents in it, one of whole numbers counts things, and its total is no sum of money.
    for column in [
        each for each in columns if each in priced or not (money and priced) or labels_in(each[0].field) & AMOUNTS
    ]:
        operands = [operand_of(entry.mention) for entry in column]
        yield from statistics_of(operands, means=means)
        yield from runs_of(operands[:-1][:5], means=False)
        if 3 < len(operands) < 7:  # such as the two legs of the way back
            yield from statistics_of(operands[-2:], means=False)
        if means and 1 < (records := len({entry.record for entry in column})) < len(column):  # per customer
            yield sum(operand.size for operand in operands) / records, partial(_shared_by, operands, records)
        for kind in _kinds(column):
            yield from statistics_of([operand_of(entry.mention) for entry in kind], means=means)
    for first, second in combinations(columns[:5], 2):
        if len(first) == len(second) and first[0].row is second[0].row:
            pairs = [(operand_of(a.mention), operand_of(b.mention)) for a, b in zip(first, second, strict=True)]
            total = sum(a.size * b.size for a, b in pairs)
            yield total, partial(_priced, pairs)
            for per in (0, 1) if means else ():
                yield total / (sum(pair[per].size for pair in pairs) or 1), partial(_priced, pairs, per=per)
    for row in [entry.row for entry in entries if len(entry.row) > 2 and entry is entry.row[0]][:_MOST_COLUMNS]:
        yield from statistics_of([operand_of(entry.mention) for entry in row], means=means)


def named_sums(documents: list[Document], said: frozenset[str]) -> Iterator[Made]:
    """In each column, the few rows that the words pick out, as in "flights HAT057 and HAT039"."""
    for document in documents[:_MOST_COLUMNS]:
        for column in _columns(document):
            common = frozenset.intersection(*(entry.labels for entry in column))
            fits = [len(said & entry.labels - common) for entry in column[:_LONGEST_COLUMN]]
            best = {entry.record: entry for entry, fit in zip(column, fits, strict=False) if fit and fit == max(fits)}
            if 1 < len(best) <= _MOST_KINDS:
                operands = [operand_of(entry.mention) for entry in best.values()]
                yield from statistics_of(operands, means=False)
                if len(operands) == 2:
                    yield operands[0].size - operands[1].size, partial(_difference, *operands)


def _shared_by(operands: list[Operand], count: int) -> Node:
    return QUOTIENT(total_of([operand.figure for operand in operands]), Figure(count))


def _difference(*pair: Operand) -> Node:
    return DIFFERENCE(*(operand.figure for operand in sorted(pair, key=lambda operand: -operand.size)))


def _columns(document: Document) -> list[list[Entry]]:
    firsts = (entry for entry in document.entries.values() if len(entry.column) > 1 and entry is entry.column[0])
    return [entry.column for entry in islice(firsts, _MOST_COLUMNS)]


def _kinds(column: list[Entry]) -> list[list[Entry]]:
    """The rows that share a label which not all rows have, such as "paid"."""
    groups: dict[str, list[Entry]] = {}
    for entry in column[:_LONGEST_COLUMN]:
        for label in sorted(entry.labels):
            groups.setdefault(label, []).append(entry)
    return [group for group in groups.values() if 1 < len(group) < len(column)][:_MOST_KINDS]


def counts_of(document: Document) -> Iterator[Made]:
    """How many rows each table has, in all and of each kind."""
    counts = {len(record) for _, record in nested(document.records) if "0" in record and record is not document.records}
    for table in document.tables:
        counts.add(len(table.rows))
        for cells in zip(*table.rows, strict=True):
            kinds = Counter(cell.text for cell in cells)
            counts.update(kinds.values() if len(kinds) <= _MOST_KINDS else ())
    return ((count, partial(Figure, count)) for count in counts)
