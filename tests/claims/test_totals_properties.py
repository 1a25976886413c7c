"""Random true invoices in every layout are never refuted, and with a leading digit of the total changed, each is."""

import json
import random
from decimal import ROUND_HALF_UP, Decimal

import pytest
from ledger_kit import faults, judge, table, with_tool

GOODS = "Lamp Desk Cable Monitor Stapler Router Kettle Shelf Mouse Toner".split()
CENT = Decimal("0.01")
NOTATIONS = {
    "dollars": lambda amount: f"${amount:,}",
    "code": lambda amount: f"CHF {amount:,}".replace(",", "'"),
    "german": lambda amount: f"{amount:,} €".translate(str.maketrans(",.", ".,")),
    "french": lambda amount: f"{amount:,}\u00a0€".translate(str.maketrans(",.", "\u202f,")),
    "bare": str,
}


def cents(amount):
    return amount.quantize(CENT, ROUND_HALF_UP)


def invoice(rng):
    """Lines of (name, quantity, price, amount), and the (label, amount) rows under them."""
    priced = [
        (name, rng.randint(1, 40), rng.randint(105, 60_000) * CENT) for name in rng.sample(GOODS, rng.randint(2, 7))
    ]
    lines = [(name, count, price, count * price) for name, count, price in priced]
    total = sum(line[3] for line in lines)
    rows = [("Subtotal", total)]
    kept = Decimal(1)
    if rng.random() < 0.5:
        percent = rng.choice([5, 10, 15])
        kept -= percent * CENT
        rows.append((f"Discount ({percent}%)", -cents(total * percent * CENT)))
    rate = Decimal(rng.choice(["5", "7.25", "19", "20"]))
    per_line = sum(cents(line[3] * kept * rate * CENT) for line in lines)
    rows.append((f"Tax ({rate}%)", rng.choice([per_line, cents(total * kept * rate * CENT)])))
    if rng.random() < 0.5:
        rows.append(("Shipping", rng.randint(300, 4_000) * CENT))
    return lines, [*rows, ("Total", sum(amount for _, amount in rows))]


def signed(money, amount):
    return "-" * (amount < 0) + money(abs(amount))


def as_table(lines, rows, money):
    body = [f"{name};{count};{money(price)};{money(amount)}" for name, count, price, amount in lines]
    return table("Item;Qty;Price;Amount", *body, *(f"**{label}**;;;{signed(money, amount)}" for label, amount in rows))


def as_table_and_lines(lines, rows, money):
    return (
        as_table(lines, [], money) + "\n\n" + "\n".join(f"{label}: {signed(money, amount)}" for label, amount in rows)
    )


def as_accounts(lines, rows, money):
    rows = [(line[0], line[3]) for line in lines] + rows
    return table("Line;Amount", *(f"{label};{money(x) if x >= 0 else f'({money(-x)})'}" for label, x in rows))


def as_list(lines, rows, money):
    rows = [(line[0], line[3]) for line in lines] + rows
    return "\n".join(f"- **{label}:** {signed(money, amount)}" for label, amount in rows)


def as_receipt(lines, rows, money):
    rows = [(line[0], line[3]) for line in lines] + rows
    return "```\n" + "\n".join(f"{label:<18}{signed(money, amount):>16}" for label, amount in rows) + "\n```"


def as_record(lines, rows):
    items = [
        {"name": name, "quantity": count, "unit_price": float(price), "amount": float(x)}
        for name, count, price, x in lines
    ]
    return {"items": items, **{label.split()[0].lower(): float(abs(amount)) for label, amount in rows}}


def as_json(lines, rows, money):
    return json.dumps(as_record(lines, rows), indent=len(lines) % 3 or None)


def as_yaml(lines, rows, money):
    record = as_record(lines, rows)
    items = ["  - " + "\n    ".join(f"{key}: {value}" for key, value in item.items()) for item in record.pop("items")]
    return "\n".join(["items:", *items, *(f"{key}: {value}" for key, value in record.items())])


def misled(rng, amount):
    digits = str(amount)
    return Decimal(rng.choice([digit for digit in "123456789" if digit != digits[0]]) + digits[1:])


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("layout", [as_table, as_table_and_lines, as_accounts, as_list, as_receipt, as_json, as_yaml])
def test_an_invoice_is_refuted_only_when_wrong(layout, notation):
    rng = random.Random(f"{layout.__name__} {notation}")
    for _ in range(12):
        lines, rows = invoice(rng)
        assert faults("Make the invoice.", layout(lines, rows, NOTATIONS[notation])) == []
        wrong = layout(lines, [*rows[:-1], ("Total", misled(rng, rows[-1][1]))], NOTATIONS[notation])
        assert judge("Make the invoice.", wrong).verdict == "refuted", wrong


@pytest.mark.parametrize(
    "ask",
    [
        lambda amounts: f"My receipts: {', '.join(f'${amount:,}' for amount in amounts)}. What's the total?",
        lambda amounts: (
            "item,cost\n" + "".join(f"{a},{b}\n" for a, b in zip(GOODS, amounts, strict=False)) + "\nTotal cost?"
        ),
        lambda amounts: with_tool("What did I spend in total?", [{"amount_cents": int(x * 100)} for x in amounts]),
    ],
)
def test_a_total_of_given_figures_is_verified_only_when_right(ask):
    rng = random.Random(7)
    for _ in range(30):
        amounts = [rng.randint(105, 300_000) * CENT for _ in range(rng.randint(2, 9))]
        assert judge(ask(amounts), f"That comes to ${sum(amounts):,}.").verdict == "verified"
        assert judge(ask(amounts), f"That comes to ${misled(rng, sum(amounts)):,}.").verdict == "refuted"
