"""The figures that a question is about, as one table: from a tool, from the question, or from the turn before it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Number
from carnot_guard.arithmetic.values import ratio
from carnot_guard.asking.question import Question, is_dense_with_digits
from carnot_guard.conversation import Turn
from carnot_guard.limits import Budget
from carnot_guard.reading.ledgers import lists, records, tables
from carnot_guard.reading.ledgers.labels import AMOUNTS, IDENTIFIERS, PRICES, QUANTITIES, RATIOS, words_in
from carnot_guard.reading.ledgers.rows import Cell, Grid
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.marks import under_each_mark
from carnot_guard.reading.shapes import MONTHS, figures_of
from carnot_guard.reading.vocabulary import words

LARGEST = 100_000
"""Characters of tool results. The figures in more than this are not added up."""

_SHORT = 2_000
_MOST_FIGURES = 16
_MOST_KINDS = 5
_INCOMPLETE = re.compile(
    r"""(?:has_?(?:more|next)\w*|truncated|incomplete\w*|partial)["']?:\ ?true
      | (?:next|cursor|continuation)\w*["']?:\ ?["'\d][^"']
      | total_?pages["']?:\ ?(?!1\b)\d|truncated\b(?!["']?:)|\bmore\ rows|\bshowing\b|\.\.\.|…
      | \berror\b(?!["']?:\ ?(?:null|none|false))""",
    re.VERBOSE,
)
_COUNT_IN_LABEL = re.compile(rf"(?<![\w#/-]){''.join(f'(?<!{month} )' for month in sorted(MONTHS))}\d++(?![/-]\d)")
_CURRENCY = re.compile(r"[$€£¥₹]|\b(?:usd|eur|gbp|jpy|inr|chf|cad|aud)\b")
_GATHERS = words("total both together altogether combined profit difference left")
_IN_CENTS = re.compile(r"cents|minor|currency|amount")
_COUNTS = words("count total results records rows size")
# What may stand between two figures of a list: a unit, a separator, and the next figure's label.
_BETWEEN = re.compile(r"[wvc]?(?:[wo]w{1,2})?(?:,&?|&|L+|\.L*)[-*#]?(?P<label>(?:[wvP]{1,3}|vn)?[:=e-]?)c?")
_BARE_BETWEEN = re.compile(r"[wvc]?(?:,&?|&|L+)[-*#]?c?|c?")
_TAKES_AWAY = re.compile(
    r"(?:ed|ate|lost|gave|sold|spent|paid|took|threw|broke|got|won|bought|made|loses?|gives?|eats?)$"
)


class Source(NamedTuple):
    grid: Grid
    wording: Text
    """The question without the figures."""
    request: str | None = None
    """The calls that fetched the figures, if a tool returned them."""


def find_source(question: Question, budget: Budget) -> Source | None:
    conversation, mark = question.conversation, question.text.decimal_mark
    if results := [turn for turn in conversation.after if turn.role == "tool"]:
        grid = _fetched(results, mark, budget)
        return Source(grid, question.text, " ".join(turn.call for turn in results).lower()) if grid else None
    if found := _within(question.text, budget) if question.text.raw == conversation.question else None:
        return Source(found[0], Text(found[1], mark))
    # Only the exchange just before counts, and only if one turn of it holds figures.
    earlier = [turn for turn in conversation.before[-2:] if any(map(str.isdigit, turn.text[:2000]))]
    if len(earlier) == 1 and len(conversation.before) <= 3 and _may_be_figures(earlier[0].text):
        budget.allow(len(earlier[0].text))
        if earlier[0].role != "tool" and (found := _within(Text(earlier[0].text, mark), budget)):
            return Source(found[0], Text(f"{found[1]}\n{question.text.raw}", mark))
    return None


def _may_be_figures(turn: str) -> bool:
    """A short turn, or a long one that is a table and not a document."""
    return len(turn) < _SHORT or (len(turn) < LARGEST and is_dense_with_digits(turn))


def groups_of_figures(question: Question, budget: Budget) -> list[list[Number]]:
    """Figures that belong together: those of one turn, of one column of a table, or of one kind of row in it."""
    conversation, mark = question.conversation, question.text.decimal_mark
    results = [turn for turn in conversation.after if turn.role == "tool"]
    if any(len(set(_CURRENCY.findall(turn.text[:LARGEST].lower()))) > 1 for turn in results if "rate" not in turn.text):
        return []
    groups = [] if results else [_figures(question.text)]
    if len(results) > 1 and all(len(turn.text) < _SHORT // 20 for turn in results):
        groups.append(_figures(Text("\n".join(turn.text for turn in results), ".")))
    for turn in results[-1:] or conversation.before[-2:]:
        if len(turn.text) < _SHORT and not (results and _INCOMPLETE.search(turn.text.lower())):
            budget.allow(len(turn.text))
            groups.append(_figures(Text(turn.text, "." if results else mark)))
    if groups and (asked := _figures(question.text)) and groups[-1] != asked and groups[-1]:
        groups.append(groups[-1] + asked)  # the last answer or result, and what the user adds to it
    replies = [turn.text for turn in conversation.before[-6:] if turn.role == "assistant" and len(turn.text) < _SHORT]
    if (
        len(replies) > 1 and not results and not _GATHERS.isdisjoint(question.text.words)
    ):  # prices that were quoted one at a time
        groups.append([number for number in _figures(Text("\n".join(replies), mark)) if number.currency])
    has_layout = results or "\n" in question.text.raw or conversation.before
    if source := find_source(question, budget) if has_layout else None:
        groups += _columns(source.grid)
    # Amounts from a payments system are in cents.
    is_payment = any(_IN_CENTS.search(turn.text[:_SHORT].lower()) for turn in results)
    whole = [group for group in groups if is_payment and all(n.places == 0 and n.face > 99 for n in group)]
    groups += [[replace(n, face=ratio(n.face, 100), places=2) for n in group] for group in whole]
    return [group for group in groups if group]


def _figures(text: Text) -> list[Number]:
    if text.kinds.count("n") > _MOST_FIGURES:
        return []
    figures = [number for number in figures_of(under_each_mark(text)[0]) if number.value and number.digits != "one"]
    return figures if all(number.places is not None for number in figures) else []  # "a third" is a step


def _columns(grid: Grid) -> Iterator[list[Number]]:
    kinds = [at for at in range(len(grid.headings)) if at not in grid.figures]
    parts = [grid.rows] + [
        [row for row in grid.rows if row[at].text == value]
        for at in kinds
        if 1 < len(values := {row[at].text for row in grid.rows}) < min(len(grid.rows), _MOST_KINDS)
        for value in sorted(values)
    ]
    for rows in parts:
        for at in grid.figures:
            yield [number for row in rows if (number := row[at].number)]
    if len(grid.figures) == 2:  # a quantity and a price
        yield [number for row in grid.rows for at in grid.figures if (number := row[at].number)]


def _fetched(results: list[Turn], mark: str | None, budget: Budget) -> Grid | None:
    size = sum(len(turn.text) for turn in results)
    if size > LARGEST or any(_INCOMPLETE.search(turn.text.lower()) for turn in results):
        return None
    budget.allow(size)
    if len(results) == 1:
        found = _within(Text(results[0].text, mark), budget)
        return found[0] if found and not any(map(str.isdigit, found[1])) else None
    # The same tool, called once for each row.
    rows: records.Record = {}
    for turn in results:
        name, _, arguments = turn.call.partition(" ")
        row = records.read_json(Text(turn.text if "{" in turn.text else f'{{"value": {turn.text}}}', "."), budget).get(
            "0"
        )
        if name != results[0].call.partition(" ")[0] or not isinstance(row, dict):
            return None
        values = re.findall(r': ?"?([^",}]+)', arguments)
        rows[str(len(rows))] = {"call": Cell(" ".join(values).lower(), 0), **row}
    repeated = len({turn.call for turn in results}) < len(results)
    return None if repeated else records.grid_of(rows)


def _within(text: Text, budget: Budget) -> tuple[Grid, str] | None:
    """The one set of figures in a text, and the rest of the text."""
    raw, kinds = text.raw, text.kinds
    if '":' in kinds or "[(" in raw or "':" in raw or raw.startswith("["):
        start, end = (
            min(at for at in (raw.find("["), raw.find("{"), len(raw)) if at >= 0),
            max(map(raw.rfind, "]}")) + 1,
        )
        grid = _in_records(records.read_json(Text(raw[start:end], "."), budget))
        return (grid, f"{raw[:start]}\n{raw[end:]}") if grid else None
    if "L" in kinds[: text.count] and "|" not in kinds and (found := tables.separated(text, budget)):
        return found
    text, *others = under_each_mark(text)
    if others and text.decimal_mark:
        return None  # 1.200 may be either
    if "|" in kinds:
        grids = list(tables.tables(text, budget))
        return _cut(text, grids[0]) if len(grids) == 1 else None
    grid = _in_lines(text, budget) or _in_a_sentence(text)
    return _cut(text, grid) if grid else None


def _cut(text: Text, grid: Grid) -> tuple[Grid, str]:
    return grid, f"{text.raw[: text.start(grid.first)]}\n{text.raw[text.start(grid.stop) :]}"


def _in_records(root: records.Record) -> Grid | None:
    found = [(key, record) for key, record in records.nested(root) if record is not root]
    grids = [grid for _, record in found if (grid := records.grid_of(record)) and grid.figures]
    if grids:
        headings = next((record for key, record in found if key == "columns"), {})
        if len(headings) == len(grids[0].headings):  # rows as arrays, with their columns named beside them
            grids[0] = replace(
                grids[0],
                headings=[cell.text.replace("_", " ") for cell in headings.values() if isinstance(cell, Cell)]
                or grids[0].headings,
            )
        # An amount beside the rows, such as a total, a fee or a count of more rows than these, changes the question.
        beside = [
            (words_in(key), cell.number.value)
            for name, record in found
            if not name.isdigit() or record is root.get("0")
            for key, cell in record.items()
            if isinstance(cell, Cell) and cell.number
        ]
        harmless = all(key & IDENTIFIERS or (key & _COUNTS and value == len(grids[0].rows)) for key, value in beside)
        return grids[0] if len(grids) == 1 and harmless else None
    series = [
        (key, cells)
        for key, record in found
        if len(cells := [(name, cell) for name, cell in record.items() if isinstance(cell, Cell) and cell.number]) > 1
        and len(cells) == len(record)
    ]
    if len(series) != 1:
        return None
    key, cells = series[0]
    rows = [[Cell("" if name.isdigit() else name, 0), cell] for name, cell in cells]
    # The numbers of a bare object may be of different things, {"orders": 9, "revenue": 80}, or not figures at all.
    names = frozenset().union(*(words_in(name) for name, _ in cells))
    if names & (IDENTIFIERS | RATIOS | QUANTITIES | AMOUNTS | PRICES):
        return None
    return Grid(["", "" if key.isdigit() else key], rows, 0, 0)


def _in_lines(text: Text, budget: Budget) -> Grid | None:
    ledgers = [ledger for ledger in lists.lists(text, budget, 0, text.count) if len(ledger.entries) > 1]
    if len(ledgers) != 1 or any(_COUNT_IN_LABEL.search(entry.label) for entry in ledgers[0].entries):
        return None
    rows = [[Cell(entry.label, entry.start), entry.cell] for entry in ledgers[0].entries]
    return Grid(["", ""], rows, ledgers[0].first, ledgers[0].stop)


def _in_a_sentence(text: Text) -> Grid | None:
    """ "$42.18, $17.60 and $8.99", or "rent $1,200, food $400 and gas $90"."""
    kinds, figures = text.kinds, figures_of(text)
    runs: list[list[tuple[str, Number]]] = []
    for before, number in zip([None, *figures], figures, strict=False):
        between = _BETWEEN.fullmatch(kinds, before.stop, number.first) if before else None
        if before and _BARE_BETWEEN.fullmatch(kinds, before.stop, number.first):
            runs[-1].append(("", number))
        elif between and "." not in between[0] and not any(map(_TAKES_AWAY.search, text.words[slice(*between.span())])):
            runs[-1].append((" ".join(text.words[slice(*between.span("label"))]).strip(" :=-"), number))
        else:
            runs.append([("", number)])
    run = max(runs, key=len, default=[])
    if len(run) < 2 or (len(run) == 2 and run[1][0]):
        return None
    first, last = run[0][1], run[-1][1]
    start = first.first - (kinds[first.first - 1] == "c")
    if run[1][0]:  # the first figure has a label too
        end, start = start, start - (kinds[start - 1] in ":=-") - 1
        run[0] = (" ".join(text.words[max(start, 0) : end]).strip(" :=-"), first)
    for _, number in run:
        if kinds[number.stop] == "c":
            number.currency = number.currency or text.words[number.stop]
        elif kinds[number.stop] in "wv" and not number.currency and (number is not last or first.unit):
            number.unit = (text.words[number.stop].removesuffix("s"),)
    rows = [[Cell(label, 0), Cell(number.digits, number.first, number)] for label, number in run]
    return Grid(["", " ".join(first.unit)], rows, max(start, 0), last.stop + bool(last.unit or kinds[last.stop] == "c"))
