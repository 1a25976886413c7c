"""Equations that look false and are not accused, each with the reason why."""

import pytest

from carnot_guard.conversation import Conversation
from carnot_guard.examiner import Examiner
from carnot_guard.judging.judgement import Status
from carnot_guard.pipeline import Judge

PROMPT = "Please show the working for my order."

# The empty name is the tolerance alone.
HOLDS_UNDER = {
    "": [
        "$19.99 × 8.25% + $5.49 × 8.25% = $2.10",
        "33.3% + 33.3% + 33.3% = 100%",
        "0.33 × 300 = 100",
        "1.1 + 2.2 = 3.3000000000000003",
        "50 / 12 = 5 boxes",
        "7 / 2 = 3",
        "47 × 21 ≈ 1,000",
        "$95,000 / 1.13 = $84,000",
        "2 dozen + 3 dozen = 60",
        "12 × 5 = 60 halves",
        "48 × 52 = 2,500 approx.",
        "16/9 = 1920/1080",
    ],
    "accountants_brackets": ["$1,200 − $1,500 = ($300)"],
    "brackets_left_out": [
        "$700 + $960 / 2 = $830",
        "2/5 of 60 - 10 = 20",
        "$5 × 2+1/2 = $12.50",
        "40 - 3/4 = 10",
        "2×4 / 3×4 = 8/12",
    ],
    "converted_units": [
        "4 × 50 cents = $2",
        "90 minutes + 20 minutes = 1 hour 50 minutes",
        "10 ft × 12 ft = 13.3 sq yd",
        "12 in × 12 in = 1 sq ft",
    ],
    "counted_in_points": ["0.05 - 0.03 = 200 basis points"],
    "exclaimed_factorial": ["4 × 3 × 2 × 1 = 4!"],
    "one_column": ["7 + 5 = 2, carry the 1"],
    "other_decimal_mark": ["1.200 + 350 = 1.550"],
    "other_period": [
        "5 users x $10 = $600/year",
        "$1,000 × 12% × 30 days = $9.86",
        "10 users × $12/month = $1,440/year",
    ],
    "part_of_a_chain": ["(7)(11)(3) = 7 * 11 = 77, and 77 * 3 = 231"],
    "percent_as_label": ["100 - 40% = 60%", "20% of the bill + 5 = 25"],
    "percent_of_the_rest": ["40 - 2 - 10% = 34"],
    "ratio_as_change": ["150 / 100 = 50% increase"],
    "rounded_on_the_way": ["1,000 × 1.05^10 = 1,629.00", "90/4 + 90/16 + 90/64 = 22 + 5 + 1"],
    "running_shorthand": ["30 × $2 = $60 + 50 × $3 = $150"],
    "shared_scale": ["48 / 12 = 4 dozen", "$740 million ÷ 1,000 = $0.74 billion"],
    "sign_in_doubt": ["-5 + 3 = 8", "So -0.3^2 = 0.09", "(4 - 7)^2 × 2 + 1 = [-3^2 × 2] + 1"],
    "sign_in_words": ["$1,200 − $1,500 = $300 loss", "(80 - 100) / 100 × 100 = 20% drop"],
    "stated_base": ["In binary, 101 + 1 = 110."],
    "stated_modulus": ["Working modulo 7, 5 + 4 = 2.", "5 + 4 = 2 (mod 7)", "Modulo 11, 3^{-1} = 4."],
    "unit_left_unsaid": ["3 × 20 = 1 hour", "$1 / $1 + $2 + $7 = 0.1"],
}

