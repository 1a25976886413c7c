"""A bill that is copied from a document is refuted for the model's errors, and never for the document's."""

import json
import random

import pytest
from layout_kit import outcomes
from ledger_kit import faults, judge, table

BILL = """Harbour Marine Ltd
Inv 7731  12/03/2025
3 x Dock line 12mm @ 24.90   74.70
1 x Bilge pump @ 118.00   118.00
6 x Shackle @ 4.35   26.10
2 x Fender @ 39.50   79.00
Net 297.80
VAT 20% 59.56
Total due 357.36"""
PROMPT = f"Extract this as JSON:\n{BILL}"
LINE, PUMP, SHACKLE, FENDER = ITEMS = [
    ("Dock line 12mm", 3, 24.9, 74.7),
    ("Bilge pump", 1, 118.0, 118.0),
    ("Shackle", 6, 4.35, 26.1),
    ("Fender", 2, 39.5, 79.0),
]


def record(items, **changes):
    lines = [dict(zip(("item", "qty", "price", "amount"), item, strict=True)) for item in items]
    return json.dumps({"lines": lines, "net": 297.8, "vat": 59.56, "total_due": 357.36, **changes})


@pytest.mark.parametrize(
    ("response", "stated", "expected"),
    [
        (record([LINE, PUMP, ("Shackle", 8, 4.35, 26.1), FENDER]), "8", "6"),
        (record([LINE, PUMP, ("Shackle", 6, 43.5, 26.1), FENDER]), "43.5", "4.35"),
        (record(ITEMS, vat=95.56), "95.56", "59.56"),
        (record(ITEMS, total_due=35736), "35736", "357.36"),
        (record(ITEMS, net=357.36, total_due=297.8), "357.36", "297.80"),
        (record([*ITEMS[:3], ("Fender", 2, 35.9, 71.8)], net=290.6, vat=58.12, total_due=348.72), "35.9", "39.50"),
        (record(ITEMS[1:]), "Bilge pump", '"3 x Dock line 12mm @ 24.90 74.70"'),
        (record([LINE, SHACKLE, FENDER]), "Shackle", '"1 x Bilge pump @ 118.00 118.00"'),
        (record(ITEMS[:3]), "Shackle", '"2 x Fender @ 39.50 79.00"'),
        (record([*ITEMS, PUMP]), "Bilge pump", "their total"),
        (
            table("Item;Qty;Price;Amount", *(";".join(map(str, item)) for item in ITEMS[:3]), "Subtotal;;;297.80"),
            "Shackle",
            '"2 x Fender @ 39.50 79.00"',
        ),
    ],
)
def test_a_departure_from_the_document_is_refuted_where_it_stands(response, stated, expected):
    assert (stated, expected) in [fault[1:] for fault in faults(PROMPT, response)]


@pytest.mark.parametrize(
    ("prompt", "response", "reason"),
    [
        (PROMPT, record(ITEMS), "holds"),
        (PROMPT.replace("297.80", "279.80"), record(ITEMS, net=279.8), "quoted_from_a_source"),
        (
            PROMPT.replace("26.10", "21.60"),
            record([LINE, PUMP, ("Shackle", 6, 4.35, 21.6), FENDER]),
            "quoted_from_a_source",
        ),
        (f"Only the items over 50, as JSON:\n{BILL}", record([LINE, PUMP, FENDER]), "may_be_another_total"),
        (
            f"{PROMPT}\nFenders are now 35.90.",
            record([*ITEMS[:3], ("Fender", 2, 35.9, 71.8)], net=290.6, vat=58.12, total_due=348.72),
            "holds",
        ),
    ],
)
def test_a_faithful_copy_is_not_accused(prompt, response, reason):
    assert reason in outcomes(prompt, response)
    assert faults(prompt, response) == []


def test_any_line_that_is_dropped_doubled_or_miscounted_is_found():
    rng = random.Random(3)
    for _ in range(25):
        names = rng.sample("Lamp Desk Cable Monitor Stapler Router Kettle Shelf Mouse Toner".split(), rng.randint(3, 7))
        priced = [(name, rng.randint(2, 9), rng.randint(105, 30_000)) for name in names]
        items = [(name, count, cents / 100, count * cents / 100) for name, count, cents in priced]
        total = sum(count * cents for _, count, cents in priced) / 100
        prompt = "".join(f"{n}  {c}  {p:.2f}  {a:.2f}\n" for n, c, p, a in items) + f"Net {total:.2f}\nAs JSON, please."
        at = rng.randrange(len(items))
        before, item, after = items[:at], items[at], items[at + 1 :]
        footing = {"net": total, "vat": 0, "total_due": total}
        assert outcomes(prompt, record(items, **footing)) == {"holds"}
        for middle in ([], [item, item], [(item[0], item[1] + 1, *item[2:])]):
            assert judge(prompt, record(before + middle + after, **footing)).verdict == "refuted", (prompt, middle)
