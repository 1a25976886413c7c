"""A column that is worked out from the others in its row: an amount, a row total, a balance, a change or a share."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations, permutations, product
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Exact, Undefined, Value, divide, magnitude, middle, show
from carnot_guard.checks.case import Finding
from carnot_guard.checks.leeway import Scene, blurred, could_be_slip, is_roughly, is_telling_slip, verdict
from carnot_guard.checks.rounding import shows, significant_digits
from carnot_guard.reading.ledgers import labels
from carnot_guard.reading.ledgers.labels import Role, role_of, words_in
from carnot_guard.reading.ledgers.rows import Cell, Grid
from carnot_guard.reading.vocabulary import words

_BALANCES = words("balance closing ending remaining cumulative running saldo solde")
_DIFFERENCES = words("difference diff change variance profit net principal remaining savings delta left differenz")
_RESULTS = _BALANCES | _DIFFERENCES | labels.AMOUNTS | words("gross brutto")
_OTHER_TERMS = re.compile(
    r"\b(?:per|annual|year|month|week|free|includ|incl|min|max|cap|tier|first|prorat|pro-rat|off|discount|bundle|pack"
    r"|overtime|waive|flat|fixed|dozen|thousand|cpm|buy|plus|round|final|last|adjust|refund|return|credit|averag|avg)"
    r"|[/%+*]"
)
_PER_MANY = re.compile(
    r"(?:per|/) ?(?:\d|thousand|hundred|million|dozen|[km]\b)|cpm|cents|¢|000|\(k\)|[$€£][km]\b|minutes"
)
_WIDEST = 8
_WORKING_WEEK = 40
_TRIED_ROWS = 5
_NEAR = 300


class Formula(NamedTuple):
    wording: str
    compute: Callable[..., Value]
    columns: tuple[int, ...]
    """A negative position, `~column`, is that column in the row above."""
    named: bool = False
    """The headings alone say that it applies, so it needs no row to bear it out."""


class Row(NamedTuple):
    cells: list[Cell]
    above: list[Cell] | None
    label: str


def derived_columns(scene: Scene, grid: Grid) -> Iterator[Finding]:
    rows = [
        Row(cells, grid.rows[at - 1] if at else None, label)
        for at, (cells, label) in enumerate(zip(grid.rows, grid.labels, strict=True))
        if not words_in(label) & labels.TOTALS
    ]
    for target in grid.figures if len(grid.figures) > 1 else ():
        filled = [row for row in rows if row.cells[target].number]
        if filled and (formulas := list(_formulas(grid, target))):
            yield from _column(scene, grid, target, filled, formulas)


def _formulas(grid: Grid, target: int) -> Iterator[Formula]:
    name = grid.names[target]
    rates = [at for at in grid.figures if any(n.percent for row in grid.rows if (n := row[at].number))]
    plain = [at for at in grid.figures if at not in rates and at != target]
    left = [at for at in plain if at < target]
    if target in rates:
        if len(plain) <= _WIDEST:
            yield from _shares(grid, plain)
        return
    if name & labels.AMOUNTS and not name & {"unit", "per"}:
        yield from _line_amounts(grid, target, plain)
    if name & (labels.TOTALS | {"gross", "brutto"}):
        for start in range(min(len(left) - 1, 3)):
            yield Formula(" + ".join(["{}"] * len(left[start:])), lambda *values: sum(values), tuple(left[start:]))
    if len(plain) > _WIDEST:
        return
    # Whatever its heading, a column may come from two on its left. The other rows have to bear that out.
    for pair in permutations(plain if name & _DIFFERENCES else left[-3:], 2):
        yield Formula("{} - {}", lambda a, b: a - b, pair)
        yield Formula("{} ÷ {}", divide, pair)
        if pair[0] < pair[1]:
            yield Formula("{} + {}", lambda a, b: a + b, pair)
            yield Formula("{} × {}", lambda a, b: a * b, pair)
    for pair in product(left[-2:], [at for at in rates if at < target][-2:]):
        yield Formula("{} × {}", lambda a, b: a * b, pair)
        yield Formula("{} × (1 - {})", lambda a, b: a * (1 - b), pair)
        yield Formula("{} × (1 + {})", lambda a, b: a * (1 + b), pair)
    if name & _BALANCES:
        for start in (*left[:1], ~target):
            for moved in (at for at in left if at != start):
                yield Formula("{} - {}", lambda a, b: a - b, (start, moved))
                yield Formula("{} + {}", lambda a, b: a + b, (start, moved))
            for pair in permutations([at for at in left if at != start], 2):
                yield Formula("{} + {} - {}", lambda a, b, c: a + b - c, (start, *pair))
                yield Formula("{} + {} + {}", lambda a, b, c: a + b + c, (start, *pair))


def _line_amounts(grid: Grid, target: int, plain: list[int]) -> Iterator[Formula]:
    quantity = grid.quantity
    prices = [
        at for at in plain if at != quantity and at < target and grid.names[at] & (labels.PRICES | {"cost", "per"})
    ]
    if quantity is None or quantity == target:
        yield from (
            Formula("{} × {}", lambda a, b: a * b, pair) for pair in combinations(plain[:4], 2) if pair[1] in prices
        )
        return
    for price in prices[:2]:
        others = [at for at in grid.figures if at not in (quantity, price, target)]
        plainly = not others and not _PER_MANY.search(" ".join(grid.headings))
        yield Formula("{} × {}", lambda a, b: a * b, (quantity, price), plainly)
        for other in others[:3]:
            columns = (quantity, price, other)
            yield Formula("{} × {} × (1 - {})", lambda a, b, c: a * b * (1 - c), columns)
            yield Formula("{} × {} × (1 + {})", lambda a, b, c: a * b * (1 + c), columns)
            yield Formula("{} × {} - {}", lambda a, b, c: a * b - c, columns)
            yield Formula("{} × {} + {}", lambda a, b, c: a * b + c, columns)
            yield Formula("{} × ({} - {})", lambda a, b, c: a * (b - c), columns)
            yield Formula("{} × {} × {}", lambda a, b, c: a * b * c, columns)


def _shares(grid: Grid, plain: list[int]) -> Iterator[Formula]:
    for at in plain:
        entries = [(entry.role, entry.cell.number.value) for entry in grid.entries(at) if entry.cell.number]
        totals = [value for role, value in entries if role is Role.TOTAL]
        whole = totals[-1] if totals else sum(value for _, value in entries)
        yield Formula(f"{{}} ÷ {show(whole)}", lambda part, whole=whole: divide(part, whole), (at,))
        yield Formula("the change from {} to {}", lambda old, new: divide(new, old) - 1, (~at, at))
    for pair in permutations(plain, 2):
        yield Formula("{} ÷ {}", divide, pair)
        yield Formula("the change from {} to {}", lambda old, new: divide(new, old) - 1, pair)


def _column(scene: Scene, grid: Grid, target: int, rows: list[Row], formulas: list[Formula]) -> Iterator[Finding]:
    """Finds the formula that the column follows, and then holds each row to it."""
    budget, tried = scene.case.budget, rows[:_TRIED_ROWS]
    budget.spend(15 * len(formulas) * len(tried))
    formula, most = formulas[0], 0
    for candidate in formulas:
        fits = [_holds(candidate, row, target) for row in tried]
        if fits.count(True) > most:
            formula, most = candidate, fits.count(True)
            if False not in fits and None not in fits[1:]:
                break
    if not most and not formula.named:
        return
    results = [(row, holds) for row in rows if (holds := _holds(formula, row, target)) is not None]
    borne_out = _is_borne_out(formula, target, results, is_named=bool(grid.names[target] & _RESULTS))
    for row, holds in results:
        budget.spend(100)
        operands, stated = _operands(formula, row), row.cells[target].number
        if stated and operands and (holds or borne_out):
            true = middle(formula.compute(*(number.value for number in operands)))
            budget.spend(0 if holds else 20 * len(formulas))
            is_plain = formula.named and "(" not in row.label
            if not holds and not is_plain and not could_be_slip(stated, true):
                continue
            if holds or not _is_doubtful(scene, grid, row, stated, true, operands, formulas, target):
                claim = formula.wording.format(*(show(number.value) for number in operands))
                yield verdict(scene.case, holds, claim, true, stated, row.cells[0].first)


def _operands(formula: Formula, row: Row) -> list[Number] | None:
    """An empty cell is a zero, unless the formula multiplies or divides by it."""
    numbers = []
    for place, at in enumerate(formula.columns):
        if at < 0 and row.above is None:
            return None
        cell = row.above[~at] if at < 0 and row.above else row.cells[at]
        is_needed = at < 0 or (place < 2 and not {"×", "÷", "from"}.isdisjoint(formula.wording.split()))
        if cell.number is None and (is_needed or not cell.is_blank):
            return None
        numbers.append(cell.number or Number(0, None, 0, 0))
    return numbers


def _holds(formula: Formula, row: Row, target: int) -> bool | None:
    operands, stated = _operands(formula, row), row.cells[target].number
    if operands is None or stated is None:
        return None
    try:
        true = formula.compute(*(number.value for number in operands))
        if shows(stated, true):
            return True
        # Rounded operands move a sum or a product a little, and a small difference or change by any amount.
        if "×" in formula.wording and magnitude(middle(true) - stated.value) * 5 > magnitude(stated.value):
            return False
        return shows(stated, formula.compute(*(_as_shown(number, formula) for number in operands)))
    except Undefined:
        return None


def _as_shown(number: Number, formula: Formula) -> Value:
    is_factor = "×" in formula.wording and (number.percent or (not number.places and number.scale == 1))
    return number.value if is_factor else blurred(number)


def _is_borne_out(formula: Formula, target: int, results: list[tuple[Row, bool]], *, is_named: bool) -> bool:
    """Whether enough rows follow the formula, by more than chance, for the others to be wrong."""
    held = [row for row, holds in results if holds]
    if formula.named:
        return bool(held) or len(results) == 1
    is_rated = any(n.percent for row in held for at in (target, *formula.columns) if (n := row.cells[at].number))
    digits = sum(
        len(significant_digits(stated).rstrip("" if stated.percent else "0"))
        for row in held
        if (stated := row.cells[target].number) and all(n.value != stated.value for n in _operands(formula, row) or ())
    )
    return 2 * len(held) >= len(results) and digits >= (3 if is_named or is_rated else 6)


def _is_doubtful(
    scene: Scene,
    grid: Grid,
    row: Row,
    stated: Number,
    true: Exact,
    operands: list[Number],
    others: list[Formula],
    target: int,
) -> bool:
    first = row.cells[0].first
    terms = " ".join(
        [row.label, *(cell.text for cell in row.cells if cell.number and ("(" in cell.text[1:] or "/" in cell.text))]
    )
    hourly = re.sub(r"(?:/|per )(?:hr?|hour|unit|each|ea|kg|lb|gb|night|day|seat|user)\b", "", terms)
    excess = (stated.value - true) * is_telling_slip(stated, true)
    factors = [int(digits) for digits in re.findall(r"\b\d{1,6}\b", row.label.replace(",", "")) if int(digits)]
    return (
        bool(_OTHER_TERMS.search(hourly))
        or (role_of(words_in(row.label)) in (Role.CREDIT, Role.TOTAL) and not excess)
        or stated.value in (0, -true)
        or len({number.currency for number in [*operands, stated]} - {""}) > 1
        or is_roughly(stated, true, hedged=any(cell.hedged for cell in row.cells))
        or any(_holds(other, row, target) for other in others)
        or any(shows(stated, true * factor) or shows(stated, divide(true, factor)) for factor in factors)
        or _is_converted(operands, stated, true)
        or (stated.value > true and operands[0].value > _WORKING_WEEK and "hours" in grid.names[grid.quantity or 0])
        or scene.mentions_unlisted_terms(grid.first, grid.stop, [*grid.headings, *grid.labels[-8:]], excess, true)
        or scene.is_copied(stated)
        or scene.accounts_for(stated, true, max(grid.first, first - _NEAR), min(grid.stop, first + _NEAR))
    )


def _is_converted(operands: list[Number], stated: Number, true: Exact) -> bool:
    """500 g at a price per kilogram, or 90 minutes at an hourly rate."""
    has_unit = any(number.unit for number in operands)
    return has_unit and any(
        shows(stated, true * size) or shows(stated, divide(true, size)) for size in (12, 60, 100, 1000)
    )