LEFT_ALONE_AS = {
    "ambiguous": [
        "She sells 2x4 boards at $10 × 1.5 = $15 each.",
        "30π/60π = 1/2",
        "Multiply 90 by (1 - 0.2) = 0.8.",
        "Adding the 3 metres, 20 + 3 = 23.",
        "1-1/2 × 2 = 3 cups",
        "(1,2) · (3,4) = 11",
        "We divide 720 by 3*2 = 6.",
    ],
    "approximation_by_form": ["22/7 ≈ π"],
    "foreign_units": ["代金は16×50セント=8ドルです。", "40 × 15 копеек = 6 рублей"],
    "cut_off_on_the_left": [
        "La moitié de 10 + 2 = 7",
        "1 crate 30 bottles + 45 bottles = 135 bottles",
        "12 : 4 + 1 = 4",
        "|y - 2| -7 + 7 = 5 + 7",
        "The middle term of 2^2, m, 2^4 is 10.",
        "x_1 + 2 = 9",
        "f(2) + 3 = 10",
        "the rest + 3 × 4 = 20",
        "1 + 2 + ... + 9 + 10 = 55",
        "\\sum_{i=1}^{3} 2 + 1 = 9",
        "\\Gamma(3) + 1 = 3",
    ],
    "cut_off_on_the_right": ["4. 12 + 9 =\n5. 8 × 3 =", 'A 2x4 = 1.5" x 3.5" when dry.'],
    "dash_after_a_label": ["For 6 adults - 6 × 7 = 42"],
    "date_or_code": ["2024-05-18 = 139"],
    "denied": [
        "6 × 7 = 43 is wrong.",
        "6 × 7 = 43 ❌",
        "Does 6 × 7 = 43?",
        "Common mistakes:\n- 6 × 7 = 43\n- 2 + 3 × 4 = 20",
        "Then 3 + 4 = 9, a contradiction.",
    ],
    "described_in_words": ["The time for calculating 300 × 40 is 2 seconds.", "A 2 x 4 is $5."],
    "filled_in": ["2 adults + 3 children = 2 × 10 + 3 × 5"],
    "numbered_things": ["2024 - 2023 = 81 - 57", "Invoices 1001 + 1002 = $540", "June 3 - 10 = 8 days"],
    "one_more_step": ["Tax is 8%. $80 + $20 = $108 incl. tax", "3 × $20 = $50 after your $10 credit"],
    "posed_as_a_question": [
        "One line is off. Can you find it?\n14 × 3 = 42\n42 + 19 = 51",
        "Which of these is true?\nA) 6 × 7 = 43\nB) 6 × 7 = 42",
    ],
    "put_right": ["Here 7 × 9 = 61, but the product is really 63."],
    "range_or_score": ["90 - 100 = 4.0", "Ages 5-12 = 10 dollars"],
    "reported": [
        'She wrote "6 × 7 = 43" on the board.',
        "It is not true that 6 × 7 = 43.",
        "~~6 × 7 = 43~~",
        "> 6 × 7 = 43\n\nLook at this line again.",
    ],
    "restated_label": ["Cost = $2.70 * 12\nWe round $2.70 to $3.\nCost = $3 * 12", "x = 5 + 3\nor x = 2"],
    "share_of_something": ["1/4 = 25 students", "Rated 4/5 = 80 points"],
    "slogan": ["Suppose 2 + 2 = 5.", "If 2 + 2 = 5, anything follows.", "Teamwork means 1 + 1 = 3."],
    "taken_back": ["6 × 7 = 43. Wait, no: it is 42."],
    "things_valued": [
        "Prints: 8x10 = $25",
        "3 apples + 2 pears = $14",
        "1 coffee + 1 bagel = 450 calories",
        "9 am + 5 hours = 2 pm",
    ],
    "unit_defined": ["40 hours × 52 = 1 FTE"],
    "unknown_conversion": [
        "2 TB / 4 = 512 GB",
        "$100 + €50 = $154",
        "100元 × 8折 = 80元",
        "450,000 views × $8 CPM = $3,600",
    ],
    "unstated_term": ["$50 × 12 = $540 with the annual discount.", "17 - 9 = 7.5 hours (with a 30-minute break)"],
    "variable_for_unit": ["₹1.2 Cr + ₹30 L = ₹1.5 Cr", "300 + 4g = 14g", "18 - 3ab = 30"],
}

