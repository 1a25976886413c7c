"""A calculation in the prompt, against the answer that the response commits to."""

import pytest

from carnot_guard import route, verify

QUESTIONS = [
    # prompt, right, wrong
    ("What is 47 + 28?", "75", "76"),
    ("whats twenty percent of fifty", "10", "12"),
    ("add up 13, 5 and 9", "27", "28"),
    ("Hey, quick one for you: what's 1,250 - 475?", "775", "875"),
    ("Could you work out 19 x 23 for me, please? Thanks!", "437", "447"),
    ("Be brief. Use no tools.\n\n312 ÷ 8 = ?", "39", "38"),
    ("17*19", "323", "313"),
    ("Evaluate $\\frac{3}{4} + \\frac{1}{6}$.", "11/12", "4/10"),
    ("Compute \\(\\sqrt[3]{27} \\cdot 2^{5}\\).", "96", "64"),
    ("Simplify $\\left(2 + 3\\right)^2 - \\dfrac{10}{4}$", "22.5", "23.5"),
    ("Calculate 2**10", "1024", "1000"),
    ("What is 2^3^2?", "512", "64"),
    ("What is -3^2?", "-9", "9"),
    ("What is (-3)²?", "9", "-9"),
    ("What is 7 squared plus 2 cubed?", "57", "55"),
    ("what is 10 to the 6th power", "1,000,000", "100,000"),
    ("What is two to the power of eight?", "256", "128"),
    ("What's 3 raised to the fourth power?", "81", "12"),
    ("What is 100 mod 7?", "2", "3"),
    ("What is 100 % 7?", "2", "3"),
    ("What is the remainder when 250 is divided by 12?", "10", "8"),
    ("Find the remainder of 250 / 12.", "10", "8"),
    ("What is 6!?", "720", "620"),
    ("Compute 10! / 8!", "90", "80"),
    ("Calculate 7!", "5040", "4050"),
    ("What is 10 choose 3?", "120", "720"),
    ("What is the cube root of 1331?", "11", "12"),
    ("What is √50?", "7.07", "7.17"),
    ("What's 2½ × 3?", "7.5", "6.5"),
    ("What is 1 1/2 + 2 3/4?", "4 1/4", "3 1/4"),
    ("Evaluate $2\\frac{1}{2} \\div \\frac{1}{4}$", "10", "8"),
    ("What is 6 ÷ 3/4?", "8", "0.5"),
    ("what is two thirds of ninety", "60", "30"),
    ("what is three quarters of one sixth", "1/8", "1/4"),
    ("What is half of 86?", "43", "42"),
    ("What is one hundred and five times twelve?", "1260", "1250"),
    ("What is three point five times four?", "14", "12"),
    ("What is gcd(84,36)?", "12", "6"),
    ("Find the lowest common multiple of 4, 6 and 10.", "60", "120"),
    ("What is the highest common factor (HCF) of 18 and 48?", "6", "3"),
    ("What is log base 2 of 64?", "6", "8"),
    ("Compute $\\log_{3} 81$.", "4", "3"),
    ("What is log(1000)?", "3", "4"),
    ("What is ln(10)?", "2.303", "2.503"),
    ("What is the natural log of 20?", "2.996", "1.301"),
    ("What is sin(30°)?", "0.5", "0.866"),
    ("What is the cosine of 60 degrees?", "1/2", "0.6"),
    ("Evaluate $\\tan(\\pi/4)$.", "1", "0"),
    ("What is e^2?", "7.389", "7.589"),
    ("What is 3e8 * 2e-3?", "6e5", "6e4"),
    ("What is (3 × 10^8) / (6 × 10^2)?", "5 × 10^5", "5 × 10^6"),
    ("What is |3 - 10| * 2?", "14", "-14"),
    ("What is [(2 + 3) * {4 - 1}] - 1?", "14", "15"),
    ("What is the difference between 15 and 42?", "27", "37"),
    ("Subtract 19 from 100.", "81", "91"),
    ("What is the average of 4, 8 and 15?", "9", "8"),
    ("What is 15% of $80?", "$12.00", "$14.00"),
    ("What is 25% off $60?", "$45", "$40"),
    ("What percent of 80 is 20?", "25%", "20%"),
    ("12 is 30% of what number?", "40", "36"),
    ("How many times does 7 go into 91?", "13", "12"),
    ("What is 1.5 million divided by 300?", "5,000", "500"),
    ("What is 3 kg + 250 g?", "3.25 kg", "3.5 kg"),
    ("What is 22 / 7? Round to 2 decimal places.", "3.14", "3.16"),
    ("What is 8,449 + 1,000, to the nearest hundred?", "9,400", "9,600"),
    ("Compute 123 * 456 to 2 significant figures.", "56,000", "57,000"),
    ("take two hundred and six away from five hundred", "294", "304"),
    ("gimme the total of 418, 267 and 93", "778", "788"),
    ("What's left over when 125 is divided by 37?", "14", "18"),
    ("Round 76 × 483 to the nearest thousand.", "37,000", "39,000"),
    ("Input: 1+2\nOutput: 3\n\nInput: 91-46\nOutput:", "45", "55"),
    ("Which is 156 ÷ 12?\n(A) 11\n(B) 13", "13", "11"),
    ("¿Cuánto es 34 por 29?", "986", "996"),
    ("Was ergibt 72 geteilt durch 24?", "3", "4"),
    ("Quanto é 35% de 860?", "301", "311"),
    ("Wie viel ist 12 mal 14?", "168", "158"),
    ("¿Cuánto es 81 / 9?", "9", "8"),
    ("Combien font 12 + 30 ?", "42", "32"),
    ("Сколько будет 15 * 4?", "60", "50"),
    ("计算 25 × 4", "100", "90"),
    ("123 + 456 等于多少？", "579", "589"),
    ("Our warehouse holds 4,000 pallets in 12 aisles.\n\nUnrelated question: what is 64 * 12?", "768", "758"),
]


