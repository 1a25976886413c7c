"""JSON, YAML and Python literals. They are scanned, not loaded, since each value needs its place in the text."""

import re
from collections.abc import Iterator

from carnot_guard.reading.layouts.cells import Cell, Table, stripped
from carnot_guard.tuples import from_fields

Record = dict[str, "Record | Cell"]
"""An object, or an array with its positions for keys."""

# A string that is never closed runs to the end, and an escaped quote opens none. Else each would be scanned from again.
_STRING = r""""(?:[^"\\]++|\\[\s\S]?)*+(?:"|\Z)|(?<!\\)'(?:[^'\\\n]++|\\.)*+'"""
_PIECE = re.compile(
    rf"""(?:,\s*+)?+(?:(?P<string>{_STRING})(?P<key>\s*+:\ ?)?
      | (?P<close>[}}\])])
      | (?P<name>[A-Za-z_]\w*+)=
      | (?:Decimal|(?:np\.)?(?:float|int)\d*)\(['"]?(?P<wrapped>[-\d.e+]+)['"]?\)
      | (?P<date>(?:datetime\.)?date(?:time)?\([^()]*\))
      | (?:\w++(?=\())?(?P<open>[{{\[(])
      | (?P<bare>-?\w[\w.+-]*+))""",
    re.VERBOSE,
)
_OPENS = re.compile(r"""\{\s*["']|\[\s*(?:[{(\["'\d-]|\w+\()""")
_YAML = re.compile(r"^ *(?:- )?[a-z]\w*+:[^\n]*+\n *(?:- )?[a-z]\w*+:", re.MULTILINE)
_YAML_LINE = re.compile(r"^(?P<indent> *+(?P<dash>- )?)(?P<key>[A-Za-z_]\w*+):(?: ++(?P<value>[^\n#]*+))?", re.M)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_DEEPEST = 16
WIDEST = 64


def records_in(text: str) -> Record:
    """Every bracketed value in a text, as an array, or else its YAML. Nothing, if it nests too deeply."""
    found = _bracketed(text) if "{" in text or "[" in text else {}
    return found or (_yaml(text) if ("_" in text or ":\n" in text) and _YAML.search(text) else {})


def _bracketed(text: str) -> Record:
    root: Record = {}
    at = 0
    while opening := _OPENS.search(text, at):
        outer: list[Record] = []
        record, key, at = root, None, len(text)
        for piece in _PIECE.finditer(text, opening.start()):
            kind = piece.lastgroup or 0
            if kind == "key" or kind == "name":
                key = piece["name"] or piece["string"][1:-1]
                continue
            if kind == "close":
                record = outer.pop()
                if not outer:
                    at = piece.end()
                    break
            elif kind == "open":
                if len(outer) == _DEEPEST:
                    return {}
                outer.append(record)
                record = _child(record, str(len(record)) if key is None else key)
            else:
                value, start = piece[kind], piece.start(kind)
                cell = (value[1:-1], start + 1) if kind == "string" else (value, start)
                record[str(len(record)) if key is None else key] = from_fields(Cell, cell)
            key = None
    return root


def _yaml(text: str) -> Record:
    top: Record = {}
    stack: list[tuple[int, Record]] = [(-1, top)]
    for line in _YAML_LINE.finditer(text):
        indent = len(line["indent"])
        # An item's dash closes the item before it, and may stand level with the key that holds them both.
        while stack[-1][0] >= indent - bool(line["dash"]):
            stack.pop()
        if line["dash"]:
            stack.append((indent - 1, _child(stack[-1][1], str(len(stack[-1][1])))))
        if len(stack) > _DEEPEST:
            return {}
        if (line["value"] or "").strip():
            stack[-1][1][line["key"]] = stripped(line["value"], line.start("value"), " \r\"'")
        else:
            stack.append((indent, _child(stack[-1][1], line["key"])))
    return {"0": top}


def _child(record: Record, key: str) -> Record:
    child: Record = {}
    record[key] = child
    return child


def key_words(key: str) -> str:
    """A key such as unitPrice or unit_price, as lower-case words."""
    return key.replace("_", " ") if key.islower() else _WORD_BREAK.sub(" ", key).lower()


def nested(record: Record, key: str = "") -> Iterator[tuple[str, Record]]:
    """A record and all those inside it, each with its key."""
    yield key, record
    for name, value in record.items():
        if isinstance(value, dict):
            yield from nested(value, name)


def table_of(record: Record, title: str = "", columns: list[str] | None = None) -> Table | None:
    """The table that a record makes if it holds only like records, or is an array of plain values."""
    members = list(record.values())
    if len(members) > 1 and "0" in record and all(isinstance(member, Cell) for member in members):
        rows = [{title: member} for member in members if isinstance(member, Cell)]
    else:
        rows = [_flat(member) for member in members if isinstance(member, dict)]
    keys = list(dict.fromkeys(key for row in rows for key in row))
    if (
        not rows
        or len(rows) < len(members)
        or len(keys) > WIDEST
        or any(2 * len(row) < max(len(keys), 1) for row in rows)
    ):
        return None
    places = [next(iter(row.values())).start for row in rows]
    body = [[row.get(key) or Cell("", place) for key in keys] for row, place in zip(rows, places, strict=True)]
    headings = ["" if key.isdigit() else key_words(key) for key in keys]
    if columns and len(columns) == len(keys) and not any(headings):
        headings = columns
    return Table(headings, body, places[0], max(cell.end for cell in body[-1]), key_words(title))


def _flat(record: Record) -> dict[str, Cell]:
    """A record's own values, and those of the objects directly inside it."""
    cells = {key: value for key, value in record.items() if isinstance(value, Cell)}
    for key, value in record.items():
        if isinstance(value, dict) and "0" not in value and not key.isdigit():
            cells.update((f"{key}_{name}", cell) for name, cell in value.items() if isinstance(cell, Cell))
    return cells


def tables_of(root: Record) -> Iterator[Table]:
    """Every array in the records of a text. Rows given as arrays take their headings from a sibling "columns"."""
    for name, value in root.items():
        if isinstance(value, dict):
            names = root.get("columns")
            listed = (
                [key_words(c.text) for c in names.values() if isinstance(c, Cell)] if isinstance(names, dict) else None
            )
            table = None if name == "columns" else table_of(value, "" if name.isdigit() else name, listed)
            if table:
                yield table
            # The rows of a table of tuples are not tables themselves.
            if not (table and isinstance(first := value.get("0"), dict) and "0" in first):
                yield from tables_of(value)
