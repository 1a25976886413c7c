"""No text ends in an error of ours, which `verify` would turn into `unchecked`."""

import random

import pytest
from fuzz_inputs import random_exchange
from fuzz_invariants import check_invariants

from carnot_guard.conversation import Conversation


def test_mutated_cases():
    rng = random.Random(1)
    exchanges = [random_exchange(rng) for _ in range(400)]
    results, fixes = zip(*(check_invariants(*exchange) for exchange in exchanges), strict=True)
    assert {"verified", "refuted", "plausible", "unchecked"} <= {result.verdict for result in results}
    assert any(fixed not in (None, response) for fixed, (_, response) in zip(fixes, exchanges, strict=True))


FINDINGS = [
    "find the closest sum",
    "(~|||||||||0",
    "They total $1²16.29.",
]


@pytest.mark.parametrize("text", FINDINGS)
def test_texts_that_once_raised(text):
    check_invariants(Conversation(text), text)
    check_invariants(Conversation("What is 6 * 7?"), text)
