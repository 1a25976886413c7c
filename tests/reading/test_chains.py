import pytest

from carnot_guard.limits import Budget
from carnot_guard.reading.chains import find_chains
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.lookalikes import is_lookalike
from carnot_guard.reading.parser import Parser


def chains(raw):
    return find_chains(Text(raw), Budget(len(raw)))


def sides(raw):
    text = Text(raw)
    found = [[chain.head, *(link.side for link in chain.links)] for chain in chains(raw)]
    return [[text.quote(side.first, side.stop) for side in chain] for chain in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("So 3 × 4 + 2 = 12 + 2 = 14.", [["3 × 4 + 2", "12 + 2", "14"]]),
        ("With 5 boxes, 1 + 1 = 2 and 2 + 2 = 4", [["1 + 1", "2"], ["2 + 2", "4"]]),
        ("3 + 4\n= 7", [["3 + 4", "7"]]),
        ("- 3 + 4 = 7", [["3 + 4", "7"]]),
        ("12 times 3, which is 36", [["12 times 3", "36"]]),
        ("Cost = 50 × 5\nCost = 250", [["50 × 5", "250"]]),
        ("64 hrs. × $2 = $128", [["64 hrs. × $2", "$128"]]),
        ("2 × 3 = <<2*3=6>>6", [["2 × 3", "<<2*3=6>>6"], ["2*3", "6"]]),
        (r"b \log 9 = \log 27", [[r"b \log 9", r"\log 27"]]),
        ("Feb |-0.010 |-0.010-0.020=-0.030|", [["-0.010-0.020", "-0.030"]]),
        ("She is 12 and he is 14.", []),
    ],
)
def test_the_sides_of_each_chain(text, expected):
    assert sides(text) == expected


@pytest.mark.parametrize(
    ("text", "label"), [("Total cost = 3 × 4 = 12", "total cost"), ("x = 3 + 4", "x"), ("3 = 3", "")]
)
def test_labels(text, label):
    assert [chain.label for chain in chains(text)] == [label]


@pytest.mark.parametrize(
    ("text", "approximate", "verbal", "implied"),
    [
        ("1/3 = 0.33", False, False, False),
        ("1/3 ≈ 0.33", True, False, False),
        ("1/3 is about 0.33", True, True, False),
        ("Cost = 1/3\nCost = 0.33", False, False, True),
    ],
)
def test_how_two_sides_are_said_to_relate(text, approximate, verbal, implied):
    [link] = chains(text)[0].links
    assert (link.approximate, link.verbal, link.implied) == (approximate, verbal, implied)


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("2024-05-18", True),
        ("2019-2023", True),
        ("555-0142", True),
        ("24/7", True),
        ("2031-1987", False),
        ("18-5", False),
    ],
)
def test_lookalikes(raw, expected):
    text = Text(raw)
    assert is_lookalike(text, Parser(text, Budget(0)).read(0)) is expected
