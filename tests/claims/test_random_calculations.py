"""Random true calculations in each style are never refuted; with the result's leading digit changed, each is."""

import random
from decimal import ROUND_HALF_UP, Decimal

import pytest

from carnot_guard import verify


def plain(value):
    return f"{value:f}"


def grouped(value):
    return f"{value:,f}"


def with_marks(group, decimal):
    return lambda value: grouped(value).translate(str.maketrans({",": group, ".": decimal}))


SYMBOLS = {"+": "+", "-": "-", "*": "*", "/": "/"}
PRETTY = {"+": "+", "-": "−", "*": "×", "/": "÷"}
LATEX = {"+": "+", "-": "-", "*": "\\times", "/": "\\div"}
WORDS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}

STYLES = {
    "plain": ("{a} {op} {b} = {c}", SYMBOLS, plain),
    "tight": ("Then {a}{op}{b}={c}.", SYMBOLS, plain),
    "grouped": ("So we get {a} {op} {b} = **{c}**.", PRETTY, grouped),
    "x for times": ("{a} {op} {b} = {c}", SYMBOLS | {"*": "x"}, grouped),
    "dollars": ("- Amount: ${a} {op} {b} = ${c}", PRETTY, grouped),
    "nouns": ("She has {a} pens {op} {b} (as agreed) = {c} pens in all.", SYMBOLS, plain),
    "german": ("{a} € {op} {b} = {c} €", PRETTY, with_marks(".", ",")),
    "french": ("{a}\u00a0€ {op} {b} = {c}\u00a0€", PRETTY, with_marks("\u202f", ",")),
    "swiss": ("CHF {a} {op} {b} = CHF {c}", PRETTY, with_marks("'", ".")),
    "full width": ("{a}{op}{b}＝{c}です。", {"+": "＋", "-": "－", "*": "×", "/": "÷"}, plain),
    "inline latex": ("We find \\( {a} {op} {b} = {c} \\).", LATEX, with_marks("{,}", ".")),
    "dollar latex": ("Hence ${a} {op} {b} = \\boxed{{{c}}}$.", LATEX, plain),
    "aligned": ("\\begin{{align*}}\nT &= {a} {op} {b} \\\\\n&= {c}\n\\end{{align*}}", LATEX, plain),
    "two lines": ("Total = {a} {op} {b}\nTotal = {c}", SYMBOLS, grouped),
    "annotation": ("That is <<{a}{op}{b}={c}>>{c} in all.", SYMBOLS, plain),
    "prose": ("{a} {op} {b} is {c}.", WORDS, grouped),
    "json": ('{{"working": "First step.\\n{a} {op} {b} = {c}"}}', SYMBOLS, plain),
}


def calculation(rng):
    a = Decimal(rng.randint(5_000, 99_999)).scaleb(rng.choice([0, 0, -1, -2]))
    b = Decimal(rng.randint(3, 19))
    sign = rng.choice("+-*/")
    exact = {"+": a + b, "-": a - b, "*": a * b, "/": a / b}[sign]
    return a, sign, b, exact.quantize(Decimal("0.01"), ROUND_HALF_UP) if sign == "/" else exact


def with_other_leading_digit(value, rng):
    digits = plain(value)
    return Decimal(rng.choice([d for d in "123456789" if d != digits[0]]) + digits[1:])


@pytest.mark.parametrize("style", STYLES)
def test_steps(style):
    template, operators, number = STYLES[style]
    rng = random.Random(style)
    for _ in range(60):
        a, sign, b, c = calculation(rng)
        for result, sound in ((c, True), (with_other_leading_digit(c, rng), False)):
            response = template.format(a=number(a), op=operators[sign], b=number(b), c=number(result))
            checks = verify("Show the working.", response, skip=()).checks
            assert checks and all(check.ok for check in checks) is sound, response


def nested(rng, depth):
    """An expression and its value, with only the brackets that it needs."""
    if depth == 0:
        value = rng.randint(-9, 30)
        return str(value), value
    (left, a), (right, b) = nested(rng, depth - 1), nested(rng, rng.randrange(depth))
    sign = rng.choice("+-*")
    left = f"({left})" if sign == "*" and " " in left else left
    right = f"({right})" if sign != "+" and " " in right else right
    return f"{left} {sign} {right}", {"+": a + b, "-": a - b, "*": a * b}[sign]


def test_nested_questions():
    rng = random.Random(7)
    for _ in range(300):
        expression, value = nested(rng, rng.randint(1, 5))
        assert verify(f"What is {expression}?", f"It is {value}.").verdict == "verified", expression
        assert verify(f"What is {expression}?", f"The answer is {value + 1}.").verdict == "refuted", expression
