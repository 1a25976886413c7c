"""The figures that a question is about, as columns: from a tool, from the question, or from the turn before it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from carnot_guard.conversation import Turn
from carnot_guard.exchange import Question
from carnot_guard.lexicon.ledger import AMOUNTS, IDENTIFIERS, PRICES, QUANTITIES, RATIOS, words_in
from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.layouts.cells import Cell, Table
from carnot_guard.reading.layouts.enumerations import Enumeration, enumeration_in
from carnot_guard.reading.layouts.grids import Grid
from carnot_guard.reading.layouts.lists import lists_in
from carnot_guard.reading.layouts.records import Record, key_words, nested
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.marks import decimal_mark_of
from carnot_guard.sources.document import Document

LARGEST = 100_000
"""The figures in more characters than this are not added up."""

_INCOMPLETE = re.compile(
    r"""(?:has_?(?:more|next)\w*|truncated|incomplete\w*|partial)["']?:\ ?true
      | (?:next|cursor|continuation)\w*["']?:\ ?["'\d][^"']
      | total_?pages["']?:\ ?(?!1\b)\d | truncated\b(?!["']?:) | \bmore\ rows | \bshowing\b | \.\.\. | …
      | \berror\b(?!["']?:\ ?(?:null|none|false))""",
    re.VERBOSE,
)
_SELECTED = re.compile(r"\bselect\s+(?:distinct\s+)?([\w\s.,]{1,300}?)\s+from\b")
_BRACKETED = re.compile(r"[\[{].*[\]}]", re.DOTALL)
_ARGUMENT = re.compile(r': ?"?([^",}]+)')
_COUNTS = words("count total results records rows size")
_OF_DIFFERENT_THINGS = IDENTIFIERS | RATIOS | QUANTITIES | AMOUNTS | PRICES
_SHORT_TURN = 2_000


class Column(NamedTuple):
    heading: str
    figures: Sequence[Figure | None]


class Data(NamedTuple):
    columns: list[Column]
    categories: dict[str, list[str]]
    """The columns of words, in lower case, by heading."""
    amount: int | None = 0
    """The column that is meant if none is named."""
    wording: str = ""
    """What the user says around the figures, in lower case."""
    calls: str | None = None
    """The calls that fetched them, if a tool returned them."""

    @property
    def labels(self) -> list[str]:
        rows = zip(*self.categories.values(), strict=True)
        return [" ".join(filter(None, row)) for row in rows] or [""] * len(self.columns[0].figures)


def data_of(question: Question, budget: Budget) -> Data | None:
    sources, conversation = question.sources, question.conversation
    if results := [turn for turn in conversation.after if turn.role == "tool"]:
        data = _fetched(results, sources.results, budget)
        calls = " ".join(turn.call for turn in results).lower()
        return data and data._replace(wording=question.wording, calls=calls)
    if question.is_padded and not (len(conversation.question) <= LARGEST and sources.question.is_structured):
        return None
    if data := _within(sources.question, budget):
        return data
    # Only the exchange just before counts, and only if one turn of it holds figures.
    earlier = [turn for turn in conversation.before[-2:] if any(map(str.isdigit, turn.text[:_SHORT_TURN]))]
    if len(earlier) != 1 or len(conversation.before) > 3 or earlier[0].role == "tool":
        return None
    document = Document(earlier[0].role, earlier[0].role, earlier[0].text[: LARGEST + 1], question.decimal_mark)
    may_be_figures = len(document.text) < _SHORT_TURN or (len(document.text) <= LARGEST and document.is_structured)
    data = _within(document, budget) if may_be_figures else None
    return data and data._replace(wording=f"{data.wording}\n{question.wording}")


def _fetched(results: list[Turn], documents: list[Document], budget: Budget) -> Data | None:
    if sum(len(turn.text) for turn in results) > LARGEST or any(_INCOMPLETE.search(d.lower) for d in documents):
        return None
    if len(results) > 1:
        return _one_row_a_call(results, documents)
    selected = _SELECTED.search(results[0].call.lower())
    headings = (
        [key_words(name.split()[-1].rpartition(".")[2]) for name in selected[1].split(",") if name.strip()]
        if selected
        else []
    )
    data = _within(documents[0], budget, headings)
    return None if data is None or any(map(str.isdigit, data.wording)) else data


def _one_row_a_call(results: list[Turn], documents: list[Document]) -> Data | None:
    """One tool was called with different arguments, and returned one figure each time."""
    names = {turn.call.partition(" ")[0] for turn in results}
    if len(names) > 1 or len({turn.call for turn in results}) < len(results):
        return None
    fields = [_fields(document.records.get("0")) or {"": Cell(document.text, 0)} for document in documents]
    figures = [
        {key: figure for key, cell in row.items() if (figure := cell.figure(".", d.name))}
        for row, d in zip(fields, documents, strict=True)
    ]
    keys = [key for key in figures[0] if not words_in(key_words(key)) & IDENTIFIERS]
    labels = [" ".join(_ARGUMENT.findall(turn.call)).lower() for turn in results]
    columns = [Column(key_words(key), [row.get(key) for row in figures]) for key in keys]
    return Data(columns, {"": labels}, 0 if len(columns) == 1 else None) if columns else None


def _fields(record: Record | Cell | None) -> dict[str, Cell]:
    return {key: cell for key, cell in record.items() if isinstance(cell, Cell)} if isinstance(record, dict) else {}


def _within(document: Document, budget: Budget, headings: Sequence[str] = ()) -> Data | None:
    """The one set of figures in a document."""
    if not document.records and len(document.drawn_tables) > 1:
        return None
    budget.allow(len(document.text))
    text = Text(document.text, document.decimal_mark, document.name)
    if document.records:
        data = _in_records(document, text, headings)
        brackets = _BRACKETED.search(document.text)
        start, end = brackets.span() if brackets else (0, len(document.text))
    elif document.decimal_mark == "," and not decimal_mark_of(document.text).is_sure:
        return None
    elif tables := document.drawn_tables:
        data = _from_table(text, tables[0])
        start, end = tables[0].start, tables[0].end
    elif listed := _in_lines(text) or enumeration_in(text):
        labels, figures, start, end = listed
        data = Data([Column(" ".join(figures[0].unit), figures)], {"": labels})
    else:
        return None
    gap = "\n" if "\n" in document.text[start:end] or document.records else " "
    return data and data._replace(wording=f"{document.lower[:start]}{gap}{document.lower[end:]}")


def _from_table(text: Text, table: Table, *, is_record: bool = False) -> Data | None:
    grid = Grid(text, table, is_record=is_record)
    columns = [Column(table.headings[at], [row[at] for row in grid.rows]) for at in grid.columns]
    categories = {
        heading or " " * at: [row[at].text.lower() for row in table.rows]
        for at, heading in enumerate(table.headings)
        if at not in grid.columns and not any(row[at] for row in grid.rows)
    }
    amount = None if grid.amount is None else grid.columns.index(grid.amount)
    return Data(columns, categories, amount) if columns else None


def _in_records(document: Document, text: Text, headings: Sequence[str]) -> Data | None:
    records = [(key, record) for key, record in nested(document.records) if record is not document.records]
    if not document.tables:
        return _in_one_object(document, records)
    table = document.tables[0]
    if len(headings) == len(table.headings) and not any(table.headings):
        table = table._replace(headings=list(headings))
    # An amount beside the rows, such as a total, a fee or a count of more rows than these, changes the question.
    inside = {cell.start for row in table.rows for cell in row}
    for _, record in records:
        for key, cell in _fields(record).items():
            figure, name = None if cell.start in inside else cell.figure(), words_in(key_words(key))
            if figure and not (name & IDENTIFIERS or (name & _COUNTS and figure.value == len(table.rows))):
                return None
    return _from_table(text, table, is_record=True) if len(document.tables) == 1 else None


def _in_one_object(document: Document, records: list[tuple[str, Record]]) -> Data | None:
    """The values of {"jan": 9, "feb": 12} are a series, and those of {"orders": 9, "revenue": 80} are not."""
    found = [(key, fields) for key, record in records if len(fields := _fields(record)) == len(record) > 1]
    if len(found) != 1:
        return None
    key, fields = found[0]
    labels = [key_words(name) for name in fields]
    column = Column("" if key.isdigit() else key_words(key), [c.figure(".", document.name) for c in fields.values()])
    return None if words_in(" ".join(labels)) & _OF_DIFFERENT_THINGS else Data([column], {"": labels})


def _in_lines(text: Text) -> Enumeration | None:
    ledgers = [ledger for ledger in lists_in(text, 0, text.count) if len(ledger.lines) > 1] if "\n" in text.raw else []
    lines = ledgers[0].lines if len(ledgers) == 1 else []
    figures = [line.figure for line in lines if line.figure and not line.terms]
    if not lines or len(figures) < len(lines):
        return None
    return Enumeration([line.label for line in lines], figures, ledgers[0].start, ledgers[0].end)
