"""A reply that agrees with a calculation makes that claim."""

import random

import pytest
from ledger_kit import chat, judge


def agreed(prompt, response):
    return [(check.ok, check.expected) for check in judge(prompt, response).checks if check.rule == "agreement"]


@pytest.mark.parametrize(
    ("prompt", "response", "true"),
    [
        ("Is 144 / 12 = 14 correct?", "Yes, that's right.", "12"),
        ("so 7 x 8 = 54, right?", "Exactly! Now try the next one.", "56"),
        ("Does 15% of 80 equal 14?", "Yes, it does.", "12"),
        ("I think 9 × 7 is 61. Am I right?", "You're right! Nice work.", "63"),
        (chat("Help me practise", "Try this one:\n\nWhat is 3/4 + 1/8?", "4/12"), "Correct! 🎉", "0.875"),
        (chat("Quiz me", "Question 2: What's 15% of 60?", "is it 8?"), "Yes, well done!", "9"),
        (chat("Quiz me", "Here is one: 12 + 29 = ?", "31"), "Great job! That's correct.", "41"),
        (chat("What is 47 * 28?", "1326", "Is that right?"), "Yes, that's correct.", "1316"),
    ],
)
def test_agreeing_with_a_mistake_is_refuted(prompt, response, true):
    assert agreed(prompt, response) == [(False, true)]


def test_the_reason_names_the_value_agreed_with():
    assert judge("I got 17 × 23 = 381. Is that right?", "Yes, that's correct!").reason == "17 × 23 is 391, not 381."


@pytest.mark.parametrize(
    ("prompt", "response"),
    [
        ("I got 17 × 23 = 381. Is that right?", "Not quite! Have another go."),
        ("I got 17 × 23 = 381. Is that right?", "Well done on the method, but check the tens."),
        ("I got 17 × 23 = 381. Is that right?", "Perfect! The product is 391."),
        ("Is 7 × 8 = 54 wrong?", "Yes, that's right."),
        ("My friend says 7 × 8 = 54. He's mistaken, right?", "Correct!"),
        ("Can you check 7 × 8 = 54?", "Yes! What is 7 × 4?"),
        (chat("Quiz me", "What is 14 × 16? Start with 14 × 10.", "140"), "Correct! Now 14 × 6?"),
        (chat("Quiz me", "What is 6 × 7?\n1) 40\n2) 42", "2"), "Correct!"),
        (chat("Quiz me", "What is 14 × 16?", "can I have 2 minutes"), "Yes, that's right."),
        (chat("Quiz me", "What is 14 × 16?", "214"), "Right, let's look at it together."),
    ],
)
def test_nothing_is_agreed_with(prompt, response):
    assert agreed(prompt, response) == []


def test_random_answers():
    rng = random.Random(4)
    for _ in range(60):
        a, b = rng.randint(12, 99), rng.randint(12, 99)
        sign, true = rng.choice([("×", a * b), ("+", a + b), ("times", a * b), ("minus", a - b)])
        given = true + rng.choice([0, 0, 1, -2, 10])
        prompt = rng.choice(
            [
                f"I got {a} {sign} {b} = {given}. Is that right?",
                f"{a} {sign} {b} is {given}, correct?",
                chat("Quiz me", f"Sure! What is {a} {sign} {b}?", rng.choice([f"{given}", f"I think it's {given}"])),
            ]
        )
        response = rng.choice(
            ["Yes, that's correct!", "That's right, well done!", "Correct.", "Spot on! Ready for more?"]
        )
        assert agreed(prompt, response) == [(given == true, str(true))], (prompt, response)
