import random

import pytest
from ledger_kit import assert_checked, faults, judge

from carnot_guard import fix, route, verify

RULES = {"identity", "solution", "answer"}


def outcomes(prompt, response):
    return [check.ok for check in judge(prompt, response).checks if check.rule in RULES]


@pytest.mark.parametrize(
    "template",
    [
        "Expanding, we get (x + 3)(x - 4) = «x^2 - x - 12|x^2 + x - 12».",
        "Using FOIL: (2a - 3)² = «4a² - 12a + 9|4a² - 6a + 9»",
        r"\[ f(x) = (x+1)(x+2) = «x^2 + 3x + 2|x^2 + 2x + 2» \]",
        "x² - 5x + 6 factors as «(x - 2)(x - 3)|(x - 1)(x - 6)».",
        "Expanding 3x(x + 2) gives «3x^2 + 6x|3x^2 + 2x».",
        r"$\frac{x^2 - 9}{x + 3}$ simplifies to $«x - 3|x + 3»$.",
        "We have 4n + 6 = 30, so n = «6|9».",
        "4n + 6 = 30\nSubtract 6 from both sides:\n«4n = 24|4n = 36»",
        "t² - 7t + 12 = 0, which factors as «(t - 3)(t - 4) = 0|(t - 2)(t - 6) = 0».",
        "r^2 = 2, so r ≈ «1.414|1.441».",
    ],
)
def test_algebra_in_the_reply_is_checked(template):
    assert_checked("Go on.", template)


@pytest.mark.parametrize(
    "response",
    [
        "By Pythagoras, (x + 1)^2 = x^2 + 25.",
        "Expanding (x + 2)(x + 3) = x^2 + x + 18 gives a linear equation.",
        "Expanding with xy being 1, we get (x + y)^2 = x^2 + y^2 + 2.",
        "Cross-multiplying, ab = (1 - a)(1 - b).",
        "Either x = 0 or x^2 = 16, so x = 0, 4 or -4.",
        "Also xy = 24. This gives x^2 + y^2 = 121.",
        "Modulo 2, we can expand: (x + 1)^2 = x^2 + 0x + 1.",
        "Then f(x + 1) = f(x) + 2, so x = 3.",
        "Here 2x + 1 = 7. In the other case x = 5.",
        "Then 8x + 6 = 80, so x = 9 whole lawns.",
        "Then x/3 + 1 = 5, which simplifies to 0.33x = 4.",
        "1/2x = 4, so x = 8.",
    ],
)
def test_what_is_no_rewriting_and_no_step_makes_no_claim(response):
    assert outcomes("Go on.", response) == []


@pytest.mark.parametrize(
    ("prompt", "template"),
    [
        ("Solve 3x + 7 = 31", "**x = «8|9»**"),
        ("Solve for y: 5(y - 2) = 2y + 4", r"So \(y = «\frac{14}{3}|\frac{6}{3}»\)."),
        ("If 2m/3 = 8, what is m?", "m = «12|16»"),
        ("Find the roots of x^2 - 5x + 6 = 0.", "x = 2 or x = «3|-3»"),
        ("Solve x² - 2x - 8 = 0", "The roots are:\n- x = «4|2»\n- x = -2"),
        ("Solve 5x - 3 = 2x + 9", "The answer is «4|6»."),
        ("Solve 7x = 10.", "x ≈ «1.43|1.34»"),
        ("Solve the system: 2x + y = 11 and x - y = 1", "So x = 4 and y = «3|5»."),
        ("Expand (2x + 3)(x - 4)", "(2x+3)(x-4) = 2x^2 - 8x + 3x - 12 = «2x^2 - 5x - 12|2x^2 - 11x - 12»"),
        ("Factorise x^2 - 9 please", "The answer is **«(x - 3)(x + 3)|(x - 3)(x - 3)»**."),
        ("Simplify 4(a + 2b) - 3a", "«a + 8b|a + 2b»"),
    ],
)
def test_algebra_that_is_asked_for_is_verified_or_refuted(prompt, template):
    assert route(prompt) == "arithmetic"
    assert assert_checked(prompt, template) == "verified"