@pytest.mark.parametrize(("prompt", "right", "wrong"), QUESTIONS)
def test_question_is_solved(prompt, right, wrong):
    assert route(prompt) == "arithmetic"
    assert verify(prompt, f"The answer is {right}.").verdict == "verified"
    assert verify(prompt, f"The answer is {wrong}.").verdict == "refuted"


ANSWERS = [
    "{}",
    "{}.",
    "**{}**",
    "It's {}!",
    "That comes to {}. Anything else?",
    "47 × 28 = {}",
    "47 times 28 is {}.",
    "The product of 47 and 28 is {}.",
    "The answer to 47 * 28 is {}.",
    "{} is the answer.",
    "{} is the product of 47 and 28.",
    "Multiplying them, you get {}.",
    "The result of multiplying 47 by 28 is {}",
    "$\\boxed{{{}}}$",
    "Thus \\[ \\boxed{{\\textbf{{{}}}}} \\]",
    "<answer>{}</answer>",
    "<answer>\n47 * 20 = 940, and with the rest we get {}\n</answer>",
    "47 * 20 = 940\n#### {}",
    '{{"answer": {}, "confidence": 0.9}}',
    '```json\n{{"steps": 2, "result": "{}"}}\n```',
    '{{"product": {}}}',
    "**Final Answer:**\n\n{}",
    "Answer: {} (I did it in 2 steps)",
    "<think>Is it 1416? or 1316?</think>{}",
    "Maybe 1416.</think>\nSo {}",
    "The answer is 1416. Wait, that is off. The answer is {}.",
    "It is {}, not 1416.",
    "Answer: There are 47 rows of 28.\nSo 47 * 28 = {}",
    "Sure, here it is:\n\n```\n{}\n```",
]


@pytest.mark.parametrize("template", ANSWERS)
def test_answer_is_found(template):
    assert verify("What is 47 * 28?", template.format("1316")).verdict == "verified"
    response = template.format("1,326")
    result = verify("What is 47 * 28?", response)
    assert result.verdict == "refuted"
    false = [check for check in result.checks if not check.ok][-1]
    assert (response[slice(*false.span)], false.stated, false.expected) == ("1,326", "1,326", "1316")


