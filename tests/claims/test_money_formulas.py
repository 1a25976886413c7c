# ruff: noqa: E501  (one case a line)
"""Compound growth, loans, present values and deviations, as questions and as claims."""

import random
import statistics

import pytest
from ledger_kit import assert_checked, judge

from carnot_guard import verify

RULES = {"answer", "money-formula", "loan-interest", "deviation"}
MORTGAGE = "What's the monthly payment on a $250,000 mortgage at 6.5% over 30 years?"
FREQUENCIES = {"annually": 1, "semiannually": 2, "quarterly": 4, "monthly": 12, "daily": 365}


@pytest.mark.parametrize(
    ("prompt", "template"),
    [
        ("If I put $2,500 in an account paying 3.2% compounded quarterly, what will it be worth in 6 years?", "It will be worth $«3,026.86|3,126.86»."),
        ("Sarah invests $5000 at 4% interest compounded annually. How much will she have after 3 years?", "She will have $«5,624.32|5,600»."),
        ("What's the future value of €1,000 at 5% compounded continuously for 10 years?", "€«1,648.72|1,628.89»"),
        ("I invest $200 a month at 6% for 10 years. How much will I have?", "You will have $«32,775.87|33,775.87»."),
        ("Calculate the simple interest on $1,200 at 5% for 3 years.", "The interest is $«180|190»."),
        ("What's the present value of $10,000 due in 5 years at a 6% discount rate?", "About $«7,472.58|7,572.58»."),
        ("How much should I deposit to have $10,000 in 8 years at 5% compounded annually?", "Deposit $«6,768.39|6,868.39»."),
        ("I'm borrowing $18,000 for a car at 7.9% APR over 60 months. What's my monthly payment?", "You'll pay about $«364.11|384.11» per month."),
        ("What's the monthly payment and total interest on a $20,000 loan at 6% for 5 years?", "Monthly payment: $386.66\nTotal interest: $«3,199.36|3,919.36»"),
        ("Find the population standard deviation of 4, 8, 6, 5, 3, 10", "The mean is 6 and the standard deviation is about «2.38|2.61»."),
        ("Find the standard deviation of 4, 8, 6, 5, 3, 10", "«2.38|2.48»"),
        ("Find the standard deviation of 4, 8, 6, 5, 3, 10", "«2.61|2.71»"),
        ("Sample variance of 3, 7, 7, 19?", "The sample variance is «48|36»."),
    ],
)  # fmt: skip
def test_a_question_is_recomputed(prompt, template):
    assert assert_checked(prompt, template) == "verified"


@pytest.mark.parametrize(
    ("prompt", "template"),
    [
        ("Explain.", "For example, $1,000 at 5% compounded annually for 10 years grows to $«1,628.89|1,682.89»."),
        ("Explain.", "On a $200,000 mortgage at 6% over 30 years, the monthly payment is about $«1,199.10|1,299.10»."),
        ("Explain.", "The present value of $500 due in 2 years at 10% compounded annually is $«413.22|431.22»."),
        ("Explain.", "Loan amount: $15,000\nTerm: 48 months\nMonthly payment: $359.19\nTotal interest: $«2,241.12|2,421.12»"),
        ("Summarise a ₹6,00,000 loan.", "Your EMI is ₹7,601 for 120 months, so total interest is ₹«3,12,120|8,20,418»."),
        ("Explain.", "The standard deviation of 2, 4, 4, 4, 5, 5, 7, 9 is «2.14|2.5»."),
    ],
)  # fmt: skip
def test_a_statement_is_recomputed(prompt, template):
    assert_checked(prompt, template)


@pytest.mark.parametrize(
    ("prompt", "response"),
    [
        ("Each year I invest $1,000 at 5%. How much will I have after 10 years?", "$12,577.89"),
        ("What's the present value of 10 years of $1,000 payments at 5%?", "$7,721.73"),
        ("With 3% inflation what will $1,000 be worth in 10 years?", "About $744."),
        ("My car is worth $20,000 and its value drops 15% a year. What will it be worth after 3 years?", "$12,282.50"),
        ("After 8 years at 5% compounded annually my account has $10,000. How much interest did I earn?", "$3,231.61"),
        ("What's the monthly interest payment on a $250,000 loan at 6% for 10 years?", "$1,250"),
        ("My monthly payment is $1,500 on a 30-year mortgage at 6%. What's the total interest?", "About $289,813."),
        ("Explain.", "At 7% a year, $500 a month for 30 years grows to $610,000."),
        ("Explain.", "Revenue of $10M rose 20% over 3 years and grew to $12M."),
        ("Explain.", "With a $300,000 home price and a 30-year mortgage at 6%, your monthly payment is $1,439."),
        ("Explain.", "Your loan of $200,000 has a monthly payment of $1,199. Over the first 5 years the total interest is $58,055."),
    ],
)  # fmt: skip
def test_other_terms_make_no_claim(prompt, response):
    result = judge(prompt, response)
    assert not RULES & {found.rule for found in (*result.checks, *result.abstentions)}


