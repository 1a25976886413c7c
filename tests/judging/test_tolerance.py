"""When a figure shows a value, and how a wrong one is like the right one."""

import random
from fractions import Fraction

import pytest

from carnot_guard.judging.likeness import likeness
from carnot_guard.judging.style import rounded_like, written_like
from carnot_guard.judging.tolerance import Rounding, is_hedged, shows, tolerance_of
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text


def figure(text, mark="."):
    return read_figures(Text(text, mark))[0]


@pytest.mark.parametrize(
    ("stated", "true", "rounding", "shown"),
    [
        ("0.67", "2/3", Rounding.NEAREST, True),
        ("0.66", "2/3", Rounding.NEAREST, False),
        ("0.66", "2/3", Rounding.NEAREST_OR_CUT, True),
        ("-0.66", "-2/3", Rounding.NEAREST_OR_CUT, True),
        ("6", "130/24", Rounding.NEAREST_OR_CUT, False),
        ("6", "130/24", Rounding.EITHER_WAY, True),
        ("7", "130/24", Rounding.EITHER_WAY, False),
        ("28.1%", "0.28134", Rounding.NEAREST, True),
        ("1.2 million", "1174000", Rounding.NEAREST, True),
        ("1.3 million", "1174000", Rounding.EITHER_WAY, False),
    ],
)
def test_a_figure_shows_a_value_to_its_own_digits(stated, true, rounding, shown):
    assert shows(figure(stated), Fraction(true), rounding) is shown


@pytest.mark.parametrize(
    ("text", "true", "shown"),
    [
        ("about 700", 640, True),
        ("about 650", 629, True),
        ("over 5,400", 5412, True),
        ("about 700", 580, False),
        ("700", 640, False),
    ],
)
def test_a_hedge_makes_closing_zeros_padding(text, true, shown):
    assert shows(figure(text), true, hedged=is_hedged(figure(text))) is shown


def test_the_window_for_searching_agrees_with_the_exact_test():
    chance = random.Random(0)
    for _ in range(500):
        stated = figure(f"{chance.uniform(1, 900):.{chance.randrange(4)}f}")
        tolerance = tolerance_of(stated, chance.choice(list(Rounding)))
        true = stated.value + stated.step * Fraction(chance.randrange(-29, 30, 2), 20) + Fraction(1, 10**7)
        low, high = tolerance.window(float(stated.value))
        assert (low <= true <= high) is tolerance.admits(stated.value, true)


@pytest.mark.parametrize(
    ("stated", "places", "true", "kind"),
    [
        (18432, 0, 18342, "swap"),
        (18742, 0, 18342, "digit"),
        (11.74, 2, 1.174, "scale"),
        (205, 0, 198, "near"),
        (7, 0, 3, None),
        (640, 0, 198, None),
    ],
)
def test_likeness(stated, places, true, kind):
    assert likeness(stated, places, true) == kind


@pytest.mark.parametrize(
    ("text", "mark", "true", "written"),
    [
        ("$1,496.00", ".", "1495", "1,495.00"),
        ("1496", ".", "12495", "12495"),
        ("$940", ".", "1940", "1,940"),
        ("14.000 €", ",", "15000", "15.000"),
        ("1.234,50 €", ",", "1235.5", "1.235,50"),
        ("1 234", ".", "21234", "21 234"),
        ("8{,}412", ".", "8512", "8{,}512"),
        ("₹8,20,418", ".", "1312120", "13,12,120"),
        ("28.14%", ".", "28.1349", "28.13"),
        ("-$20", ".", "-140", "-$140"),
        ("40", ".", "-10", "-10"),
        ("$59", ".", "59.97", "59.97"),
        ("3.75", ".", "0.0375", "0.038"),
    ],
)
def test_a_value_is_written_in_the_style_of_the_figure_that_it_replaces(text, mark, true, written):
    stated = figure(text, mark)
    assert written_like(stated, *rounded_like(stated, Fraction(true))) == written
