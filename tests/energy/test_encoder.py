import random
import zlib
from collections import Counter

import numpy as np
import pytest

from carnot_guard import IsingModel, encode_answer, verify
from carnot_guard.conversation import read_conversation
from carnot_guard.energy.features import FEATURES, FINGERPRINT, OF_THE_TRACE
from carnot_guard.pipeline import Judge

NAMES = [feature.name for feature in FEATURES]


def story(text):
    """An exercise: long enough, and about someone else."""
    return f"Nora keeps careful notes of everything that happens in her little town. {text}"


def signs(prompt, response):
    return {name for name, bit in zip(NAMES, encode_answer(prompt, response), strict=True) if bit}


PENS = story("She buys 14 pens at $8 and gets 15% off. She also pays $9 for a bag. How much does she pay?")
RIGHT_PENS = "14 × 8 = 112\n112 × 0.85 = 95.2\n95.2 + 9 = 104.2\nThe answer is 104.2."
HENS = story("She has 46 hens, buys 17 and sells 25. How many hens are left?")
TRAYS = story("She bakes 9 trays of 14 rolls and sells them in bags of 4. How many bags does she fill?")
AGES = story("Her uncle is 3 times her age, and their ages add up to 56. How old is she?")
SHARES = story("She has 48 beads. She gives away 3/4 of them and then buys twice what she kept. How many does she buy?")
WALK = story("She walks for 3 hours and then for 45 minutes. How long does she walk in total?")
STALLED = "x + y = 20\nx - y = 4\n2x = 24\n"
GERMAN = "Nora kauft auf dem Wochenmarkt 14 Stifte für jeweils 8 Euro und eine Tasche für 9 Euro. Wie viel zahlt sie?"

# A sign, a prompt, and a response that shows it.
SHOWN = [
    ("answer_recomputed", "What is 47 + 28?", "75"),
    ("answer_disproved", "What is 47 + 28?", "76"),
    ("false_steps", HENS, "46 + 17 = 64\n64 - 25 = 39"),
    ("ignored_givens", PENS, "14 × 8 = 112\n112 + 9 = 121"),
    ("unused_percent", PENS, "14 × 8 = 112\n112 + 9 = 121"),
    ("quoted_givens", HENS, "She sells 25. 46 + 17 = 63, so the answer is 63."),
    ("uses_few_givens", story("She has 11 cats, 23 dogs, 47 hens, 59 ducks and 95 bees. How many?"), "11 + 23 = 34"),
    ("unused_factor", SHARES, "48 × 3/4 = 36\n48 - 36 = 12"),
    ("moves_off_path>=1", HENS, "46 + 17 = 63\n46 - 25 = 21\nThe answer is 21."),
    ("strays", HENS, "46 + 17 = 63\n63 - 25 = 38\n38 + 311 = 349"),
    ("answer_not_produced", HENS, "46 + 17 = 63\n63 - 25 = 38\nThe answer is 307."),
    ("answer_departs", HENS, "46 + 17 = 63\n63 - 25 = 38\nThe answer is 83."),
    ("answer_only_inferred", HENS, "46 + 17 = 63. She sells 25, so the answer is 38."),
    ("step_undone", TRAYS, "9 × 14 = 126\n126 / 14 = 9\n9 × 4 = 36"),
    ("applied_twice", TRAYS, "9 × 14 = 126\n126 × 14 = 1764\n1764 / 4 = 441"),
    ("prose_misses_answer", HENS, "She starts with 46 and sells 25. The answer is 307."),
    ("objections>=1", HENS, "46 + 17 = 63. However, 63 - 25 = 38."),
    ("count_is_not_whole", TRAYS, "9 × 14 = 126\n126 / 4 = 31.5 bags"),
    ("rounded_unasked", TRAYS, "9 × 14 = 126\n126 / 4 = 31.5\nThe answer is 31."),
    ("rounded_as_needed", TRAYS.replace("fill", "need"), "9 × 14 = 126\n126 / 4 = 31.5\nThe answer is 32."),
    ("answer_is_negative", HENS, "17 + 25 = 42\n42 - 46 = -4"),
    ("answer_has_cents", story("She splits $50 among 4 friends. How much does each get?"), "50 / 4 = 12.50"),
    ("asked_left_not_met", HENS, "46 + 17 + 25 = 88"),
    ("fraction_inverted", SHARES, "48 × 4 = 192\n192 × 2 = 384"),
    ("factor_divides", SHARES, "48 × 3/4 = 36\n36 / 2 = 18"),
    ("minute_to_hour_missing", WALK, "3 + 45 = 48"),
    ("unlike_units_added", WALK, "3 + 45 = 48"),
    ("unlike_things_added", PENS, "14 + 8 = 22"),
    ("money_times_money", PENS, "8 × 9 = 72"),
    ("algebra_slips", AGES, "x + 3x = 56\n3x = 56\nThe answer is 18."),
    ("equation_unsatisfied", AGES, "x + 3x = 56\nx = 16\nThe answer is 16."),
    ("algebra_falters>=2", "Find x.", f"{STALLED}However, this seems odd. The answer is 12."),
    ("algebra_misses_answer", "Find x.", f"{STALLED}The answer is 7."),
    ("other_language", GERMAN, "14 × 8 = 112\n112 + 9 = 121"),
    ("unused_money", PENS, "14 × 8 = 112\n112 × 0.85 = 95.2"),
]


