"""No text ends in an error of ours, which `verify` would turn into `unchecked`."""

import random
from collections import Counter

import pytest
from fuzz_inputs import SEPARATOR, check_invariants, conversation_from

from carnot_guard.conversation import Conversation
from carnot_guard.pipeline import Judge

JUDGE = Judge(skip=())
ALPHABET = [*range(128, 256), *b"0123456789 ()=+-*/^.,!\n" * 3, *[SEPARATOR] * 6]


def test_random_pieces_of_the_grammar():
    rng = random.Random(1)
    inputs = (bytes(rng.choices(ALPHABET, k=rng.randint(1, 40))) for _ in range(3000))
    verdicts = Counter(check_invariants(JUDGE, *conversation_from(data)).verdict for data in inputs)
    assert verdicts["unchecked"] and verdicts["plausible"]


FINDINGS = [
    "find the closest sum",
    "(~|||||||||0",
]


@pytest.mark.parametrize("text", FINDINGS)
def test_texts_that_once_raised(text):
    check_invariants(JUDGE, Conversation(text), text)
    check_invariants(JUDGE, Conversation("What is 6 * 7?"), text)
