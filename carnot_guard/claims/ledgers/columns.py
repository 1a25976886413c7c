"""A column that is worked out from the others in its row: an amount, a row total, a balance, a change or a share."""

from collections.abc import Iterator
from itertools import permutations
from typing import Literal, NamedTuple

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold
from carnot_guard.arithmetic.values import middle, size_of
from carnot_guard.claims import formulas
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.formulas import Formula
from carnot_guard.claims.ledgers.doubts import has_unlisted_term, likeness_to
from carnot_guard.exchange import Exchange
from carnot_guard.lazy import lazy
from carnot_guard.lexicon import cues
from carnot_guard.lexicon import ledger as labels
from carnot_guard.lexicon.ledger import LineKind
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.layouts.grids import Grid
from carnot_guard.reading.layouts.lines import Ledger

_BALANCES = words("balance closing ending remaining cumulative running saldo solde")
_RESULTS = (
    _BALANCES
    | labels.AMOUNTS
    | cues.CHANGE
    | cues.SHARE
    | cues.REMAINDER
    | words("diff over principal savings commission gross brutto %")
)
_OTHER_TERMS = any_of(
    r"per (?!h|unit|each|kg|lb|gb|night|day|seat|user)|annual|year|month|week|free|incl|min|max|cap|tier|first",
    r"off\b|discount|bundle|pack|overtime|waive|flat|fixed|dozen|thousand|cpm|buy|plus|round|final|last|adjust|refund",
    r"pro-?rat|return|credit|averag|avg|added|[\d ]*%",
)
_OTHER_BASIS = any_of(
    r"(?:per|/) ?(?:\d|thousand|hundred|million|dozen|[km]\b)|cpm|cents|¢|000|\(k\)|[$€£][km]\b|minutes",
    r"purchase|current|market|annual|year|month",
)
_UNIT_SIZES = (12, 60, 100, 1000)
_SUM_OF_MANY = Formula(lambda head, *rest: sum(rest, head), "", labels.TOTALS)
_NEIGHBOURS, _TRIED_ROWS, _WORKING_WEEK = 5, 5, 40


class Place(NamedTuple):
    """Where an operand stands: in a column of the same row, of the row above, or of the table's total."""

    column: int
    row: Literal["same", "above", "total"] = "same"


class Working(NamedTuple):
    """A formula, and where each row finds its operands."""

    formula: Formula
    places: tuple[Place, ...]


def derived_columns(exchange: Exchange) -> Iterator[Claim]:
    for grid in exchange.layouts.grids:
        for target in grid.columns if len(grid.columns) > 1 else ():
            yield from _Column(exchange, grid, target).claims()