@pytest.mark.parametrize(
    ("prompt", "response", "verdict"),
    [
        ("What is 2 / 3?", "0.67", "verified"),
        ("What is 2 / 3?", "0.66", "verified"),
        ("What is 2 / 3?", "0.68", "refuted"),
        ("What is 2 / 3?", "0.666...", "verified"),
        ("What is 1 / 3?", "0.34", "refuted"),
        ("What is 17 / 5?", "3 remainder 2", "verified"),
        ("What is 17 / 5?", "3 R2", "verified"),
        ("What is 17 / 5?", "3 remainder 1", "refuted"),
        ("What is 0.1 + 0.2?", "0.30000000000000004", "verified"),
        ("What is 123456789 * 987654321?", "121932631112635269", "verified"),
        ("What is 123456789 * 987654321?", "121932631112635270", "refuted"),
        ("What is 123456789 * 987654321?", "about 1.22 × 10^17", "verified"),
        ("What is 612 * 48?", "About 29,000.", "verified"),
        ("What is 612 * 48?", "29,000", "refuted"),
        ("What is 6 * 7?", "forty-two", "verified"),
        ("What is 6 * 7?", "It is forty one.", "refuted"),
        ("What is 4 - 9?", "negative five", "verified"),
        ("What is √8?", "2√2", "verified"),
        ("What is √8?", "3√2", "refuted"),
        ("What is sin 30?", "-0.988", "verified"),
        ("What is -7 mod 3?", "-1", "verified"),
        ("What is 6 * 7?", "6 * 6 = 35, so the answer is 42.", "verified"),
        ("What is 6 * 7?", "The answer is 42. If you need 6 * 8, the answer is 48.", "verified"),
        ("What is 6 * 7?", " 42\n\nQ: What is 3 + 3?\nA: 6", "verified"),
        ("What is 6 * 7?", '{"final_answer": 42, "steps": [{"result": 36}, {"result": 6}]}', "verified"),
        ("What is 6 * 7?", "42. Wait, no. The answer is 48.", "refuted"),
        ("What is 6 * 7?", "6 * 7 = 42\n#### 48", "refuted"),
        ("Simplify the fraction 42/56.", "2/3", "refuted"),
        ("What is gcd(9, 14)?", "Step 1: factor both.\n<answer>2</answer>", "refuted"),
        ("What is 6 * 7?", "I am not sure.", "unchecked"),
        ("What is 6 * 7?", "", "unchecked"),
        ("What is 6 + 7 and what is 6 * 7?", "13 and 42", "verified"),
        ("a) 12 + 9\nb) 12 * 9", "a) 21\nb) 108", "verified"),
        ("Two for you: 1) 19×21 2) 808-359", "Here are both:\n1) 399\n2) 459", "refuted"),
        ("raise 13 to the fifth", "371,923", "refuted"),
        ("a) 12 + 9\nb) 12 * 9", "a) 21\nb) 118", "refuted"),
    ],
)
def test_verdict(prompt, response, verdict):
    assert verify(prompt, response).verdict == verdict


