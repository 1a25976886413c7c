"""Totals with no equals sign: under a table, a list or a receipt, or beside the line items of JSON or YAML."""

from collections.abc import Iterator
from fractions import Fraction

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import Exact, around, magnitude, ratio, show
from carnot_guard.asking.topics import MEAN
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.leeway import Scene, could_be_slip, is_roughly, is_telling_slip, under_either_mark, verdict
from carnot_guard.checks.rounding import coarsest_step, shows
from carnot_guard.checks.rules.totals.columns import derived_columns
from carnot_guard.checks.rules.totals.sums import Part, is_doubtful, is_no_sum, other_sums, parts_of, rate_in
from carnot_guard.checks.rules.totals.surcharges import surcharge
from carnot_guard.reading.ledgers import lists, records, tables
from carnot_guard.reading.ledgers.labels import DISCOUNTS, PRICES, RATIOS, Role
from carnot_guard.reading.ledgers.rows import Entry, Grid, Ledger

_STARTS_TRIED = 8
_LOOKBACK = 60
_SHOWN_PARTS = 8


def totals(case: Case) -> Iterator[Finding]:
    text = case.text
    if text.count > 8 and (_has_table(case) or _has_records(case) or lists.has_total(text)):
        yield from under_either_mark(case, _laid_out)


def _has_table(case: Case) -> bool:
    return case.text.kinds.count("|") > 2


def _has_records(case: Case) -> bool:
    return case.text.kinds.count('":') > 2 or records.is_yaml(case.text)


def _laid_out(scene: Scene) -> Iterator[Finding]:
    for layout in _layouts(scene):
        yield from derived_columns(scene, layout) if isinstance(layout, Grid) else _running_totals(scene, layout)


def _layouts(scene: Scene) -> Iterator[Grid | Ledger]:
    text, budget = scene.text, scene.case.budget
    if _has_records(scene.case):
        read = records.read_json if '":' in text.kinds else records.read_yaml
        for key, record in records.nested(read(text, budget)):
            if layout := records.grid_of(record) or records.ledger_of(key, record):
                yield layout
        return
    grids = list(tables.tables(text, budget)) if _has_table(scene.case) else []
    yield from lists.lists(text, budget, 0, grids[0].first if grids else text.count)
    for grid, stop in zip(grids, [*(grid.first for grid in grids[1:]), text.count], strict=False):
        yield grid
        below = list(lists.lists(text, budget, min(grid.stop, stop), stop))
        for column in grid.figures:
            ledger = _column(grid, column)
            if column == grid.amount:
                _carry_on(scene, ledger, below, alone=len(grids) == 1)
            yield ledger
        yield from below


def _column(grid: Grid, at: int) -> Ledger:
    name, is_amount = grid.names[at], at == grid.amount
    additive = not name & (RATIOS | {"balance"}) and (is_amount or not name & PRICES)
    itemised = is_amount and grid.quantity is not None and len(grid.figures) > 2
    entries = grid.entries(at)
    # A last row in bold sums up, whatever it is called: "All teams", "Average".
    if [entry.cell.stressed for entry in entries[-4:]] == [False, False, False, True]:
        entries[-1].role = Role.TOTAL if entries[-1].role is Role.ITEM else entries[-1].role
    return Ledger(entries, grid.first, grid.stop, grid.headings[at], additive, itemised)


def _carry_on(scene: Scene, ledger: Ledger, below: list[Ledger], *, alone: bool) -> None:
    """A table's subtotal, tax and total often stand under it, as lines or in a sentence."""
    text = scene.text
    start = min(ledger.stop + (text.kinds[ledger.stop] == "L"), text.count)
    has_total = any(entry.role is Role.TOTAL for entry in ledger.entries)
    if below and below[0].first <= start + 4 and below[0].entries[0].role is not Role.ITEM:
        if alone or not has_total:
            ledger.entries += below[0].entries
            ledger.stop = below.pop(0).stop
    elif alone and not has_total and (total := lists.total_in_prose(text, *text.sentence(start), ledger.entries)):
        ledger.entries.append(total)
        ledger.stop = total.cell.first + 2


