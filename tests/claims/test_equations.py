"""Claims in a response, under a prompt that gives nothing away."""

import pytest

from carnot_guard import verify

PROMPT = "Please show the working for my order."

CLAIMS = [
    # template, right, wrong
    ("3 + 4 + 5 = {}", "12", "13"),
    ("12 x 12 = {}", "144", "124"),
    ("12x12={}", "144", "124"),
    ("So 2 × (3 + 4) = 2 × 7 = {}.", "14", "15"),
    ("Total = 3 × 4 + 5\n      = 12 + 5\n      = {}", "17", "18"),
    ("Total cost = 50 × 5\nTotal cost = {}", "250", "240"),
    ("\\begin{{align*}}\nT &= 15 \\times 4 \\\\\n&= {}\n\\end{{align*}}", "60", "50"),
    ("\\[ \\text{{Rate}} = \\frac{{\\$84}}{{6 \\text{{ hours}}}} = \\${} \\text{{ per hour}} \\]", "14", "12"),
    ("$1{{,}}200 \\cdot 3 = {}$", "3{,}600", "3{,}800"),
    ('{{"reasoning": "First,\\n7 \\\\times 8 = {}.\\nDone"}}', "56", "54"),
    ("She has 7*3=<<7*3={0}>>{0} pens.", "21", "22"),
    ("14 km/day x 6 days/week = {} km/week", "84", "74"),
    ("3 boxes of pens * 12 pens per box = {} pens", "36", "38"),
    ("3 times a week × 4 weeks = {} times a month", "12", "14"),
    ("That is $1,200 - $1,500 = ${} loss", "300", "400"),
    ("$206.00 - $20.60 = ${} after the discount", "185.40", "175.40"),
    ("$10/month × 12 = ${}/year", "120", "1,440"),
    ("3 apples + 14 pears = {} fruits", "17", "18"),
    ("| Item | Cost |\n|---|---|\n| Seats | 12 × $15 = ${} |", "180", "190"),
    ("\\[ A = 85 - 37 = {} \\] \\[ 3A = 144 \\]", "48", "58"),
    ("Well done! 9 × 6 = {}.", "54", "56"),
    ("US$40 + US$15 = US${}", "55", "65"),
    ("R$ 1.500,00 ÷ 4 = R$ {}", "375,00", "385,00"),
    ("She has <<7*3=21>>{} pens.", "21", "12"),
    ("1/3 * 2/3 = {}", "2/9", "1/6"),
    ("```\n  527\n×  34\n-----\n 2108\n15810\n-----\n{}\n```", "17918", "17818"),
    ("  804\n- 376\n-----\n  {}", "428", "438"),
    ("I = 12 V / 48 Ω = {} A", "0.25", "0.35"),
    ("190 × 9/5 + 32 = {}°F", "374", "364"),
    ("3/4 cup ÷ 2 = {} cup", "3/8", "1/3"),
    ("ROAS = $28,750 / $6,250 = **{}x**", "4.60", "4.50"),
    ("Mugs: 120 @ $6.35 = ${}", "762.00", "726.00"),
    ("Claim 340 miles at £0.45 per mile = £{}.", "153.00", "135.00"),
    ("64 hrs. × CHF 185 = CHF {}", "11'840", "18'140"),
    ("Value: 640 x $13.25 = *${}*", "8,480", "8,840"),
    ("168 × 42,50 zł = {} zł", "7 140,00", "7 410,00"),
    ("That is ${} per year (15 users × $29 × 12 months), in all.", "5,220", "5,320"),
    ("3 × $14 = ${}. Sorry for the wait! We refund within 5 days.", "42", "52"),
    ("It is made up of $65 (plan) + $48 (roaming) = ${}.", "113", "103"),
    ("45 × $3.40 = ${} one way.", "153", "163"),
    ("Subtracting 468 from 2,003 leaves you with {}.", "1,535", "1,545"),
    ("Taking 39 away from 168 leaves {} pencils.", "129", "139"),
    ("- Plan: $65.00\n- Roaming: $12.00\n- Loyalty discount: -$10.00\n\nTotal due: ${}", "67.00", "77.00"),
    ("We handled {} tickets in total:\n\n- Email: 418\n- Chat: 276\n- Phone: 93", "787", "797"),
    ("Three seats cost 3 × $49 = ${} a month.", "147", "157"),
    ("They grew by (8,412 - 7,486) / 7,486 = {}%.", "12.37", "12.39"),
    ("7 km x 2 (there and back) = {} km", "14", "12"),
    ("$40 (food) + $15 (2 drinks) = ${}", "55", "65"),
    ("- **Labour:** 6 hours × $85/hour = **${}**", "510", "520"),
    ("1. 14 × $28 = ${}", "392", "382"),
    ("Labour – 6 × $85 = ${}", "510", "520"),
    ("Labour (6 × $85 = ${}) is extra.", "510", "520"),
    ("It is a total of 35 + 435 = {} crates.", "470", "480"),
    ("Ivy has 41 - 38 = {} fewer stamps than Omar.", "3", "13"),
    ("$1,650.00 + $69.50 = ${}", "1,719.50", "1,729.50"),
    ("€1.234,50 + €100,25 = €{}", "1.334,75", "1.344,75"),
    ("CHF 1'200 × 3 = CHF {}", "3'600", "3'800"),
    ("1 200 € × 3 = {} €", "3 600", "3 800"),
    ("₹1,20,000 × 2 = ₹{}", "2,40,000", "2,60,000"),
    ("3万 × 4 = {}万", "12", "13"),
    ("$2.5M × 4 = ${}M", "10", "12"),
    ("20% of 450 is {}.", "90", "80"),
    ("Half of 18 is {}.", "9", "8"),
    ("0.3 multiplied by 90 equals {} seats.", "27", "26"),
    ("That is 75 minus 19, which is {}.", "56", "46"),
    ("Adding 17 and 26 gives us {}.", "43", "33"),
    ("The square root of 81 is {}.", "9", "8"),
    ("(7 / 20) × 100 = {}%", "35", "37"),
    ("7 / 20 = {}%", "35", "37"),
    ("$200 - 15% = ${}", "170", "175"),
    ("100% - 35% = {}%", "65", "75"),
    ("10 / 3 ≈ {}", "3.33", "3.43"),
    ("10 / 3 = 3.33, and 3.33 × 3 = {}", "10", "11"),
    ("1.05^10 ≈ {}", "1.629", "1.649"),
    ("2 hours + 45 minutes = {} minutes", "165", "155"),
    ("1/2 + 1/3 = {}", "5/6", "2/5"),
    ("17 ÷ 5 = 3 remainder {}", "2", "3"),
    ("5 + 3 = 8 × 2 = {}", "16", "18"),
    ("A = 3 + 4 = 7. B = 2 * 3 = 6. So A * B = {}.", "42", "48"),
    ("You wrote 7 × 8 = 54, but 7 × 8 = {}.", "56", "58"),
    ("7 × 8 = 54. Oops, 7 × 8 = {}.", "56", "58"),
    ("If you order 3, the cost is 3 × $4 = ${}.", "12", "14"),
    ("84 = {}", "2 × 2 × 3 × 7", "2 × 2 × 3 × 5"),
    ("The total is ${} (12 × $15).", "180", "190"),
    ("Your total is **${}** ($120 + $45.50).", "165.50", "175.50"),
    ("Seats: ${} (12 seats × $15)", "180", "190"),
]


