"""A sound figure that the trace cannot reach raises no alarm if its words say why. Its bare twin does."""

import pytest

from carnot_guard import verify


@pytest.mark.parametrize(
    ("question", "excused", "bare"),
    [
        ("3 nights at $140", "With the weekend rate the stay is $460.", "The stay comes to $460."),
        ("Flight $420, hotel $610. Trip cost?", "Plan on $1,230 in total.", "It is $1,230 in total."),
        ("We pay $1,250 a month. Yearly?", "One month is free, so $15,100 a year.", "It is $15,100 a year."),
    ],
)
def test_a_term_or_a_proposal(question, excused, bare):
    result = verify(question, excused)
    assert not result.failed
    assert "untraced" in [figure.status for figure in result.figures]
    assert verify(question, bare).failed


@pytest.mark.parametrize(
    ("question", "response", "stated"),
    [
        ("Price for 20 seats for 12 months?", "That's $2,400 in total.", "2,400"),
        ("Cancel 4 of 24 licences", "Your bill drops to $400 a month.", "400"),
        ("Take us from 12 to 18 licences", "Done. The total is now $316 a month.", "316"),
        ("Order 4471 and order 4472, total?", "Both orders total $894.30.", "894.30"),
    ],
)
def test_money_is_not_held_to_counts_or_ids(question, response, stated):
    result = verify(question, response)
    assert not result.failed
    assert [(figure.stated, figure.status) for figure in result.figures] == [(stated, "untraced")]


@pytest.mark.parametrize(("count", "verdict"), [("18,342", "plausible"), ("18,432", "suspect")])
def test_one_figure_in_the_system_prompt_is_a_source(count, verdict):
    prompt = [("system", "Passage: The firm had 18,342 employees."), ("user", "How many employees were there?")]
    assert verify(prompt, f"There were {count} employees.").verdict == verdict


@pytest.mark.parametrize(("margin", "failed"), [("15.0", False), ("16.9", True)])
def test_a_rate_is_held_to_the_two_amounts_beside_it(margin, failed):
    report = "Net sales were $8,412 million. Operating income was $1,262 million. Net income was $903 million."
    response = f"Operating margin was {margin}%, on income of $1,262 million and sales of $8,412 million."
    assert verify("What is the operating margin?", response, sources=[report]).failed == failed


def test_a_table_from_memory_is_not_held_to_sums_of_its_cells():
    rows = [("Alba", "7.99", 18), ("Brio", "21.99", 20), ("Cato", "12.99", 14), ("Dune", "26.49", 13), ("Eos", "9", 11)]
    table = "| Pen | Price | Colours |\n|---|---|---|\n" + "".join(f"| {a} | ${b} | {c} |\n" for a, b, c in rows)
    result = verify("Compare my 18 pens, and give the price of each.", table)
    assert not result.failed
    assert [figure.status for figure in result.figures].count("untraced") > 8