def _running_totals(scene: Scene, ledger: Ledger) -> Iterator[Finding]:
    """Each total stands in for the lines that it adds up, so a later one builds on it."""
    if len(ledger.entries) < 3:
        return
    pending: list[Entry] = []
    for place, entry in enumerate(ledger.entries):
        if entry.role is Role.TOTAL and entry.cell.number:
            start, finding = _total(scene, ledger, pending, entry, entry.cell.number)
            del pending[start:]
        else:
            finding = surcharge(scene, ledger, place)
        if finding:
            yield finding
        pending.append(entry)


def _total(
    scene: Scene, ledger: Ledger, pending: list[Entry], total: Entry, stated: Number
) -> tuple[int, Finding | None]:
    """Where the lines that a total adds up start, and whether it is their sum."""
    starts = [
        at
        for at in sorted({0, *range(max(len(pending) - _LOOKBACK, 0), len(pending))})[: len(pending)]
        if at == 0 or pending[at].opens or Role.TOTAL in (pending[at].role, pending[at - 1].role)
    ]
    runs = {}
    # A subtotal most likely closes the last section, and any other total closes them all.
    tried = starts[:1] + starts[1:][-_STARTS_TRIED:]
    for start in tried[::-1] if total.label.startswith("sub") and len(starts) > 3 else tried:
        scene.case.budget.spend(40 * (len(pending) - start))
        if not (parts := parts_of(pending[start:])):
            continue
        runs[start] = parts
        for signed in (parts, *other_sums(parts)):
            true, claim = _sum(signed, total)
            if true == stated.value or shows(stated, around(true, _slack(signed, stated))):
                return start, verdict(scene.case, True, claim, true, stated, total.start) if len(parts) > 1 else None
    if not runs or 0 not in runs:
        return len(pending), None
    start = min(runs, key=lambda at: (len(runs[at]) < 2, magnitude(_sum(runs[at], total)[0] - stated.value)))
    if start > 0 and not total.label.startswith("sub") and not could_be_slip(stated, _sum(runs[start], total)[0]):
        start = 0
    sums = [_sum(parts, total) for parts in (runs[start], *other_sums(runs[start])) if len(parts) == len(runs[start])]
    slips = [made for made in sums if is_telling_slip(stated, made[0])]
    true, claim = min(slips or sums[:2], key=lambda made: magnitude(made[0] - stated.value))
    hedged = total.cell.hedged or any(part.entry.cell.hedged for part in runs[start]) or "estimat" in total.label
    if is_roughly(stated, true, hedged=hedged):
        return start, None
    if (
        len(runs[start]) < 2
        or (not total.words & MEAN and is_no_sum(ledger, runs[start], stated, true))
        or is_doubtful(scene, ledger, runs[0], total, stated, true)
    ):
        return len(pending), None
    return start, verdict(scene.case, False, claim, true, stated, total.start)


def _sum(parts: list[Part], total: Entry) -> tuple[Exact, str]:
    true = sum(part.value for part in parts)
    terms = [f"{'-' if part.value < 0 else '+'} {show(magnitude(part.value))}" for part in parts[:_SHOWN_PARTS]]
    claim = " ".join(terms).removeprefix("+ ") + (f" + … ({len(parts)} lines)" if len(parts) > _SHOWN_PARTS else "")
    if total.words & MEAN:
        return ratio(true, len(parts)), f"({claim}) ÷ {len(parts)}"
    # "Total with 8% tax", where the tax has no line of its own.
    if (rate := rate_in(total)) and all(part.entry.role in (Role.ITEM, Role.TOTAL) for part in parts):
        factor = 1 - rate if total.words & DISCOUNTS else 1 + rate
        if total.cell.number and total.cell.number.value != true:
            return true * factor, f"({claim}) × {show(factor)}"
    return true, claim


def _slack(parts: list[Part], stated: Number) -> Exact:
    """Each line may have been rounded after the total was taken. Whole amounts among cents, and counts, were not."""
    numbers = [part.number for part in parts]
    if any(number.scale > 1 or number.percent for number in numbers):
        return Fraction(sum(number.step for number in numbers), 2)
    if any(part.entry.cell.hedged for part in parts):
        return Fraction(sum(min(coarsest_step(number), magnitude(number.value) // 10) for number in numbers), 2)
    step = min(number.step for number in [*numbers, stated])
    return 0 if step == 1 and magnitude(stated.value) < 100 * len(parts) else Fraction(step * len(parts), 2)
