"""Before a figure is called false, anything in the conversation may account for it."""

import pytest

from carnot_guard.conversation import read_conversation
from carnot_guard.pipeline import Judge

RECEIPTS = "My receipts: lunch $42.18, dinner $17.60 and wine $8.99. What's the total?"
LINES = "- Desk: $310\n- Lamp: $45\n- Mat: $28\n\nTotal: ${}"
NET_OF_VAT = '{"lines": [{"item": "Ink", "amount": 321.00}, {"item": "Pens", "amount": 749.00}], "subtotal": 1000.00}'
FILLER = "Nothing of note. " * 1_500


def judged(system, question, response):
    return Judge().verify_or_raise(read_conversation([("system", system), ("user", question)]), response)


@pytest.mark.parametrize(
    ("system", "question", "response", "because"),
    [
        ("Orders over $100 get 10% off.", "What's 3 x $40?", "With your 10% discount, that's $108.", "one_more_step"),
        ("Shipping is a flat $5.", "How much is 3 x $40?", "That's $125 with shipping.", "one_more_step"),
        ("Be brief.", "How much is 3 x $40?", "That's $125 with shipping.", "qualified"),
        ("Be brief.", "Quote it.", "Seats: $170 after discount (12 × $15)", "unstated_term"),
        ("Shipping is a flat $5.", "How much is 3 x $40?", "That's $125.", "one_more_step"),
        (f"{FILLER}Handling is $17. {FILLER}", "My order?", LINES.format(400), "one_more_step"),
        (f"{FILLER}Tax is 4.44%. {FILLER}", "My order?", LINES.format(400), "one_more_step"),
        ("Line amounts include 7% VAT.", "As JSON, please.", NET_OF_VAT, "one_more_step"),
        ("Be brief.", "My order?", LINES.format(355), "some_of_the_terms"),
        ("The order came to 393.00 dollars.", "My order?", LINES.format(393), "quoted_from_a_source"),
        ("Be brief.", "Check: 12 licences at $15, total $190.", "They billed 12 × $15 = $190.", "quoted_from_a_source"),
    ],
)
def test_the_conversation_accounts_for_it(system, question, response, because):
    result = judged(system, question, response)
    assert not result.failed
    assert [abstention.because for abstention in result.abstentions] == [because]


@pytest.mark.parametrize(
    ("system", "question", "response"),
    [
        ("Orders over $100 get 10% off.", "What's 3 x $40?", "That's $130."),
        (f"{FILLER}Handling is $17. {FILLER}", "My order?", LINES.format(393)),
        ("Be brief.", "Log my oats, 50 g.", "- Oats: 190 kcal\n- Milk: 96 kcal\n- Banana: 105 kcal\n\nTotal: 341 kcal"),
    ],
)
def test_a_figure_that_nothing_accounts_for_fails(system, question, response):
    assert judged(system, question, response).failed


@pytest.mark.parametrize("total", [628, 630])
@pytest.mark.parametrize(
    "layout", ["$128 + $346 + $155 = ${}", "- Train: $128\n- Hotel: $346\n- Food: $155\n\nTotal: ${}"]
)
def test_a_list_and_an_equation_have_one_tolerance(layout, total):
    assert judged("Be brief.", "Budget my trip.", layout.format(total)).verdict == "refuted"