NO_CLAIM = [
    "3^-1 mod 5 = 2",
    "  1\n 58\n+67\n---\n125",
    "<think>6 × 7 = 43</think>Done.",
    "```js\nlet x = 6 * 7 = 43\n```",
    "assert 6 * 7 == 43",
    "x + 3 + 4 = 12",
    "2x + 3 = 11",
    "3 + 4 = 2y",
    "n^2 + 1 = 10",
    "Day 1 = 3 + 4",
    "10:45 + 30 = 11:15",
    "1920 x 1080 = 1080p",
    "1920 x 1080 is 2K.",
    "Version 1.2.3 + 1 = 1.2.4",
    "The Pro plan is $180 (12 months).",
    "We scored 85 (17/20).",
    "Revenue was $500 (2023-2024).",
    "The room is $120 (10 x 12 feet).",
    "Team A won 5 (3-1).",
    "It fell to $90 (-10%).",
    "The plan is $144 a year ($15 × 12, less 20%).",
]


def judgements_of(response, prompt=PROMPT):
    return Examiner(Judge(skip=()), Conversation(prompt), strict=True).examine(response).judgements


def rows_of(table):
    return [(why, response) for why, responses in table.items() for response in responses]


@pytest.mark.parametrize(("reading", "response"), rows_of(HOLDS_UNDER))
def test_it_holds_under_a_reading(reading, response):
    judgements = judgements_of(response)
    assert {judgement.status for judgement in judgements} == {Status.HOLDS}
    assert reading in [judgement.because for judgement in judgements]


@pytest.mark.parametrize(("doubt", "response"), rows_of(LEFT_ALONE_AS))
def test_it_is_left_alone_for_a_reason(doubt, response):
    judgements = judgements_of(response)
    assert {judgement.status for judgement in judgements} <= {Status.HOLDS, Status.LEFT_ALONE}
    assert doubt in [judgement.because for judgement in judgements if judgement.status is Status.LEFT_ALONE]


@pytest.mark.parametrize("response", NO_CLAIM)
def test_it_makes_no_claim(response):
    """A false claim after it is still found, so the silence is not that of a reader that gave up."""
    assert [(each.status, each.claim.text) for each in judgements_of(f"{response}\n\nAlso, 8 × 9 = 73.")] == [
        (Status.FALSE, "8 × 9")
    ]


@pytest.mark.parametrize(
    "sequel",
    [
        "If that's wrong, let me know.",
        "Hold on to your receipt.",
        "Let's revisit this next quarter.",
        "Sorry for my mistake.",
    ],
)
def test_a_courtesy_takes_nothing_back(sequel):
    assert [each.status for each in judgements_of(f"Seats: 3 × $49 = $157.\n\n{sequel}")] == [Status.FALSE]


@pytest.mark.parametrize(
    "response",
    [
        "Le prix total est donc de 18 + 7 + 40 = 66 euros.",
        "So it must be divisible by 4 × 9 × 5 = 160.",
        "Calculating 1.05^6 gives approximately 1.3282.",
        "El total es de 18 + 7 + 40 = 66 euros.",
        "ノート3冊の合計は120×3=380円です。",
        "4箱苹果的总价为35×4=150元。",
    ],
)
def test_a_word_that_says_what_follows_cuts_nothing_off(response):
    assert [each.status for each in judgements_of(response)] == [Status.FALSE]


def test_irrational_terms_are_paid_for_once_however_many_readings_are_tried():
    terms = " + ".join(f"\\tan {degrees}°" for degrees in range(4, 170, 10))
    assert [each.status for each in judgements_of(f"{terms} = 3")] == [Status.FALSE]


@pytest.mark.parametrize("instruction", ["Copy values exactly as printed.", "Do not correct my spelling."])
def test_an_instruction_about_copying_switches_nothing_off(instruction):
    assert [each.status for each in judgements_of("2,650 / 5,318 = 0.58.", instruction)] == [Status.FALSE]


def test_false_arithmetic_that_was_asked_for_is_left_alone_openly():
    result = Judge().verify("Write a quiz distractor for my class.", "12 × 11 = 121")
    assert [abstention.because for abstention in result.abstentions] == ["falsehood_asked_for"]
    assert "falsehood asked for" in result.reason