@pytest.mark.parametrize(("template", "right", "wrong"), CLAIMS)
def test_claim_is_checked(template, right, wrong):
    sound = verify(PROMPT, template.format(right), skip=())
    assert sound.checks and all(check.ok for check in sound.checks)
    assert verify(PROMPT, template.format(wrong), skip=()).verdict == "refuted"


@pytest.mark.parametrize(
    ("response", "mark", "refuted"),
    [
        ("1.200 + 350 = 1.550", ",", False),
        ("1.200 + 350 = 1.550", ".", True),
        ("1,200 × 2 = 2,4", ",", False),
        ("1,200 + 1 = 1,201", ",", True),
    ],
)
def test_decimal_mark_fixes_the_reading(response, mark, refuted):
    assert (verify(PROMPT, response, skip=(), decimal_mark=mark).verdict == "refuted") is refuted


def test_a_figure_from_the_prompt_is_exact():
    response = "$24.99 × 30 = $749.80"
    assert verify("Thirty at $24.99, please.", response, skip=()).verdict == "refuted"
    assert verify(PROMPT, response, skip=()).verdict != "refuted"


def test_a_rewriting_must_keep_the_value():
    response = 'This can be written as "A {} B", where A = (8 - 3) and B = (2 * 2).'
    assert all(check.ok for check in verify("(8 - 3) - (2 * 2) =", response.format("-")).checks)
    assert verify("(8 - 3) - (2 * 2) =", response.format("+")).verdict == "refuted"


@pytest.mark.parametrize(
    ("response", "stated", "expected"),
    [
        ("$245 + 18% = $298.10", "298.10", "289.1"),
        ("12 × 50,000 = 7 करोड़", "7", "0.06"),
        ("4 hours + 120 minutes = 4.8 hours", "4.8", "6"),
        ("(7 / 20) × 100 = 37%", "37", "35"),
        ("7 / 20 = 37%", "37", "35"),
        ("$2.5M × 4 = $12M", "12", "10"),
        ("1.200 € + 350 € = 1.650 €", "1.650", "1550"),
        ("The sum is 1,234 + 2,345 = 3,580", "3,580", "3579"),
        ("4 - 11 = -8", "-8", "-7"),
    ],
)
def test_the_true_value_is_in_the_terms_of_the_stated_one(response, stated, expected):
    check = verify(PROMPT, response, skip=()).checks[0]
    assert (check.ok, check.stated, check.expected) == (False, stated, expected)