def test_the_groups_have_their_sizes_and_every_name_is_distinct():
    assert Counter(f.group for f in FEATURES) == {"numeric": 20, "structural": 40, "domain": 80, "consistency": 60}
    assert len(set(NAMES)) == 200


@pytest.mark.parametrize(("sign", "prompt", "response"), SHOWN)
def test_a_sign_is_shown(sign, prompt, response):
    assert sign in signs(prompt, response)
    assert sign not in signs(HENS, "46 + 17 = 63\n63 - 25 = 38")


def test_a_change_of_meaning_changes_the_fingerprint():
    """If the digest moves, raise `REVISION` in energy/features, refit the bundled model, and record both here."""
    digest = zlib.crc32(b"".join(encode_answer(prompt, response).tobytes() for _, prompt, response in SHOWN))
    assert (FINGERPRINT, digest) == ("flow-2-7cd04b55", 1280097871)


@pytest.mark.parametrize(
    ("prompt", "response"),
    [
        (PENS, RIGHT_PENS),
        (PENS, "The pens cost $112. With 15% off that is $95.20, and with the $9 bag she pays $104.20."),
        (PENS, "14*8=<<14*8=112>>112\n15% of 112 = 16.8\n112 - 16.8 + 9 = 104.2\n#### 104.2"),
        (PENS, r"\[14 \times 8 = 112\] \[112 \times 0.85 = 95.2\] \[95.2 + 9 = \boxed{104.2}\]"),
        (SHARES, "48 × 3/4 = 36\n48 - 36 = 12\n12 × 2 = 24"),
        # Steps that are not written: a sum of three, and a rate where another sum would also fit.
        (story("She has 3 cats, 4 dogs and 2 hens. Each eats 15 g. How much?"), "3, 4 and 2 make 9. 9 × 15 = 135"),
        (story("She owes $700 and $350, and pays 50% more. How much?"), "700 + 350 = 1050. With 50% more it is 1575."),
        (AGES, "x + 3x = 56\n4x = 56\nx = 56 / 4 = 14\nThe answer is 14."),
        (GERMAN, "14 × 8 = 112 Euro\n112 + 9 = 121 Euro\nAntwort: 121"),
        (
            "诺拉在镇上的市场买了 14 支笔，每支 8 元，还买了一个 9 元的袋子。她一共付了多少钱？",
            "14 × 8 = 112\n112 + 9 = 121",
        ),
        (story("On May 3, 2021 order #4417 held 16 mugs at $13. How much did she pay?"), "16 × 13 = 208"),
    ],
)
def test_sound_working_leaves_nothing_over_in_any_notation(prompt, response):
    assert "nothing_left_over" in signs(prompt, response)