class _Column:
    """Finds the formula that a column follows, and then holds each row to it."""

    def __init__(self, exchange: Exchange, grid: Grid, target: int) -> None:
        self.exchange, self.grid, self.target, self.name = exchange, grid, target, grid.names[target]
        self.stated = {
            at: figure
            for at, row in enumerate(grid.rows)
            if (figure := row[target]) and not grid.labels[at].words & labels.TOTALS
        }
        self.rates = [at for at in grid.columns if any(figure.percent for row in grid.rows[:9] if (figure := row[at]))]
        prices = [at for at in grid.named(labels.PRICES | {"cost", "per"}) if at < target and at != grid.quantity]
        is_billed = grid.quantity not in (None, target) and prices and self.name & labels.AMOUNTS - {"unit"}
        self.billed = Working(formulas.PRODUCT, (Place(grid.quantity or 0), Place(prices[0]))) if is_billed else None
        """Quantity times price, where the headings say so."""
        self.is_plain = (
            bool(is_billed) and len(grid.columns) == 3 and not _OTHER_BASIS.search(" ".join(grid.table.headings))
        )
        self.wholes: dict[int, Figure] = {}

    def claims(self) -> Iterator[Claim]:
        found = self._likeliest() or (self.billed if self.is_plain and len(self.stated) == 1 else None)
        values = {at: value for at in self.stated if (value := self._value(found, at)) is not None} if found else {}
        if not found or not values:
            return
        held = {at for at, value in values.items() if self._fits(value, at)}
        digits = sum(self._telling_digits(found, at) for at in held)
        is_named = bool(self.name & _RESULTS) or self.target in self.rates
        is_plain = self.is_plain and found == self.billed
        if is_plain or (2 * len(held) >= len(values) and digits >= (3 if is_named else 6)):
            for at, value in values.items():
                self.exchange.budget.spend(100 if at in held else 300 + len(self.grid.rows) * 10)
                yield self._claim(found, at, value, is_plain=is_plain, is_named=is_named)

    @lazy
    def _ledger(self) -> Ledger:
        """The column, with the tax and total lines that follow it."""
        first = next(iter(self.stated.values()))
        found = (each for each in self.exchange.layouts.ledgers if any(line.figure is first for line in each.lines[:9]))
        return next(found, None) or self.grid.ledger(self.target)

    def _likeliest(self) -> Working | None:
        tried, best, most = list(self.stated)[:_TRIED_ROWS], None, 0
        for working in self._workings() if tried else ():
            self.exchange.budget.spend(12)
            if not any(self._fits(self._value(working, at), at) for at in tried[:3]):
                continue
            fitting = sum(self._fits(self._value(working, at), at) for at in tried)
            if fitting > most:
                best, most = working, fitting
            if most == len(tried):
                break
        return best

    def _workings(self) -> Iterator[Working]:
        """The headings' own first, then the catalogue's, on the columns nearest to the left."""
        is_rate, target = self.target in self.rates, self.target
        others = [at for at in self.grid.columns if at < target or (at > target and self.name & cues.CHANGE)]
        amounts = [Place(at) for at in others if at not in self.rates]
        if self.billed:
            yield self.billed
        for start in range(min(len(amounts) - 1, 3)) if self.name & labels.TOTALS and not is_rate else ():
            yield Working(_SUM_OF_MANY, tuple(amounts[start:]))
        for place in amounts[-_NEIGHBOURS:] if is_rate else ():
            yield Working(formulas.SHARE, (place, Place(place.column, "total")))
            yield Working(formulas.GROWTH, (Place(place.column, "above"), place))
        amounts = [Place(target, "above")] * bool(self.name & _BALANCES) + amounts[-_NEIGHBOURS + 1 :]
        rates = [Place(at) for at in others if at in self.rates][-2:]
        most = 3 if self.name & _RESULTS and not is_rate else 2
        for formula in formulas.FORMULAS:
            takes = formula.takes
            if formula.gives_percent == is_rate and 1 < len(takes) <= most and takes[0] == "a":
                for some in permutations(amounts, takes.count("a")):
                    yield from (Working(formula, some + rate) for rate in permutations(rates, takes.count("r")))

    def _operands(self, working: Working, at: int) -> list[Figure]:
        """An empty cell is a zero. There are none if a cell holds anything else."""
        operands = []
        for column, which in working.places:
            row = at - (which == "above")
            figure = self._whole(column) if which == "total" else self.grid.rows[row][column] if row >= 0 else None
            if figure is None and (which != "same" or not self.grid.is_blank(row, column)):
                return []
            operands.append(figure or Figure(0))
        return operands

    def _whole(self, column: int) -> Figure:
        if column not in self.wholes:
            lines = [(line.kind, line.figure) for line in self.grid.ledger(column).lines if line.figure]
            totals = [figure for kind, figure in lines if kind is LineKind.TOTAL]
            self.wholes[column] = totals[-1] if totals else Figure(sum(figure.value for _, figure in lines))
        return self.wholes[column]

    def _value(self, working: Working, at: int) -> float | None:
        """In floats, which are quick to search with. A zero says that the row has no such working."""
        values = [f.size * (-1 if f.face < 0 else 1) for f in self._operands(working, at)]
        try:
            return (float(working.formula.compute(*values)) or None) if values else None
        except (ZeroDivisionError, OverflowError):
            return None

    def _fits(self, value: float | None, at: int) -> bool:
        stated = self.stated[at]
        sign = -1 if stated.face < 0 else 1
        return value is not None and abs(value * sign - stated.size) < 0.99 * size_of(stated.step)

    def _telling_digits(self, working: Working, at: int) -> int:
        """How far a row that follows the formula does so by more than chance."""
        stated = self.stated[at]
        is_copy = any(operand.value == stated.value for operand in self._operands(working, at))
        return 0 if is_copy else len(stated.significant.rstrip("" if stated.percent else "0"))

    def _claim(self, working: Working, at: int, value: float, *, is_plain: bool, is_named: bool) -> Claim:
        grid, stated, operands, label = self.grid, self.stated[at], self._operands(working, at), self.grid.labels[at]
        expression = working.formula(*operands)
        if self._fits(value, at):
            return Claim(stated, expression, Certainty.INFERRED, doubt="rounded_by_line")
        # A price of a few cents is shown too coarsely to multiply.
        is_coarse = any(f.currency and 0 < f.value < 10 * f.step < 1 for f in operands)
        true = middle(value_of(expression, self.exchange.budget) or 0)
        is_overtime = "hours" in grid.names[grid.quantity or 0] and operands[0].value > _WORKING_WEEK
        is_no_charge = label.kind in (LineKind.CREDIT, LineKind.TOTAL) or not stated.face
        is_converted = len({figure.currency for figure in (*operands, stated)} - {""}) > 1
        is_priced_otherwise = is_coarse or is_converted or (is_overtime and stated.value > value)
        notes = " ".join([label.label, *(cell.text.lower() for cell in grid.table.rows[at] if "(" in cell.text)])
        names_a_term = _OTHER_TERMS.search(notes) or has_unlisted_term(grid.text, self._ledger, stated, true)
        has_own_terms = is_no_charge or is_priced_otherwise or names_a_term
        # 500 g may be priced by the kilogram, and a label may hold one more factor.
        factors = [*label.terms[:3], *(Figure(size) for size in _UNIT_SIZES if any(f.unit for f in operands))]
        certainty = Certainty.IMPLIED if likeness_to(stated, true) and is_named else Certainty.INFERRED
        return Claim(
            stated,
            expression,
            Certainty.WRITTEN if is_plain and "(" not in label.label else certainty,
            alternatives=tuple(Fold(expression, [(sign, factor)]) for factor in factors for sign in "*/"),
            doubt="row_has_its_own_terms" if has_own_terms else "",
            unsigned=abs(abs(value) - stated.size) < size_of(stated.step),
            is_whole=True,
            start=label.start,
        )
