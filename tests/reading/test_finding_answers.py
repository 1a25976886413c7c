"""The answer that a text commits to, and how firmly."""

import pytest

from carnot_guard.limits import Budget
from carnot_guard.reading.answers import Commitment, find_answer, listed_answers, remainder_after
from carnot_guard.reading.chains import find_chains
from carnot_guard.reading.lexer import Text

GUESSED, ASSERTED, NAMED, MARKED = Commitment


def found_in(reply):
    text, budget = Text(reply), Budget(len(reply))
    return text, find_answer(text, find_chains(text, budget), {"47", "28"}, budget)


@pytest.mark.parametrize(
    ("reply", "value", "commitment"),
    [
        ("12", "12", MARKED),
        ("<answer>-12</answer>", "-12", MARKED),
        ("The answer is 12. It took 3 steps.", "12", MARKED),
        ("The answer to 3 + 9 is 12.", "12", MARKED),
        ("So \\boxed{12}.", "12", MARKED),
        ("3 + 8 = 11\n#### 12", "12", MARKED),
        ("Answer: 12 or 13", "12", NAMED),
        ("Answer: there are 12", "12", NAMED),
        ("Your answer is 11. Mine comes to 12.", "12", ASSERTED),
        ("The result is 9. Then 9 + 3 = 12.", "12", ASSERTED),
        ("We have 47 rows of 28, which is 1316 for the 47 rows.", "1316", ASSERTED),
        ("It is **12**, with 5 to spare.", "12", ASSERTED),
        ("It is 12, not 13.", "12", ASSERTED),
        ("It is 12 [3].", "12", ASSERTED),
        ('{"steps": 3, "total": 12}', "12", ASSERTED),
        ('{"total": 3}\n{"retry_after": 12}', "12", GUESSED),
        ("Sorry, we close in 5 minutes. Call extension 12 tomorrow.", "12", GUESSED),
    ],
)
def test_answer(reply, value, commitment):
    _, answer = found_in(reply)
    assert (answer.side.node.written, answer.commitment) == (value, commitment)


@pytest.mark.parametrize("reply", ["", "I am not sure.", "Steps:\n1. Think"])
def test_no_answer(reply):
    assert found_in(reply)[1] is None


def test_one_answer_for_each_item():
    text, budget = Text("Here are both:\n1) 399\n2) 808 - 359 = 449"), Budget(100)
    assert [answer.side.node.value for answer in listed_answers(text, find_chains(text, budget), budget)] == [399, 449]


@pytest.mark.parametrize("reply", ["3 remainder 2", "3 R2", "It is 3, with a remainder of 2."])
def test_a_remainder_belongs_to_the_answer(reply):
    text, answer = found_in(reply)
    assert (answer.side.node.value, remainder_after(text, answer.side).value) == (3, 2)
