from fractions import Fraction

import pytest

from carnot_guard.reading.figures import quantities_in, read_figures, with_unit
from carnot_guard.reading.lexer import Text


def values(text, mark="."):
    return [figure.value for figure in read_figures(Text(text, mark))]


@pytest.mark.parametrize(
    ("text", "value", "step", "written", "significant", "currency"),
    [
        ("It was $8.41 million", "8410000", "10000", "8.41", "841", "$"),
        ("a loss of -$1,200", "-1200", "1", "-$1,200", "1200", "$"),
        ("0.050%", "0.0005", "0.00001", "0.050", "50", ""),
        ("12,50 €", "12.5", "0.01", "12,50", "1250", "€"),
        ("48,00,000", "4800000", "1", "48,00,000", "4800000", ""),
        ("2.5e3", "2500", "100", "2.5e3", "25", ""),
        ("3 1/2 cups", "3.5", "0", "3 1/2", "3", ""),
        ("two hundred and five", "205", "1", "two hundred and five", "", ""),
        ("7 per cent", "0.07", "0.01", "7", "7", ""),
    ],
)
def test_what_a_figure_knows(text, value, step, written, significant, currency):
    [figure] = read_figures(Text(text))
    assert (figure.value, figure.step) == (Fraction(value), Fraction(step))
    assert (figure.written, figure.significant, figure.currency) == (written, significant, currency)
    assert text[slice(*figure.span)] == written


def test_a_span_is_counted_from_the_start_of_the_document():
    assert read_figures(Text("is 42", offset=100))[0].span == (103, 105)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Son 150 mil.", [150_000]),
        ("3 mil millones", [3 * 10**9]),
        ("The deal is $5 mil", [5 * 10**6]),
        ("The sheet is 6 mil thick", [6]),
        ("150mila", [150_000]),
        ("60 juta, 6 miljoen, 60 tys. zł", [60 * 10**6, 6 * 10**6, 60_000]),
        ("6 लाख, 2 करोड़", [600_000, 2 * 10**7]),
        ("5ล้านบาท", [5 * 10**6]),
        ("3百万円", [3 * 10**6]),
        ("1億5000万円", [150 * 10**6]),
        ("3만 5천 원", [35_000]),
        ("2万 3万", [20_000, 30_000]),
        ("It is 2 billion", [2 * 10**9]),
        ("Das sind 2 Billionen", [2 * 10**12]),
        ("Die Summe ist 1 Billion, und das ist viel", [10**12]),
        ("$3.5M, 40k and 5m", [3_500_000, 40_000, 5]),
        ("12k + 30", [12, 30]),
        ("5k users ran a 5k race", [5_000, 5]),
        ("12k + 500", [12_000, 500]),
        ("12k, where k is even", [12]),
    ],
)
def test_scale_words(text, expected):
    assert values(text) == expected


def test_the_decimal_mark_settles_only_what_could_be_either():
    assert values("1.200 and 3.5 and 1.200,5", ",") == [1200, Fraction("3.5"), Fraction("1200.5")]
    assert values("1.200 and 3,5 and 1.2.3") == [Fraction("1.2"), Fraction("3.5")]


def test_a_dash_between_figures_is_no_sign():
    assert values("3-5, then -2 and x-1") == [3, 5, -2, 1]


def test_numbers_that_name_things_are_no_quantities():
    assert [figure.value for figure in quantities_in(Text("In 2024, step 2 took 14 days [3]."))] == [14]


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("60 miles per hour, so", "miles per hour"),
        ("60 km/h + 2", "km / h"),
        ("12 m² × 3", "m ²"),
        ("3 times a week", "times a week"),
        ("40 miles (round trip) = 1", "miles ( round trip )"),
        ("5m + 3", ""),
        ("2 to the power 3", ""),
    ],
)
def test_units(text, unit):
    read = Text(text)
    assert with_unit(read, read_figures(read)[0])[0].unit == tuple(unit.split())
