import random
import runpy
from fractions import Fraction
from pathlib import Path

import pint
import pytest
from ledger_kit import assert_checked, faults, judge, with_tool

from carnot_guard import fix, route

PINT = pint.UnitRegistry()


def test_the_table_of_sizes_is_what_pint_gives():
    generator = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "generate_unit_sizes.py"))
    assert generator["TABLE"].read_text(encoding="utf-8") == generator["table"]()


@pytest.mark.parametrize(
    "template",
    [
        "27.5 in = «69.85|71.45» cm",
        "27.5 inches is «69.85|71.45» cm.",
        "2.5 m² = «25,000|250» cm²",
        r"\(2.5 \text{ m}^2 = «25000|250» \text{ cm}^2\)",
        "120 sq ft is about «11.1|12.4» square metres.",
        "3 acres = «130,680|130,860» sq. ft.",
        "2 m3 = «2,000|200» litres",
        "The trail is 14 km («8.7|9.7» miles) long.",
        "It tops out at 65 mph, or «104.6|108.6» km/h.",
        "12 m/s = «43.2|34.2» kilometres per hour",
        "98.6 °F = «37|39» °C",
        "-40°C = «-40|-72.5»°F",
        "300 K is «26.85|28.85» degrees Celsius.",
        "4 GiB = «4,096|4,196» MiB",
        "100 Mbps = «12.5|10.5» MB/s",
        "There are «225|255» minutes in 3.75 hours.",
        "There are «5,280|5,820» feet in a mile.",
        "1 day = 24 hours = «1,440|1,240» minutes",
        "3/4 hour = «45|40» minutes",
        "135 minutes = 2 hours «15|35» minutes",
        "200 minutes = «3|2» hours and 20 minutes",
        "5 ft 11 in = «180.3|175.3» cm",
        "He is 6'2\" («188|183» cm).",
        "7 lb 4 oz = «116|112» oz",
        "3 h 45 min + 4 h 35 min = 8 h «20|10» min",
        "3h 45min + 4h 35min = «8|7»h 20min",
        "5 hours 10 minutes - 1 hour 40 minutes = 3 hours «30|70» minutes",
        "3 × 1 h 20 min = «4|3» h",
        "32 psi = «2.21|2.41» bar",
        "2 kWh = «7,200|720» kJ",
    ],
)
def test_a_conversion_in_the_reply_is_checked(template):
    assert_checked("Go on.", template)


@pytest.mark.parametrize(
    "response",
    [
        "10 gallons = 37.85 litres",
        "10 gallons = 45.46 litres",
        "2 GB = 2,048 MB",
        "2 GB = 2,000 MB",
        "80 kg = 176 lb",
        "26.2 miles = 41.92 km",
        "2 cups = 500 ml",
        "2 cups = 16 oz",
        "3 tons = 3,000 kg",
        "25 °C = 298 K",
        "Warming of 1.5°C (2.7°F)",
        "Add 8 oz (225 g) of flour.",
        "3 h 45 min + 4 h 35 min = 7 h 80 min",
        "2 years = 104 weeks",
        "2 hours a day = 14 hours a week",
    ],
)
def test_any_usual_convention_holds(response):
    checks = [check for check in judge("Go on.", response).checks if check.rule in ("conversion", "measure-sum")]
    assert checks and all(check.ok for check in checks)


@pytest.mark.parametrize(
    ("prompt", "response", "because"),
    [
        ("Go on.", "5 days = 40 hours", "working_time"),
        ("Go on.", "3 months = 89 days", "months_vary"),
        ("Go on.", "Bake at 325°F (170°C).", "nominal_size"),
        ("Go on.", "1 cup = 5 oz", "weight_or_volume"),
        ("Draw a plan of my garden to scale.", "Use 1 cm = 10 m.", "own_scale"),
        ("Go on.", "Allow 2 hours or 200 minutes.", "a_choice"),
        ("Go on.", "You wrote 27.5 in = 71.45 cm.", "reported"),
    ],
)
def test_a_mismatch_that_proves_nothing_is_left_alone(prompt, response, because):
    verification = judge(prompt, response)
    assert [each.because for each in verification.abstentions] == [because] and verification.verdict != "refuted"


@pytest.mark.parametrize(
    "response",
    [
        "Half of 2 hours is 60 minutes.",
        "It takes 2 hours (30 minutes each).",
        "5 feet is 62 inches shorter than the mast.",
        "Walk 10-15 km (9 miles at most).",
        "Then 3h = 2s.",
        "3 miles = 45 minutes",
        "Plant 5 in 12 cm pots.",
    ],
)
def test_what_is_no_conversion_makes_no_claim(response):
    verification = judge("Go on.", response)
    assert "conversion" not in [each.rule for each in (*verification.checks, *verification.abstentions)]


@pytest.mark.parametrize(
    ("prompt", "template"),
    [
        ("Convert 26.2 miles to kilometres", "That is about **«42.2|44.2» km**."),
        ("Convert 26.2 miles to kilometres", "One mile is 1.609 km, so you ran «42.2|4.22» km."),
        ("What is 98.6°F in Celsius?", "«37.0|66.6»°C"),
        ("How many minutes are in 3.75 hours?", "«225|375»"),
        ("how many square centimetres are in 2.5 square metres", "It's «25,000|250» cm²."),
        ("5 kg in lbs?", "«11.02|2.27» lbs"),
        ("3/4 cup of milk is how many ml?", "About «177|133» ml."),
        ("Convert 180 cm to feet and inches.", "5 ft «10.9|9» in"),
        ("What is 2 hours 45 minutes plus 1 hour 35 minutes?", "**4 hours «20|10» minutes**"),
        ("Vitamin D: 26.4 ng/mL. Give it in nmol/L (1 ng/mL = 2.5 nmol/L).", "It is «66|26.4» nmol/L."),
        ("Take 1 mile = 1.5 km. Convert 12 miles to km.", "«18|17» km"),
        ("Give JSON with ml as the unit: 2.5 l of juice", '{"quantity": «2500|2.5», "unit": "ml"}'),
    ],
)
def test_a_conversion_that_is_asked_for_is_verified_or_refuted(prompt, template):
    assert route(prompt) == "arithmetic"
    assert assert_checked(prompt, template) == "verified"