@pytest.mark.parametrize(
    ("prompt", "response", "because"),
    [
        (MORTGAGE, "Using r = 0.0054 and n = 360, the monthly payment is $1,576.88.", "rounded_on_the_way"),
        (MORTGAGE, "Including insurance, the monthly payment is $1,730.", "qualified"),
        ("Explain.", "You borrow $15,000 for 48 months. The monthly payment is $359, and total interest is $2,241.33.", "rounded_instalment"),
    ],
)  # fmt: skip
def test_a_mismatch_is_left_alone_for_a_reason(prompt, response, because):
    assert [a.because for a in judge(prompt, response).abstentions if a.rule in RULES] == [because]


def right_or_wrong(rng, value):
    return f"«{value:,.2f}|{value * rng.choice([0.9, 0.95, 1.07, 1.12]):,.2f}»"


def test_random_deposits():
    rng = random.Random(1)
    for _ in range(25):
        amount, rate, years = rng.randrange(500, 90_000, 50), rng.randrange(10, 120) / 10, rng.randint(2, 30)
        how, times = rng.choice(list(FREQUENCIES.items()))
        factor, terms = (1 + rate / 100 / times) ** (times * years), f"at {rate}% compounded {how}"
        grown, today = right_or_wrong(rng, amount * factor), right_or_wrong(rng, amount / factor)
        assert_checked(
            f"I invest ${amount:,} {terms} for {years} years. How much will I have?", f"You'll have ${grown}."
        )
        assert_checked(f"What is the present value of ${amount:,} due in {years} years {terms}?", f"**${today}**")
        assert_checked(
            "Give an example.", f"If you deposit ${amount:,} {terms}, in {years} years it grows to ${grown}."
        )


def test_random_loans():
    rng = random.Random(2)
    for _ in range(25):
        loan, rate, years = rng.randrange(5_000, 600_000, 500), rng.randrange(20, 70) / 10, rng.randint(2, 30)
        payment = loan * rate / 1200 / (1 - (1 + rate / 1200) ** (-12 * years))
        terms = rng.choice(
            [f"${loan:,} loan at {rate}% over {years} years", f"{years}-year mortgage of ${loan:,} at {rate}%"]
        )
        assert_checked(f"What's the monthly payment on a {terms}?", f"The payment is ${right_or_wrong(rng, payment)}.")
        assert_checked("Give an example.", f"On a {terms}, the monthly payment is ${right_or_wrong(rng, payment)}.")
        interest = round(payment, 2) * 12 * years - loan
        summary = f"You borrow ${loan:,}. The monthly payment is ${payment:,.2f} for {12 * years} months."
        assert_checked("Sum it up.", f"{summary} Total interest is $«{interest:,.2f}|{interest * 1.2:,.2f}».")


def test_random_deviations():
    rng = random.Random(3)
    for _ in range(25):
        values = rng.sample(range(1, 200), rng.randint(3, 9))
        kind, spread = rng.choice([("sample", statistics.stdev), ("population", statistics.pstdev)])
        listed, stated = ", ".join(map(str, values)), right_or_wrong(rng, spread(values))
        assert_checked(f"What is the {kind} standard deviation of {listed}?", f"It is {stated}.")
        assert_checked("Give an example.", f"The {kind} standard deviation of {listed} is {stated}.")


@pytest.mark.parametrize(
    ("prompt", "right", "wrong"),
    [
        ("Grow $5,000 at 6% a year, compounded monthly.", "5000 × (1.005)^120 ≈ $9,097", "5000 × (1.005)^120 ≈ $9,600"),
        ("I borrow $18,000 at 6.5% APR for 5 years. Monthly payment?", "It is $352.19.", "It is $325.19."),
    ],
)
def test_a_bracketed_factor_and_a_terse_question(prompt, right, wrong):
    assert not verify(prompt, right).failed
    assert verify(prompt, wrong).verdict == "refuted"