@pytest.mark.parametrize(
    ("prompt", "response", "expected"),
    [
        ("Solve x^2 = 9", "x = 3", [True]),
        ("Solve sqrt(x + 2) = x", "We get x = 2 or x = -1, but the second is extraneous.", [True]),
        ("Solve 3x + 7 = 31", "Try x = 5. Does it work?", []),
        ("Solve 2x = 8", "Halve it. For example, with 5x being 30 we get x = 6.", []),
        ("Simplify (x^2-1)/(x-1)", "First, x^2 - 1 = (x-1)(x+1). Cancel x - 1.", [True]),
        ("Solve 3x = 1 modulo 7", "x = 5", []),
        ("Expand (x + 1)(x + 2)", "(x + 1)(x + 2)", []),
    ],
)
def test_a_part_of_an_answer_is_neither_verified_nor_refuted(prompt, response, expected):
    assert outcomes(prompt, response) == expected
    assert judge(prompt, response).verdict not in ("verified", "refuted")


def test_the_root_of_a_linear_equation_is_put_right():
    assert fix("Solve 3x + 7 = 31", "So x = 9.") == "So x = 8."


def polynomial(letter, square, *coefficients):
    terms = zip(coefficients, (square.format(letter), letter, ""), strict=True)
    return " ".join(f"{'-' if c < 0 else '+'} {abs(c)}{power}" for c, power in terms if c).removeprefix("+ ")


SQUARES = ["{}^2", "{}²", "{}^{{2}}"]
REWRITINGS = [
    ("Expand {product}.", "{product} = {sum}"),
    ("Simplify {product}", "It is **{sum}**."),
    ("Factor {sum}", "\\[{sum} = {product}\\]"),
    ("Go on.", "So {product} expands to {sum}."),
    ("Go on.", "Now we factor: ${sum} = {product}$."),
]
SOLUTIONS = [
    ("Solve {equation}", "{x} = {root}"),
    ("What is {x} if {equation}?", "The answer is **{x} = {root}**."),
    ("Go on.", "This leaves {equation}. Solving, we get ${x} = {root}$."),
]


@pytest.mark.parametrize("seed", range(3))
def test_random_algebra(seed):
    rng = random.Random(seed)
    for _ in range(40):
        x, square = rng.choice("xytnm"), rng.choice(SQUARES)
        a, b, c = rng.randrange(2, 9), rng.randrange(1, 12), rng.randrange(2, 12)
        product = f"({a}{x} + {b})({x} + {c})"
        right, wrong = (polynomial(x, square, a, a * c + b + slip, b * c) for slip in (0, rng.choice([-1, 2])))
        style = rng.choice(REWRITINGS)
        assert all(outcomes(*(text.format(product=product, sum=right) for text in style)) or [False]), (style, right)
        assert faults(*(text.format(product=product, sum=wrong) for text in style)), (style, wrong)

        root, style = rng.randrange(-9, 20), rng.choice(SOLUTIONS)
        fields = {"x": x, "equation": f"{a}{x} - {b} = {a * root - b}"}
        assert outcomes(*(text.format(**fields, root=root) for text in style)) == [True], (style, fields)
        assert outcomes(*(text.format(**fields, root=root + 1) for text in style)) == [False], (style, fields)


@pytest.mark.parametrize(("factors", "verdict"), [("(x - 3)(x - 4)", "verified"), ("(x - 3)(x + 4)", "refuted")])
def test_roots_may_follow_a_factorisation(factors, verdict):
    response = f"So x² - 7x + 12 = {factors}. The roots are x = 3 and x = 4."
    assert verify("Factor x^2 - 7x + 12", response).verdict == verdict
