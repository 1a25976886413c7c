import random

import pytest
from ledger_kit import assert_checked, faults, judge
from sentence_kit import why_sound

PROMPT = "Tell me more."

CHECKED = [
    "7.8 is «larger|smaller» than 7.12.",
    "9.11 is «less|bigger» than 9.9!",
    "$7.12 «<|>» 7.8$",
    "Since $96 is «less|greater» than $125, take the second plan.",
    "Yes, 14 kg is «more|less» than 12.5 kg.",
    "- 3.2% «>|<» 2.9%",
    "Orders «fell|increased» from 131 to 118.",
    "Churn «rose|dropped» slightly from 4.1% in May to 4.4% in June.",
    "Revenue was $4.1M, «down|up» from $4.6M.",
    "Headcount «grew|shrank» to 412 in 2024 from 388.",
    "That is a «decline|rise» from $1.2 billion to $950 million.",
    "Sales «fell|climbed» from 5 to 4 million units.",
]
NO_CLAIM = [
    "Python 3.12 is greater than 3.8, so upgrade.",
    "As versions, 9.11 is higher than 9.9.",
    "Her ranking rose from 12 to 3.",
    "He climbed from 14 to 9 in the race for position.",
    "The loss increased from -5 to -10.",
    "-8 is larger than -3 in magnitude.",
    "Net income fell from $5 million to $8 million in losses.",
    "Check whether 7 > 9.",
    "If 5 is greater than 8, stop.",
    "This gives 4 > 9. That is a contradiction.",
    "Is 7.12 larger than 7.8? No.",
    "Five cost $300 each, which is more than $1,390.",
    "7.5n > 90",
    "Since 32² > 1000, stop at 31.",
    "So 10 < 4π.",
    "100 is smaller than 5!",
    "2 + 9 > 10",
    "2 hours is more than 90 minutes.",
    "3 is more than 50% of 4.",
    "12 is less than 3 times 5.",
    "Half of 30 is less than 20.",
    "The wait rose from 90 seconds to 2 minutes.",
    "The fee was raised from $50 a month to $20 a week.",
    "Prices fell from 5 to 10 percent.",
    "Temperatures dropped from 5 to 10 degrees overnight.",
    "Storage went up from 512 to 1 TB.",
    "The score went up from 3 to 1.",
    "The meeting was moved up from 15 to 13.",
    "Count down from 1 to 10 in Roman numerals.",
    "Sales increased from 2021 to 2019 levels.",
    "Margin rose from 33% to 33%.",
    "Profit was $2M on sales of $10M, down from $3M.",
]


@pytest.mark.parametrize("template", CHECKED)
def test_a_comparison_is_checked(template):
    assert_checked(PROMPT, template)


@pytest.mark.parametrize("response", NO_CLAIM)
def test_other_orders_and_tests_make_no_claim(response):
    assert why_sound(response, "comparison", "direction") == "no claim"


def test_a_comparison_that_is_reported_is_not_made():
    assert why_sound("Many people think that 7.12 is larger than 7.8.", "comparison") == "reported"


def test_the_reason_gives_the_true_order():
    assert judge(PROMPT, "7.12 is larger than 7.8.").reason == "7.12 is smaller than 7.8, not larger."


@pytest.mark.parametrize("seed", range(4))
def test_a_comparison_is_refuted_just_when_it_is_false(seed):
    rng = random.Random(seed)
    for _ in range(60):
        style = rng.choice(["{}", "${}", "{}%", "{} kg", "€{} million", "**{}**"])
        a, b = (round(rng.uniform(1, 900), rng.randint(1, 2)) for _ in "ab")
        says_larger = rng.random() < 0.5
        template = rng.choice(
            [
                ("{a} is smaller than {b}.", "{a} is greater than {b}."),
                ("Therefore {a} < {b}.", "Therefore {a} > {b}."),
                ("It fell from {b} to {a}.", "It increased from {b} to {a}."),
                ("It was {a} in May, down from {b}.", "It was {a} in May, up from {b}."),
            ]
        )[says_larger]
        response = template.format(a=style.format(a), b=style.format(b))
        assert [check.ok for check in judge(PROMPT, response).checks if check.rule != "trace"] == [
            says_larger == (a > b)
        ], response
        assert len(faults(PROMPT, response)) == (says_larger != (a > b))
