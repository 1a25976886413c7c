"""Each way of leaving early gives what the full reading would."""

import random

import pytest

from carnot_guard.reading import roles
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text
from carnot_guard.sources.document import LONG, Document
from carnot_guard.sources.sources import document_of

NUMBERS = "3 07 12 345 555 1999 4471 20250 1.5 1,200 10:45 [2]".split()
NEIGHBOURS = """
    - – / ( ) [ ] , . : _ # + * = " ^ $ % x v a p m to in of with number may march pm st th step order flight section
    year fy apples per
""".split()


def test_a_role_is_the_same_when_every_rule_is_tried(monkeypatch):
    rng = random.Random(0)
    pieces = NUMBERS * 3 + NEIGHBOURS + ["\n"]
    texts = ["".join(rng.choice(pieces) + rng.choice(["", " "]) for _ in range(8)) for _ in range(3_000)]
    figures = [figure for text in texts for figure in read_figures(Text(text))]
    quick = [figure.role for figure in figures]
    monkeypatch.setattr(roles, "_TELLS_BEFORE", {word for figure in figures for word in figure.text.words})
    assert [figure.role for figure in figures] == quick
    assert set(quick) == set(roles.Role)


@pytest.mark.parametrize(
    "text",
    [
        "| Item | Cost |\n|---|---|\n| Desk | **$429.00** |\n| Refund | (£18) |",
        "item,cost\ndesk,429\nrefund,-18",
        "cost\titem\n429\tdesk\n18\tlamp",
        '<table><tr><th>Item</th><th>Cost</th></tr><tr><td>Desk</td><td class="n"> € 429</td></tr></table>',
        '{"desk": 429, "lamp": "18 usd", "sizes": [120,60]}',
        "[Row(cost=Decimal('429.00'), note='it\\'s 2 m wide'), Row(cost=Decimal('18.00'), note='')]",
    ],
)
def test_every_entry_is_found_from_its_number(text):
    document = Document("source", "source", text, None)
    assert document.entries
    assert [entry.mention.entry for entry in document.entries.values()] == list(document.entries.values())


def test_a_number_in_a_sentence_has_no_record_read_for_it():
    document = Document("source", "source", '{"review": "We waited 45 minutes.", "stars": 2}', None)
    assert [mention.entry for mention in document.between(45, 45)] == [None]
    assert "records" not in vars(document)


def test_a_long_document_yields_the_numbers_in_a_range_that_a_short_one_does():
    rng = random.Random(0)
    sizes = [round(10 ** rng.uniform(-1, 6), rng.choice([-2, 0, 0, 2])) or 5 for _ in range(150)]
    numbers = " ".join(f"It was {size:,.12g} then." for size in sizes)
    filler = "Nothing more was said. " * (LONG // 40)
    short, long = (document_of("source", "source", text, None) for text in (numbers, filler + numbers + filler))
    assert long.is_long and not short.is_long
    for size in sizes:
        for slack in (0, 1e-4, 0.02):
            found = [[each.face for each in d.between(size * (1 - slack), size * (1 + slack))] for d in (short, long)]
            assert size in found[0] and found[0] == found[1]
