import json
from collections import Counter
from random import Random

import pytest

from carnot_guard import verify
from carnot_guard.pipeline import Judge
from carnot_guard.training import business
from carnot_guard.training.slips import KINDS, plant

JUDGE = Judge(skip=())
ROWS = [{"region": "North", "sales": 4817.25}, {"region": "South", "sales": 2963.5}]
PROMPT = [{"role": "user", "content": "Sales by region?"}, {"role": "tool", "content": json.dumps(ROWS)}]
ANSWER = "In 2024 North sold $4,817.25 and South $2,963.50, so $7,780.75 in all."


def slips(prompt, response, count=300):
    case, chance = JUDGE.read(prompt).examine(response), Random(0)
    return [plant(case, chance) for _ in range(count)]


def test_each_kind_changes_one_quantity_and_keeps_its_style():
    planted = slips(PROMPT, ANSWER)
    assert set(Counter(slip.kind for slip in planted)) == set(KINDS)
    for _, response, (start, end) in planted:
        assert response != ANSWER
        assert ANSWER.startswith(response[:start])
        assert ANSWER.endswith(response[end:])
        assert response[start - 1] == "$"
        assert len(response[start:end].partition(".")[2]) >= 2


def test_a_slip_is_sometimes_carried_through():
    planted = slips(PROMPT, "North sold $4,817.25. Yes, $4,817.25.")
    assert {slip.response.count("4,817.25") for slip in planted} == {0, 1}


@pytest.mark.parametrize("response", ["I cannot say.", "There are 2 regions.", "It was founded in 1987 by 513 people."])
def test_nothing_is_planted_without_a_traced_figure_of_two_digits(response):
    assert slips(PROMPT, response, 3) == [None] * 3


def test_generated_answers_are_seeded_and_never_refuted():
    exchanges = business.generate(200)
    assert exchanges == business.generate(200) != business.generate(200, seed=1)
    assert not [exchange for exchange in exchanges if verify(*exchange).verdict == "refuted"]
