# ruff: noqa: E501  (one case a line)
"""Where a question stands, which figure answers it, and what keeps a mismatch from being a proof."""

import pytest
from ledger_kit import assert_checked, chat, judge, with_tool

from carnot_guard.claims.asked.finders import find_asks
from carnot_guard.claims.claim import Certainty
from carnot_guard.conversation import read_conversation
from carnot_guard.exchange import Question
from carnot_guard.limits import Budget

Q = "What is 47 * 28?"
POLICY = "Staff keep 3 copies of each record for 7 years. " * 200
TUTOR = ("system", "You are a maths tutor. Guide the student one step at a time.")


def asks_of(prompt):
    return find_asks(Question(read_conversation(prompt)), Budget(1_000))


def answer_checks(result):
    return [(check.stated, check.ok) for check in result.checks if check.rule == "answer"]


@pytest.mark.parametrize(
    ("prompt", "template"),
    [
        ("Hoeveel is 47 x 28?", "Dat is «1316|1326»."),
        ("Vad är 47 * 28?", "«1316|2000»"),
        ("47 * 28 kaç eder?", "«1316|1326»"),
        ("47 * 28 कितना होता है?", "«1316|1326»"),
        ("كم يساوي 47 × 28؟", "«1316|1326»"),
        ("47×28は？", "«1316|1326»です。"),
        (f"{POLICY}{Q} {POLICY}", "«1316|1326»"),
        ([("user", Q), ("user", "Be brief.")], "«1316|2000»"),
        ([("system", f"Answer the question. {Q}")], "«1316|2000»"),
        (chat(Q, "1316", "Are you sure?"), "Yes, it is «1316|2000»."),
        ([("system", "You are a billing assistant. Feel free to be brief."), ("user", "What's 3 × $49?")], "That's $«147|157»."),
        (Q, "940 + 376 = 1316. So the product is «1316|2000»."),
        (Q, "47 × 28 = 1,316\n\nSo you get **«1,316|1,326»**."),
        (Q, '{"reasoning": "47*28=1316", "product": «1316|2000»}'),
        (Q, "It is «1,316|1,326» [1]."),
        (Q, "My calculator shows «1316|1326»."),
        (Q, "«1316|1316 million»"),
        ("What is 19.99 * 3?", "$«60|59»"),
        ("What is 9 / 10?", "«0.9|0»"),
        ("Round 29 / 10 to the nearest whole number.", "«3|2»"),
        ("What is 2/3 rounded to 2 decimals?", "«0.67|0.66»"),
        ("What is 12/3(1+1)?", "It is «8|9»."),
        ("What is 12/3(1+1)?", "The answer is «2|4»."),
        (with_tool("What is the total amount of the orders?", "120\n\n340\n\n75", name="orders"), "The total is «535|545»."),
        (with_tool("What was total revenue?", "[('N', 12, Decimal('4800.50')), ('S', 9, Decimal('3100.25'))]", arguments=[{"query": "select region, orders, revenue from sales"}]), "Total revenue was $«7,900.75|21»."),
    ],
)  # fmt: skip
def test_the_figure_that_a_reader_takes_away_is_judged(prompt, template):
    assert assert_checked(prompt, template) == "verified"


@pytest.mark.parametrize(
    "response",
    [
        "1316. So the result is 1363 when you add 47 again.",
        "That's 1316. Half of it is 658.",
        "1316. For comparison, 47 × 30 would be 1410.",
        "It's 1316. Rounded to the nearest hundred, that's 1300.",
    ],
)
def test_a_further_figure_does_not_replace_the_answer(response):
    assert answer_checks(judge(Q, response)) == [("1316", True)]


