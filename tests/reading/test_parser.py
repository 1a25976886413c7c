from fractions import Fraction

import pytest

from carnot_guard import limits
from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.limits import Budget
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Parser


def read(text):
    return Parser(Text(text), Budget(len(text))).read(0)


VALUES = {
    "2 + 3 × 4 - 5": 9,
    "20 - 5 - 3": 12,
    "2^3^2": 512,
    "-3^2": -9,
    "12 ÷ 3/4": 16,
    "12 / 3 / 4": 1,
    "2(3 + 4)": 14,
    "3 x 4": 12,
    "17 % 5": 2,
    "5! / 3!": 20,
    "4² + 2 cubed": 24,
    "$12 per seat × 3 seats": 36,
    "20% of 50": 10,
    "25% off $80": 60,
    "|3 - 8| + 1": 6,
    "| -5 | + 1": 6,
    r"2\frac{1}{2} \cdot \sqrt{16}": 10,
    r"\binom{5}{2}": 10,
    r"\lfloor 7/2 \rfloor": 3,
    "gcd(12,18)": 6,
    "the sum of 3, 4 and 5": 12,
    "subtract 5 from 12": 7,
    "18 divided by 4": Fraction(9, 2),
    "2 to the power of 5": 32,
    "the remainder when 17 is divided by 5": 2,
    "12 geteilt durch 4": 3,
    "2 dozen + 1/2 dozen": 30,
    "-<<-7+2=-5>>5": -5,
    "0.58 [4].": Fraction("0.58"),
    "58[2][4]": 58,
    "$120 [1] + $30 [2, 3]": 150,
    "5[20] + 1": 101,
}


@pytest.mark.parametrize(("text", "value"), VALUES.items())
def test_the_value_of_an_expression(text, value):
    expression = read(text)
    assert value_of(expression.node, Budget(0)) == value
    assert not expression.ambiguous and not expression.has_names


@pytest.mark.parametrize("text", ["6 / 2(1 + 2)", "1-1/2", "5π/10π", "(1,200)", "3 (4 + 1)", "1/2 million"])
def test_a_second_parse_is_noted(text):
    assert read(text).ambiguous


@pytest.mark.parametrize("text", ["2x + 3", "7k + 30", "12k + 30", r"b \log 9"])
def test_a_variable_is_noted(text):
    assert read(text).has_names


@pytest.mark.parametrize(
    ("text", "part"),
    [("3 + 4, and so on", "3 + 4"), ("3 + the rest", "3"), ("20! Well done", "20"), ("3 of 8", "3")],
)
def test_it_stops_where_the_expression_does(text, part):
    assert Text(text).quote(0, read(text).stop) == part


@pytest.mark.parametrize("text", ["hello", "(3 + 4", "1.2.3", "|-0.010 |-0.010", "| 5 | + 1"])
def test_what_is_no_expression(text):
    assert read(text) is None


def test_nesting_past_the_limit_is_refused_by_name():
    depth = limits.NESTING
    assert read("(" * depth + "1" + ")" * depth)
    parser = Parser(Text("(" * 5 * depth + "1" + ")" * 5 * depth), Budget(1000))
    assert parser.read(0) is None and parser.budget.passed == limits.TOO_DEEP
