"""Markdown tables, and values separated by commas, semicolons or tabs."""

import csv
import re
from collections.abc import Iterator

from carnot_guard.limits import Budget
from carnot_guard.reading.ledgers.rows import Cell, Grid, read_cell
from carnot_guard.reading.lexer import Text

WIDEST = 24

_TABLE = re.compile(r"(?<![^L])(?:[^L|]*+\|[^L]*+L){3,}")
_RULE = re.compile(r"[-:|=+]+")
_FIELD_NAMES = re.compile(r"^[^\W\d][\w ()%$€£/.-]{0,40}(?:([,;\t]) ?[^\W\d][\w ()%$€£/.-]{0,40}){1,23}\r?$", re.M)


def tables(text: Text, budget: Budget) -> Iterator[Grid]:
    for block in _TABLE.finditer(text.kinds):
        budget.spend(4 * len(block[0]))
        rows, at = [], block.start()
        for line in block[0].split("L")[:-1]:
            if not _RULE.fullmatch(line):
                rows.append(_cells(text, at, line))
            at += len(line) + 1
        if len(rows) < 2 or len(rows[0]) > WIDEST:
            continue
        width, headed = len(rows[0]), _is_headed(block[0], rows[0])
        body = [_fitted(row, width) for row in rows[headed:]]
        yield Grid([cell.text if headed else "" for cell in rows[0]], body, block.start(), block.end())


def _is_headed(block: str, top: list[Cell]) -> bool:
    return bool(_RULE.fullmatch(block.split("L", 2)[1])) or not any(cell.number for cell in top)


def _cells(text: Text, at: int, line: str) -> list[Cell]:
    at += line.startswith("|")
    cells = []
    for kinds in line.removeprefix("|").removesuffix("|").split("|"):
        cells.append(read_cell(text, at, at + len(kinds)))
        at += len(kinds) + 1
    return cells


def _fitted(row: list[Cell], width: int) -> list[Cell]:
    """A total row often has too few cells or too many, and its last amount belongs in the last column."""
    if len(row) == width:
        return row
    filled = [cell for cell in row if cell.text] or row
    head = filled[:-1][: width - 1]
    return [*head, *[Cell("", row[0].first)] * (width - 1 - len(head)), filled[-1]]


def separated(text: Text, budget: Budget) -> tuple[Grid, str] | None:
    """The first CSV table, and the text around it. Its positions are not those of `text`, where 7,250 is one token."""
    for heading in _FIELD_NAMES.finditer(text.raw):
        lines = text.raw[heading.start() :].split("\n")
        budget.spend(len(lines))
        rows: list[list[str]] = []
        for line in lines:
            row = next(csv.reader([line.strip("\r").replace("\r", " ")[:2000]], delimiter=heading[1]), [])
            if rows and (len(row) != len(rows[0]) or line.rstrip().endswith("?")):
                break
            rows.append(row)
        if len(rows) > 2:
            table = "\n".join(f"| {' | '.join(cell.replace('|', ' ') for cell in row)} |" for row in rows)
            grid = next(tables(Text(table, text.decimal_mark), budget), None)
            return (grid, "\n".join([text.raw[: heading.start()], *lines[len(rows) :]])) if grid else None
    return None