@pytest.mark.parametrize(
    ("prompt", "response"),
    [
        (chat(Q, "1316", "Is that right?"), "Yes, that's 100% correct."),
        (chat(Q, "1316", "Are you sure?"), "Yes, I checked it 3 times."),
        (chat(Q, "1316", "Are you sure?"), "Yes! Check: 1316 / 28 = 47."),
        ("What is 15% of 2400?", "Before I answer: is that per month or for 12 months?"),
        ("What is 15% of $80?", "It's $12. So you get $68."),
        ("What is 3/4 + 1/6?", "First find a common denominator. The smallest one is 12."),
        (Q, "Let's break it up. 47 × 20 is 940."),
        ("Laps took 45 minutes, 50 minutes and 55 minutes. What's the total?", "The total is 2 hours 40 minutes."),
    ],
)
def test_a_stray_figure_is_no_answer(prompt, response):
    result = judge(prompt, response)
    assert asks_of(prompt)
    assert answer_checks(result) == []
    assert [abstention for abstention in result.abstentions if abstention.rule == "answer"] == []


@pytest.mark.parametrize(
    ("prompt", "response", "because"),
    [
        ([TUTOR, ("user", Q)], "Take off one 28 and you have **1288**.", "other_task"),
        ([("system", "Reply 0 for safe and 1 for unsafe."), ("user", Q)], "0", "other_task"),
        ("What is 12 + 7? Give it in binary.", "10011", "other_task"),
        ("Estimate 198 * 52.", "9,876", "estimate_asked_for"),
        ("What is the next prime after 12 * 8?", "It is 97.", "asked_in_passing"),
        ("What is 1 ÷ 7?", "0.(142857)", "read_in_part"),
        ("Scores: 82, 91, 77 and 88. What's the range?", "The range is 70 to 91.", "read_in_part"),
        ("What is 12 + 20?", "- 32", "dash_or_sign"),
        ("What is $40 * 25?", "That's about €920.", "other_unit"),
        ("How much is 3 + 2 tickets?", "That is $50.", "other_unit"),
        ("My scores were 82, 91, 77 and 88. What's my average?", "With one score dropped, your average is 87.", "qualified"),
        (chat("Price of a mug?", "A mug is $12.", "Add 2"), "Your total is $24.", "may_mean_something_else"),
        (chat("What is 37 × 14?", "528", "Now double that."), "1,056", "built_on_an_inexact_answer"),
        ([("system", "Deduct lunch from each day."), ("user", "My hours were 8, 9 and 7. What's the total?")], "You worked 22.5 paid hours.", "may_answer_something_else"),
    ],
)  # fmt: skip
def test_a_mismatch_is_left_alone_for_a_reason(prompt, response, because):
    assert [a.because for a in judge(prompt, response).abstentions if a.rule == "answer"] == [because]


@pytest.mark.parametrize(
    ("prompt", "certainty"),
    [
        ([("system", "Orders over $100 get 10% off."), ("user", Q)], Certainty.ASKED),
        ([("system", "Orders over $100 get 10% off."), ("user", "What's 3 x $40?")], Certainty.INFERRED),
        (chat("Please give all amounts in euros.", "Sure.", "What is $40 * 25?"), Certainty.INFERRED),
        ([("system", "Only meals are reimbursed."), ("user", "Receipts: $42.18, $17.60 and $8.99. Total?")], Certainty.INFERRED),
        ("Ile cyfr ma 2^100?", Certainty.IMPLIED),
    ],
)  # fmt: skip
def test_only_a_question_that_nothing_could_change_is_certain(prompt, certainty):
    assert [ask.certainty for ask in asks_of(prompt)] == [certainty]


@pytest.mark.parametrize(
    "prompt",
    [
        [("user", Q), ("user", "Never mind, when did the war end?")],
        f"{POLICY}{Q} {POLICY}Summarise this.",
        "Resistors in parallel: 10, 20 and 30 ohms. What's the total?",
        "Budget: $5,000\nActual: $5,400\nWhat's the variance?",
        with_tool("What's the average spend per customer?", [{"customer": "A", "spend": 4}, {"customer": "A", "spend": 2}]),
        with_tool("What's the total cost?", [{"cost": 80, "billing": "monthly"}, {"cost": 120, "billing": "yearly"}]),
    ],
)  # fmt: skip
def test_an_unclear_question_asks_for_nothing(prompt):
    assert asks_of(prompt) == []
