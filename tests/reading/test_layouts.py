# ruff: noqa: E501  (one case a line)
import json
import random
from fractions import Fraction

import pytest

from carnot_guard.reading.layouts.cells import Cell
from carnot_guard.reading.layouts.lists import lists_in
from carnot_guard.reading.layouts.records import key_words, nested, records_in, tables_of
from carnot_guard.reading.layouts.tables import tables_in
from carnot_guard.reading.lexer import Text


def tables(text):
    return [*tables_in(text), *tables_of(records_in(text))]


@pytest.mark.parametrize(
    "text",
    [
        "Sales:\n\n| **Region** | Units |\n|:--|--:|\n| North | 12.5 |\n| South | 9 |\n\nThat is all.",
        " region | units\n--------+-------\n North  |  12.5\n South  |     9\n(2 rows)",
        "+--------+-------+\n| region | units |\n+--------+-------+\n| North | 12.5 |\n| South | 9 |\n+--------+-------+",
        "<table><tr><th>Region</th><th>Units</th></tr>\n<tr><td>North</td><td><b>12.5</b></td></tr>"
        "<tr><td class='x'>South</td><td> 9 </td></tr></table>",
        'region,units\r\n"North",12.5\r\nSouth,9\r\n',
        "region;units\nNorth;12.5\nSouth;9",
        "region\tunits\nNorth\t12.5\nSouth\t9",
        '{"sales": [{"region": "North", "units": 12.5}, {"units": 9, "region": "South"}]}',
        '{"columns": ["region", "units"], "rows": [["North", 12.5], ["South", 9]]}',
        "[{'region': 'North', 'units': Decimal('12.5')}, {'region': 'South', 'units': np.int64(9)}]",
        "[Row(region='North', units=12.5), Row(region='South', units=9)]",
        "sales:\n  - region: North\n    units: 12.5\n  - region: 'South'\n    units: 9  # late",
        "sales:\n- region: North\n  units: 12.5\n- region: South\n  units: 9",
    ],
)  # fmt: skip
def test_every_layout_gives_the_same_table(text):
    (table,) = tables(text)
    assert table.headings == ["region", "units"]
    assert [[cell.text for cell in row] for row in table.rows] == [["North", "12.5"], ["South", "9"]]
    assert all(text[cell.start : cell.end] == cell.text for row in table.rows for cell in row)


@pytest.mark.parametrize(
    "text", ["|x| = 3", "Well, yes\nand no, really", "f(x) = [a, b]", '{"a": 1, "b": 2}', "Note: none"]
)
def test_other_text_holds_no_table(text):
    assert tables(text) == []


def test_a_short_total_row_keeps_its_amount_in_the_last_column():
    (table,) = tables("| Item | Qty | Cost |\n|---|---|---|\n| Pen | 2 | 3.00 |\n| Total | 3.00 |")
    assert [cell.text for cell in table.rows[-1]] == ["Total", "", "3.00"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$1,204.50", Fraction("1204.5")), ("($31)", -31), ("-$5", -5), ("4.2%", Fraction("0.042")), ("$2M", 2_000_000),
        ("~600", 600), ("80/hr", 80), ("5 (est.)", 5), ("400-600", None), ("2024-03-01", None), ("3 × 4", None), ("n/a", None),
    ],
)  # fmt: skip
def test_a_cell_has_a_figure_only_if_it_is_one_amount(text, value):
    alone, in_place = Cell(text, 2).figure(), Cell(text, 2).figure_in(Text(f"| {text} |"))
    assert (alone and alone.value) == (in_place and in_place.value) == value
    assert (alone and alone.span) == (in_place and in_place.span)


@pytest.mark.parametrize(
    ("line", "label", "value"),
    [
        ("- **Hotel (4 nights):** $748", "hotel (4 nights)", 748),
        ("2. Oats – 228 kcal", "oats", 228),
        ("* Rent - $1,450", "rent", 1450),
        ("Fee: -$19", "fee", -19),
        ("Soda ........ 3", "soda", 3),
        ("- $128 for the train", "for the train", 128),
        ("- Hotel: $400–$600", "hotel: $400–$600", None),
    ],
)
def test_a_line_of_a_list_is_a_label_and_an_amount(line, label, value):
    text = Text(line)
    (ledger,) = lists_in(text, 0, text.count)
    assert [(each.label, each.figure and each.figure.value) for each in ledger.lines] == [(label, value)]


def test_keys_are_read_as_words():
    assert key_words("unitPrice") == key_words("unit_price") == "unit price"


def test_records_hold_what_json_loads():
    rng = random.Random(5)

    def value(depth):
        if not depth or rng.random() < 0.3:
            return rng.choice([rng.randint(-99, 999), rng.random(), 'say "[1]"', "a: {b}", None])
        return {f"k{at}": value(depth - 1) for at in range(1, 4)} if rng.random() < 0.5 else [value(depth - 1), 7]

    def leaves(each):
        inner = each.values() if isinstance(each, dict) else each if isinstance(each, list) else None
        return [json.dumps(each)] if inner is None else [leaf for part in inner for leaf in leaves(part)]

    for _ in range(50):
        data = {"top": value(4)}
        text = json.dumps(data, indent=rng.choice([None, 2]))
        cells = [cell for _, record in nested(records_in(text)) for cell in record.values() if isinstance(cell, Cell)]
        found = [cell.text for cell in sorted(cells, key=lambda cell: cell.start)]
        assert found == [leaf[1:-1] if leaf[0] == '"' else leaf for leaf in leaves(data)]


@pytest.mark.parametrize(
    "piece", ["|", "a|\n", '{"a":', '"\\', "['", "<table>", "<table><tr><td", "<td><b>", "a,", "a_b:\n", "date(", "[ "]
)
def test_hostile_text_is_scanned_once(piece):
    """At this size, a scan from every position would take minutes."""
    text = '{"k": 1, ' + piece * (200_000 // len(piece)) + "</table>\n"
    assert not any(cell.figure() for table in tables(text) for row in table.rows for cell in row)