@pytest.mark.parametrize(
    ("prompt", "response"),
    [
        ("How many hours are in 2 weeks of work?", "80 hours."),
        ("Convert 5 km to miles, then double it.", "6.2 miles."),
        ("Convert 5 km to miles and add 2 miles.", "5.1 miles."),
        ("How many miles can I walk in 3 hours?", "About 9 miles."),
    ],
)
def test_a_question_that_is_more_than_a_conversion_is_no_ask(prompt, response):
    assert "answer" not in [check.rule for check in judge(prompt, response).checks]


@pytest.mark.parametrize(
    ("result", "response"),
    [
        ({"weight_kg": 82}, "You weigh 180.8 lbs."),
        ({"wind": {"speed": 5.66}}, "The wind is 20.4 km/h."),
        ({"main": {"temp": 285.32}}, "It is 12.2°C."),
        ({"temp_c": -7.5}, "It is 18.5°F."),
        ({"duration_seconds": 8100}, "The drive takes 2 hours 15 minutes."),
        ({"size_bytes": 5368709120}, "The file is 5 GB."),
        ("| Leg | Distance (km) |\n|---|---|\n| A | 412 |\n| B | 77 |", "Leg A is 256 miles."),
        ("The parcel weighs 36 oz.", "It weighs 1.02 kg."),
    ],
)
def test_a_source_in_another_unit_counts_as_computed(result, response):
    verification = judge(with_tool("Tell me.", result), response)
    assert {figure.status for figure in verification.figures} == {"computed"}
    assert {check.rule for check in verification.checks} == {"converted-source"}


def test_a_sources_digits_under_another_unit_are_refuted():
    prompt = with_tool("What do I weigh?", {"weight_kg": 82})
    assert fix(prompt, "You weigh 82 lbs.") == "You weigh 181 lbs."
    assert [figure.status for figure in judge(prompt, "You weigh 82 kg.").figures] == ["quoted"]


def test_a_round_number_under_another_unit_may_be_a_coincidence():
    prompt = with_tool("Status?", {"timeout_seconds": 15, "retries": "every quarter of an hour"})
    assert faults(prompt, "It retries every 15 minutes.") == []
    assert faults("Each of 48 eggs takes 15 seconds. How many minutes is that?", "Perhaps 15 minutes.") == []


def test_a_wrong_conversion_of_a_source_is_evidence():
    (figure,) = judge(with_tool("My weight in pounds?", {"weight_kg": 82}), "You weigh 170.8 lbs.").figures
    assert figure.status == "untraced" and figure.formula.startswith("82 ×")


def test_both_parts_of_a_duration_are_put_right():
    assert fix("Go on.", "3 h 45 min + 4 h 35 min = 7 h 55 min") == "3 h 45 min + 4 h 35 min = 8 h 20 min"


KINDS = [
    {"inch": "in|inches", "cm": "cm|centimetres", "foot": "ft|feet", "m": "m|meters", "mile": "mi|miles", "km": "km"},
    {"kg": "kg|kilograms", "lb": "lb|lbs|pounds", "g": "g|grams"},
    {"m**2": "m²|square metres|m^2", "ft**2": "sq ft|ft²", "hectare": "ha|hectares", "acre": "acres"},
    {"liter": "L|litres", "ml": "mL|millilitres", "m**3": "m³|cubic metres", "ft**3": "cu ft"},
    {"mph": "mph|miles per hour", "km/hour": "km/h|kph", "m/s": "m/s|metres per second", "knot": "knots"},
    {"degC": "°C|degrees Celsius", "degF": "°F|degrees Fahrenheit", "kelvin": "K|kelvin"},
    {"hour": "hours|hrs", "minute": "minutes|min", "second": "seconds|s"},
]
STYLES = [
    ("Go on.", "{a} {old} = {b} {new}"),
    ("Go on.", "So {a} {old} is **{b} {new}**."),
    ("Go on.", "- It measures {a} {old} ({b} {new})."),
    ("Go on.", "{a} {old} equals {b} {new}, which is plenty."),
    ("Convert {a} {old} to {new}.", "That comes to {b} {new}."),
    ("What's {a} {old} in {new}?", "**{b} {new}**"),
]


@pytest.mark.parametrize("seed", range(4))
def test_random_conversions_hold_and_their_slips_are_refuted(seed):
    rng = random.Random(seed)
    for _ in range(60):
        kind = rng.choice(KINDS)
        old, new = rng.sample(list(kind), 2)
        amount = Fraction(rng.randrange(3101, 9000, 2), 10)
        true = PINT.Quantity(float(amount), old).to(new).magnitude
        names = {"old": rng.choice(kind[old].split("|")), "new": rng.choice(kind[new].split("|"))}
        right, wrong = (f"{value:,.{2 if true > 50 else 6}f}" for value in (true, true * 1.09))
        prompt, response = (text.format(a=float(amount), b="«»", **names) for text in rng.choice(STYLES))
        assert faults(prompt, response.replace("«»", right)) == [], (prompt, response)
        assert [stated for _, stated, _ in faults(prompt, response.replace("«»", wrong))] == [wrong], (prompt, response)
