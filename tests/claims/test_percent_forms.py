import random
from decimal import Decimal

import pytest
from ledger_kit import assert_checked, faults
from sentence_kit import why_sound

PROMPT = "Tell me more."

CHECKED = [
    "0.13% = «13|1.3» bps",
    "260 / 200,000 = 0.13% = «13|1.3» bps",
    "The loss is «13|1.3» bps (0.13%).",
    "The fee is 0.25%, or «25|250» basis points.",
    "1.5 percentage points equals «150|105» basis points.",
    "They cut rates by «50|5» basis points (0.5 percentage points).",
    "42.0% - 40.5% = «150|250» bps",
    "42.0% - 40.5% = «1.5|2.5» percentage points",
    "4.25% + 25 bps = «4.50|4.75»%",
    "$2,000,000 × 25 bps = $«5,000|6,000»",
    "The margin rose from 40.5% to 42.0%, up «150|250» basis points.",
    "Conversion rose from 12% to 18%, up «6|50» percentage points.",
    "The yield fell «35|53» bps to 4.10% from 4.45%.",
    "18 / 50 = 0.36 = «36|3.6»%",
]
SOUND = [
    ("The rate is up 50 bps (4.75%).", "no claim"),
    ("Each 1% = 25 bps of margin.", "no claim"),
    ("The ratio is 1.15 = 15% growth.", "no claim"),
    ("Then 0.5 hours = 50% of the job.", "no claim"),
    ("The line runs at 9600 bps, or 50% of its limit.", "no claim"),
    ("The spread is 12.6 bps (0.126%).", "holds"),
    ("It is a mistake to write 0.13% = 1.3 bps.", "reported"),
]


@pytest.mark.parametrize("template", CHECKED)
def test_a_form_of_a_percentage_is_checked(template):
    assert_checked(PROMPT, template)


@pytest.mark.parametrize(("response", "why"), SOUND)
def test_two_rates_side_by_side_are_not_accused(response, why):
    assert why_sound(response, "basis-points", "decimal-percent") == why


def test_the_users_own_basis_points_are_not_the_figure_to_blame():
    assert faults("My fund charges 75 bps.", "Well, 75 bps is 7.5%.") == [("75 basis points in percent", "7.5", "0.75")]


@pytest.mark.parametrize("seed", range(4))
def test_a_misplaced_point_is_refuted(seed):
    rng = random.Random(seed)
    styles = [
        "{rate}% = «» bps",
        "That is {rate}% («» basis points).",
        "A fee of «» bps is {rate}%.",
        "It moved from {old}% to {new}%, a change of «» basis points.",
        "{new}% - {old}% = «» bps",
    ]
    for _ in range(40):
        points, old = rng.randrange(101, 900, 2), Decimal(rng.randint(1000, 4000)) / 100
        rate, wrong = Decimal(points) / 100, rng.choice([points * 10, Decimal(points) / 10])
        template = rng.choice(styles).format(rate=rate, old=f"{old:.2f}", new=f"{old + rate:.2f}")
        assert_checked(PROMPT, template.replace("«»", f"«{points}|{wrong}»"))
