"""Tables drawn in text: Markdown and psql output, HTML, and values separated by commas, semicolons or tabs."""

import re
from collections.abc import Iterator

from carnot_guard.reading.layouts.cells import Cell, Table, stripped
from carnot_guard.reading.layouts.records import WIDEST

_PIPED = re.compile(r"^(?:[^\n|]*+\|[^\n]*+(?:\n|\Z)(?:[-+= ]{3,}+\r?\n)?){2,}+", re.MULTILINE)
_RULE = re.compile(r"[-:|=+ \r]*+")
_NUMERIC = re.compile(r"\W*(?!(?:19|20)\d\d(?![.,]?\d))\d[\d.,]*+\W*")
_HTML_TABLE = re.compile(r"<table\b(?:(?!<table\b).)*?</table>", re.IGNORECASE | re.DOTALL)
_HTML_CELL = re.compile(r"<tr\b|<t[dh]\b[^<>]*+>(?:\s|<(?!/t[dh])[^<>]*+>)*+([^<]*+)", re.IGNORECASE)
_NAME = r"""\ ?"?[^\W\d][\w ()%$€£/.-]{0,40}+"?"""
_FIELD_NAMES = re.compile(
    rf"^{_NAME}(?P<separator>[,;\t])(?:{_NAME}|\ ?\d{{4}})(?:\1(?:{_NAME}|\ ?\d{{4}}))*+\r?$", re.M
)
_BEFORE_FIELD_NAMES = re.compile(rf"\n(?={_FIELD_NAMES.pattern})", re.M)
_FIELDS = {separator: re.compile(rf'(?:^|{separator}) ?("[^"]*+"|[^{separator}]*+)') for separator in ",;\t"}


def tables_in(text: str) -> list[Table]:
    """In the order of the text."""
    tables = [*(_piped(text) if "|" in text else ()), *(_html(text) if "</t" in text else ()), *_separated(text)]
    return sorted(tables, key=lambda table: table.start)


def _piped(text: str) -> Iterator[Table]:
    for block in _PIPED.finditer(text):
        rows, at, is_ruled = [], block.start(), False
        for line in block[0].split("\n"):
            if not _RULE.fullmatch(line):
                rows.append(_between_bars(line.rstrip(), at))
            elif len(rows) == 1 and line:
                is_ruled = True
            at += len(line) + 1
        yield from _table(rows, block.start(), block.end(), is_headed=is_ruled)


def _between_bars(line: str, at: int) -> list[Cell]:
    indent = len(line) - len(line.lstrip())
    skipped = indent + 1 if line.startswith("|", indent) else 0
    cells, at = [], at + skipped
    for part in line[skipped:].removesuffix("|").split("|"):
        cells.append(stripped(part, at))
        at += len(part) + 1
    return cells


def _html(text: str) -> Iterator[Table]:
    for table in _HTML_TABLE.finditer(text):
        rows: list[list[Cell]] = [[]]
        for piece in _HTML_CELL.finditer(text, *table.span()):
            if piece[1] is None:
                rows.append([])
            else:
                rows[-1].append(stripped(piece[1], piece.start(1), " \t\r\n"))
        yield from _table([row for row in rows if row], *table.span(), is_headed="<th" in table[0])


def _separated(text: str) -> Iterator[Table]:
    at = 0
    while heading := _heading_from(text, at):
        fields, at = _FIELDS[heading["separator"]], heading.start()
        rows: list[list[Cell]] = []
        while at < len(text):
            end = end if (end := text.find("\n", at)) >= 0 else len(text)
            line = text[at:end]
            row = [stripped(field[1], at + field.start(1), ' \r"') for field in fields.finditer(line)]
            if rows and (len(row) != len(rows[0]) or not any(_NUMERIC.fullmatch(cell.text) for cell in row)):
                break
            rows.append(row)
            at = end + 1
        yield from _table(rows, heading.start(), min(at, len(text)), is_headed=True)


def _heading_from(text: str, at: int) -> re.Match[str] | None:
    """The first at or after the start of a line. Skipping to line breaks is far quicker than trying each character."""
    if heading := _FIELD_NAMES.match(text, at):
        return heading
    line_break = _BEFORE_FIELD_NAMES.search(text, at)
    return line_break and _FIELD_NAMES.match(text, line_break.end())


def _table(rows: list[list[Cell]], start: int, end: int, *, is_headed: bool) -> Iterator[Table]:
    if len(rows) > 1 and len(rows[0]) <= WIDEST:
        width = len(rows[0])
        is_headed = is_headed or not any(_NUMERIC.fullmatch(cell.text) for cell in rows[0])
        headings = [cell.text.strip("*_ ").lower() if is_headed else "" for cell in rows[0]]
        yield Table(headings, [_fitted(row, width) for row in rows[is_headed:]], start, end)


def _fitted(row: list[Cell], width: int) -> list[Cell]:
    """A total row often has too few cells or too many, and its last amount belongs in the last column."""
    if len(row) == width:
        return row
    filled = [cell for cell in row if cell.text] or row
    head = filled[:-1][: width - 1]
    return [*head, *[Cell("", row[0].start)] * (width - 1 - len(head)), filled[-1]]