@pytest.mark.parametrize(
    ("prompt", "response"),
    [
        (PENS, "104.2"),
        (HENS, "A hen lays 287.3 eggs a year, weighs 2.37 kg and can live for 4,193 days."),
        ("| Year | Sales |\n| 2023 | 412 |\n| 2024 | 468 |\n| 2025 | 530 |\nAnd the first rise?", "468 - 412 = 56"),
        ("Let $f(x) = x^2 + 3$. What is the least value of f over 2 to 9?", "4 + 3 = 7"),
        ([("system", "Seats are $347."), ("user", "What do 14 seats cost for 3 people?")], "14 × 347 = 4858"),
        (GERMAN, "14 × 80 = 1.120\nAntwort: 1.120"),
    ],
)
def test_with_no_ledger_to_keep_none_of_its_signs_is_set(prompt, response):
    of_the_trace = {name for name, is_traced in zip(NAMES, OF_THE_TRACE, strict=True) if is_traced}
    assert signs(prompt, response) - of_the_trace == {"always"}


def test_markup_and_wordiness_change_no_bit():
    dressed = "## Solution\n\nFirst the pens:\n**14 × 8 = 112**\n\nNow take the discount:\n112 × 0.85 = 95.2\n\n"
    assert signs(PENS, f"{dressed}Add the bag:\n95.2 + 9 = 104.2\n\nThe answer is **104.2**.") == signs(
        PENS, RIGHT_PENS
    )


@pytest.mark.parametrize(
    ("prompt", "is_exercise"),
    [(HENS, True), (GERMAN, True), (HENS.replace("She has", "I have"), False), ("46 hens, 17 more. How many?", False)],
)
def test_an_exercise_is_a_story_about_others(prompt, is_exercise):
    assert ("exercise" in signs(prompt, "46 + 17 = 63")) == is_exercise


def only(name):
    """A model that finds an answer suspect for one sign alone."""
    bias = np.where(np.array(NAMES) == name, -1.0, 0.0)
    return IsingModel(np.zeros((200, 200)), bias, fingerprint=FINGERPRINT)


@pytest.mark.parametrize(
    ("sign", "clause"),
    [
        ("unused_percent", "the 15% in the question is never used"),
        ("unused_money", "the $9 in the question is never used"),
        ("unused_factor", 'the "twice" in the question is never used'),
        ("moves_off_path>=1", "the result 63 leads nowhere"),
        ("strays", "the 311 comes from nowhere"),
        ("answer_not_produced", "no step produces the answer, 307"),
        ("applied_twice", "the 14 is used more than once"),
    ],
)
def test_the_reason_names_the_number(sign, clause):
    prompt, response = next(row[1:] for row in SHOWN if row[0] == sign)
    assert verify(prompt, response, model=only(sign)).reason == f"Nothing is proved false, but {clause}."


def test_no_numbers_make_encoding_or_explaining_raise():
    numbers = ["0", "1", "2", "3", "12", "50", "100", "0.5", "2.50", "1,200", "1.250", "3/4", "0/5", "7/0", "15%", "0%"]
    numbers += ["-4", "$9", "half", "twice", "two", "a third of", "½", "9" * 400, "1e999", "1e-999", "2 million", "x"]
    joints = [" + ", " - ", " × ", " / ", "^", " of ", " and ", " = ", " = ", " = ", "\n", "\n", ". So ", " is "]
    chance = random.Random(0)
    every_warning = -np.array([bool(feature.sign.reason) for feature in FEATURES], float)
    model = IsingModel(np.zeros((200, 200)), every_warning, threshold=-1e3, fingerprint=FINGERPRINT)
    judge, verdicts = Judge(model=model, router=lambda _: "arithmetic"), Counter()
    for _ in range(1500):
        pool = chance.sample(numbers, 6)
        question = story(f"She has {' hens, '.join(pool[: chance.randint(1, 4)])} each. How many are left in total?")
        response = "".join(chance.choice(pool) + chance.choice(joints) for _ in range(chance.randint(2, 14)))
        verdicts[judge.verify_or_raise(read_conversation(question), response).verdict] += 1
    assert verdicts["suspect"] > 500
