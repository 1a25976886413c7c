"""`fix` recomputes an answer like a spreadsheet. In a template, «old|new» marks each figure that changes."""

import random
import re

import pytest

from carnot_guard import fix, verify
from carnot_guard.pipeline import Judge

ORDER = "Quote my order."
CHOICE = re.compile(r"«([^»|]*)\|([^»]*)»")


def both(template):
    return CHOICE.sub(r"\1", template), CHOICE.sub(r"\2", template)


@pytest.mark.parametrize(
    ("prompt", "template"),
    [
        ("What is 47 * 28?", "The answer is **«1,326|1,316»**."),
        ("What is 47 * 28?", '{"product": «1326|1316»}'),
        (
            ORDER,
            "46 × $32.50 = $«1,496.00|1,495.00» a month; 12 × $«1,496.00|1,495.00» = $«17,952.00|17,940.00» a year.",
        ),
        (ORDER, "It is $«157|147».\n\nWorking: 3 × $49 = $«157|147»."),
        (ORDER, "3 × 4 + 2 = «13|12» + 2 = «15|14», so you get «15|14» bags."),
        (ORDER, r"\[ \frac{9{,}010}{4} = «2{,}352.5|2{,}252.5» \]"),
        (ORDER, "901 / 8,412 = «0.1171|0.1071», or «11.7|10.7»%."),
        (ORDER, "Subtotal: $86.40\nTip (18%): $«17.55|15.55»\nTotal: $«103.95|101.95»"),
        (ORDER, "She has 7*3=<<7*3=«22|21»>>«22|21» pens.\n#### «22|21»"),
        (ORDER, "5/6 + 3/8 = «28/24|29/24»"),
        ("Meine Miete beträgt 1.250 € im Monat.", "12 × 1.250 € = «14.000|15.000» €"),
        # The later steps already use the true value.
        (ORDER, "12 × 15 = «190|180». Then 180 + 12 = 192."),
        # An equal number means something else.
        (
            "Confirm order 1,496: 46 seats at $32.50.",
            "Order 1,496 is 46 × $32.50 = $«1,496.00|1,495.00». Quote order 1,496.",
        ),
        (
            "The statement says 28.14%. We had 3,150 and 11,197.",
            "3,150 / 11,197 = «28.15|28.13»%. The stated share is 28.14%.",
        ),
        (
            "Quote 46 seats at $32.50. Last year's invoice 17 was for $1,496.",
            "46 × $32.50 = $«1,496|1,495». Last year you paid $1,496.",
        ),
        (
            "Quote 46 seats at $32.50. My budget is $1,496.",
            "46 × $32.50 = $«1,496|1,495». Your budget is $1,496.",
        ),
        (ORDER, "3 × 4 = «13|12» boxes. The van is 13 years old."),
        ("He has 13 cats. Count 3 boxes of 4 tins.", "He has 13 cats, and 3 × 4 = «13|12» tins, so «13|12» tins."),
    ],
)
def test_a_slip_is_corrected_and_carried_through(prompt, template):
    wrong, right = both(template)
    assert fix(prompt, wrong) == right
    assert fix(prompt, right) == right


def test_what_has_no_one_true_text_is_not_fixed():
    response = "7.12 is larger than 7.8."
    assert verify("Which is larger?", response).verdict == "refuted"
    assert fix("Which is larger?", response) is None


@pytest.mark.parametrize(
    ("response", "near"),
    [
        ("3,150 / 11,197 = 28.15%.", True),
        ("3,150 / 11,197 = 29.13%.", False),
        ("3,150 / 11,197 = 28.15%, which is more than 28.14%.", False),
        ("46 × 325 = 14,960. Less the 14,900 paid, 14,960 - 14,900 = 60 is due.", False),
    ],
)
def test_only_a_small_change_that_overturns_nothing_is_near(response, near):
    correction = Judge().read(ORDER).correct(response)
    assert (correction.text is not None, correction.near) == (True, near)


def test_each_fix_gives_its_calculation_with_the_earlier_ones_carried_in():
    fixes = Judge().read(ORDER).correct("12 × 15 = 190. 190 + 12 = 202. You pay 202.").fixes
    assert [(each.claim, each.corrected) for each in fixes] == [
        ("12 × 15", "180"),
        (None, "180"),
        ("180 + 12", "192"),
        (None, "192"),
    ]


@pytest.mark.parametrize("seed", range(40))
def test_a_fixed_answer_is_right_and_fixing_it_again_changes_nothing(seed):
    chance = random.Random(seed)
    write = chance.choice(["{}".format, "{:,}".format, "${:,.2f}".format])
    start = chance.randrange(1_000, 9_000)
    steps = [(chance.choice("+-×"), chance.randrange(13, 99)) for _ in range(chance.randrange(2, 5))]
    slipped = chance.randrange(len(steps))

    def worked(slip):
        value, lines = start, []
        for at, (sign, operand) in enumerate(steps):
            result = {"+": value + operand, "-": value - operand, "×": value * operand}[sign] + slip * (at == slipped)
            lines.append(f"{write(value)} {sign} {write(operand) if sign != '×' else operand} = {write(result)}")
            value = result
        return "\n".join([*lines, f"So the answer is {write(value)}."])

    wrong, right = worked(chance.choice([3, 110, 1_000])), worked(0)
    assert verify(ORDER, wrong).verdict == "refuted"
    assert fix(ORDER, wrong) == fix(ORDER, right) == right
    assert verify(ORDER, right).verdict != "refuted"