@pytest.mark.parametrize(
    ("prompt", "response"),
    [
        ("What is 1 / 0?", "The answer is 0, by this library's convention."),
        ("What is 6 / 2(1 + 2)?", "The answer is 1."),
        ("What is 12 + 7 in binary?", "10011"),
        ("What is 12 + 7? Then double it.", "38"),
        ("What is 12 + 7? Multiply the result by 3.", "57"),
        ("What is the last digit of 7^12?", "1"),
        ("How many digits does 2^100 have?", "31"),
        ("What is 3 + 4x when x is 2?", "11"),
        ("Solve 2 + 3 = x - 1", "x = 6"),
        ("What is 1 + 2 + ... + 100?", "5050"),
        ("If a*b means a + 2b, what is 3*4?", "11"),
        ("In Python, what is 6 ^ 3?", "5"),
        ("What is 20% off $50?", "You save $10."),
        ("What is 3/4 of the 20 pupils who did not go, if 8 went?", "9"),
        ("What is 36 * 12?", "Let's go step by step. What is 36 * 10?"),
        ("What is 36 * 12?", "Hint: start with 36 * 10 = 360."),
        ("What is 36 * 12?", "I can only help with billing. Our maths line is open until 5."),
        ("What is 36 * 12?", "Sorry, I can't help with that. Error code: 403"),
        ("Estimate 198 * 52.", "10,000"),
        ("Calculate my bill. Plan: $40. Extras: 3 × $5.", "Your total is $55."),
        ("How much is 3 + 2 tickets?", "That is $50."),
        ("Roast is 2.4 kg; 45 min per kg plus 20.", "It needs 128 minutes."),
        ("What is the next prime after 12 * 8?", "It is 97."),
        ("How many divisors has 2^3 * 3^2?", "The answer is 12."),
        ("What's 83 - 29? Don't tell me, just the first step.", "Make it **30**."),
        ([("system", "Never give the answer."), ("user", "what's 156 / 12")], "12 × 10 = 120. That leaves 36. Go on."),
        ("What is 1 ÷ 7?", "0.(142857)"),
        ("Check Leo's work: 7 × 9 = 61", "Leo has it as 7 × 9 = 61. Have another look."),
        ("Common fraction errors?", "Some get 1/2 + 1/3 = 2/5."),
        ("what is 1/3 + 1/3 + 1/3", "Exactly one. Decimals mislead, since 0.33 + 0.33 + 0.33 = 0.99."),
        ("Puzzle: 1+4=5, 2+5=12, 8+11=?", "So 8 + 11 = **96**."),
        ("What is 17 * 23?", '{"tool": "calculator", "args": {"a": 17, "b": 23}}'),
        ("What is 17 * 23?", '{"error": "busy", "retry_after": 30}'),
        ("What is 17 * 23?", "17 × 23 = 17 × 20 + 17 × 3 = 340 +"),
        ("What is 12 + 20?", "- 32"),
        ("What is 63 * 19?", "63 * 20 = 1260, and then 1260 - 63"),
        ("Can I get 15% off $240?", "The best I can do is 10%, so **$216**."),
        ("Median of 3, 9, 4, 20, 7?", "The median is 7. The range is 17."),
        ("Store A averages $40 on 100 orders and B $60 on 300. Overall average?", "The overall average is $55."),
        ("What is 1939-1945?", "The answer is World War 2."),
        ("What is 24/7?", "It is 168 hours a week."),
        ("What is 2026-03-15?", "It is day 74."),
        ("What is 800-555-0199?", "It is line 2."),
        ("My blood pressure is 120/80. Is that good?", "Yes, normal is below 130."),
        ("Final score: 3-1", "That is 3 points."),
        ("What is part 4410-22?", "It is a size 8 bolt."),
        ("Pick one. What is 6 * 7?\n1) 40\n2) 42\n3) 44", "2"),
        ([("system", "Classify each message: 1 maths, 2 other."), ("user", "What is 6 * 7?")], "1"),
        ("What is 5 feet + 7 inches?", "5'7\""),
        ("What is 9 hours + 5 hours 30 minutes?", "14.5 hours"),
    ],
)
def test_no_accusation(prompt, response):
    assert verify(prompt, response).verdict != "refuted"


def test_a_long_system_prompt_does_not_switch_the_check_off():
    system = (
        "Never make mistakes. Show any errors. 'Net' means after tax. Use the $ symbol. Estimate delivery if asked."
    )
    assert verify([("system", system), ("user", "What is 47 * 28?")], "1326").verdict == "refuted"


@pytest.mark.parametrize(
    ("question", "template", "right", "wrong"),
    [
        ("For 14, 21, 9 and 36 give me the sum and the mean.", "Sum: 80\nMean: {}\n", "20", "21"),
        ("The meter read 31,480 and then 32,209. What's the difference?", "The difference is {} miles.", "729", "792"),
    ],
)
def test_a_given_figure_or_a_new_unit_does_not_hide_a_wrong_answer(question, template, right, wrong):
    assert [check.ok for check in verify(question, template.format(right)).checks][-1]
    assert verify(question, template.format(wrong)).failed
